// Storefront is a shop that a person or an agent can buy from. Package shop has
// its rules and its tools, and package ui its page.
package main

import (
	"context"

	"github.com/webmcpgo/webmcp-go/examples/storefront/ui"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func main() {
	ui.Start()
	panic(webmcp.Serve(context.Background())) // it returns only if something is wrong
}
