// Minimal serves one tool, and imports nothing that the library does not.
package main

import (
	"context"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type greeting struct {
	Name string `json:"name" jsonschema:"minLength=1"`
}

func main() {
	echo := func(_ context.Context, in greeting) (greeting, error) { return in, nil }
	panic(webmcp.Serve(context.Background(), webmcp.Tool{Name: "echo", Description: "Return the name.", Handler: webmcp.Func(echo)}))
}
