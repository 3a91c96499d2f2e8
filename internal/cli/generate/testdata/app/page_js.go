package main

import (
	"context"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A scroll moves the page.
type scroll struct{ Pixels int }

var _ = webmcp.Func(func(context.Context, scroll) (bool, error) { return true, nil })

func init() {
	// It is local.
	type local struct{}
	webmcp.Func(func(context.Context, local) (out struct {
		Done bool // It is anonymous.
	}, err error) {
		return out, nil
	})
}
