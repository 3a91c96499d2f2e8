package main

import (
	"testing"

	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestGreetsByName(t *testing.T) {
	out, err := webmcptest.Call[Output](t, greet, Input{Name: "Gopher"})
	if err != nil || out.Greeting != "Hello, Gopher!" {
		t.Errorf("got %q, %v", out.Greeting, err)
	}
}

func TestManifestIsCurrent(t *testing.T) {
	webmcptest.CheckManifest(t, "tools.json", greet)
	webmcptest.Lint(t, greet)
}
