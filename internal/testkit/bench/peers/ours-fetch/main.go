// Ours-fetch serves a search tool that asks the back end through package fetch.
package main

import (
	"context"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

func search(ctx context.Context, in catalog.Input) (catalog.Output, error) {
	return fetch.Post[catalog.Output](ctx, "/api/search", in)
}

func main() {
	tool := webmcp.Tool{Name: catalog.Name, Description: catalog.Description, Handler: webmcp.Func(search)}
	panic(webmcp.Serve(context.Background(), tool))
}
