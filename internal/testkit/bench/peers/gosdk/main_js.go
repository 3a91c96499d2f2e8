// Gosdk serves the search tool with the official MCP Go SDK, over its in-memory transport.
package main

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/glue"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/sdk"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func main() {
	ctx := context.Background()
	server := sdk.NewServer()
	clientSide, serverSide := mcp.NewInMemoryTransports()
	must(server.Connect(ctx, serverSide, nil))
	session := must(mcp.NewClient(&mcp.Implementation{Name: "page", Version: "1"}, nil).Connect(ctx, clientSide, nil))
	tool := must(session.ListTools(ctx, nil)).Tools[0]
	glue.Register(tool.Name, tool.Description, tool.InputSchema, tool.OutputSchema,
		func(ctx context.Context, arguments []byte) ([]byte, error) {
			result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: json.RawMessage(arguments)})
			switch {
			case err != nil:
				return nil, err
			case result.IsError:
				return json.Marshal(result)
			}
			return json.Marshal(result.StructuredContent)
		})
	select {}
}
