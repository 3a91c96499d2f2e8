// Mark3labs serves the search tool with mark3labs/mcp-go, through HandleMessage.
package main

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/glue"
)

func main() {
	tool := mcp.NewTool(catalog.Name, mcp.WithDescription(catalog.Description),
		mcp.WithString("query", mcp.Required(), mcp.MinLength(1), mcp.Description("Words to look for.")),
		mcp.WithString("category", mcp.Enum("mugs", "tea")),
		mcp.WithNumber("max_price", mcp.Min(0)),
		mcp.WithInteger("limit", mcp.Min(1), mcp.Max(1000)),
		mcp.WithOutputSchema[catalog.Output]())
	s := server.NewMCPServer("bench", "1", server.WithInputSchemaValidation())
	s.AddTool(tool, mcp.NewTypedToolHandler(func(ctx context.Context, _ mcp.CallToolRequest, in catalog.Input) (*mcp.CallToolResult, error) {
		out, err := catalog.Search(ctx, in)
		return &mcp.CallToolResult{StructuredContent: &out}, err // with no text copy, so it is encoded once
	}))
	glue.Register(tool.Name, tool.Description, tool.InputSchema, tool.OutputSchema,
		func(ctx context.Context, arguments []byte) ([]byte, error) {
			message := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"search","arguments":` + string(arguments) + "}}"
			response, ok := s.HandleMessage(ctx, []byte(message)).(mcp.JSONRPCResponse)
			if !ok {
				return nil, errors.New("the call failed")
			}
			if result := response.Result.(*mcp.CallToolResult); !result.IsError {
				return json.Marshal(result.StructuredContent)
			}
			return json.Marshal(response.Result)
		})
	select {}
}
