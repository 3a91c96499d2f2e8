// Package sdk defines the search tool with the official MCP Go SDK.
package sdk

import (
	"context"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
)

// input is catalog.Input with the tags that the SDK reads.
type input struct {
	Query    string  `json:"query" jsonschema:"Words to look for."`
	Category string  `json:"category,omitempty"`
	MaxPrice float64 `json:"max_price,omitempty"`
	Limit    int     `json:"limit,omitempty"`
}

// NewServer returns a server that has the tool.
func NewServer() *mcp.Server {
	schema, err := jsonschema.For[input](nil)
	if err != nil {
		panic(err)
	}
	p := schema.Properties
	p["query"].MinLength, p["category"].Enum = new(1), []any{"mugs", "tea"}
	p["max_price"].Minimum, p["limit"].Minimum, p["limit"].Maximum = new(0.0), new(1.0), new(1000.0)

	server := mcp.NewServer(&mcp.Implementation{Name: "bench", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: catalog.Name, Description: catalog.Description, InputSchema: schema},
		func(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, catalog.Output, error) {
			out, err := catalog.Search(ctx, catalog.Input(in))
			return &mcp.CallToolResult{Content: []mcp.Content{}}, out, err // with no text copy
		})
	return server
}
