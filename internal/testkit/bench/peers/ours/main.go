// Ours serves the search tool with webmcp-go.
package main

import (
	"context"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func main() {
	tool := webmcp.Tool{Name: catalog.Name, Description: catalog.Description, Handler: webmcp.Func(catalog.Search)}
	panic(webmcp.Serve(context.Background(), tool))
}
