package main

import (
	"errors"
	"testing"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestStandardIsTheDefault(t *testing.T) {
	got, err := webmcptest.Call[Quote](t, quoteShipping, map[string]any{"grams": 1200})
	if err != nil || got != (Quote{Cents: 520, Days: 4}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestExpressRejectsAHeavyParcel(t *testing.T) {
	_, err := webmcptest.Call[Quote](t, quoteShipping, Parcel{Grams: 8000, Speed: "express"})
	if failure, ok := errors.AsType[*webmcp.Error](err); !ok || failure.Code != "too_heavy" {
		t.Errorf("got %v", err)
	}
}

func TestManifestIsCurrent(t *testing.T) {
	webmcptest.CheckManifest(t, "tools.json", quoteShipping)
}
