//go:build !js

package mcpbridge

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/server"
	"github.com/webmcpgo/webmcp-go/internal/server/mcphints"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// AddTools adds the tools to an MCP server, or none if a definition is wrong.
// Calls are repaired and checked as in a page. Agents read the message of a
// [*webmcp.Error]; any other error may hold secrets, so it goes to
// [log/slog.Default] instead.
//
// [webmcp.Confirm] is an elicitation, and fails where the client has none. The
// address of [webmcp.Navigate] is a text beside the result.
//
// AddTools does no authorization: every client of mcpServer can call every tool. To serve
// a site's tools over HTTP, use [NewHandler]. Here a handler's context is the SDK's, and
// approved calls are deduplicated in this process's memory.
func AddTools(mcpServer *mcp.Server, tools ...webmcp.Tool) error {
	prepared, err := server.PrepareTools(tools)
	if err != nil {
		return err
	}
	for _, tool := range tools {
		if err := validateWithSDK(tool); err != nil {
			return err
		}
	}
	for _, tool := range prepared {
		mcpServer.AddTool(describeTool(tool.Tool), newToolHandler(tool))
	}
	return nil
}

// sharedDispatcher serves all of AddTools, since a site may build an mcp.Server for each request.
var sharedDispatcher = server.NewDispatcher(nil, func() server.Policy { return server.Policy{} })

func newToolHandler(tool *server.Tool) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		call := &server.Call{Tool: tool, Request: &http.Request{}}
		if req.Extra != nil {
			call.Request.Header = req.Extra.Header
		}
		outer := caller.From(ctx) // through Local, the outer call has a page and a logger
		call.Caller = caller.Caller{Navigate: outer.Navigate, Log: outer.Log}
		return dispatch(ctx, sharedDispatcher, req, call), nil
	}
}

// validateWithSDK adds the tool to a temporary server, since the SDK rejects a
// definition only by panicking.
func validateWithSDK(tool webmcp.Tool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("mcpbridge: tool %q: %v", tool.Name, cause)
		}
	}()
	mcp.NewServer(newImplementation(), nil).AddTool(describeTool(tool), nil)
	return nil
}

func describeTool(tool webmcp.Tool) *mcp.Tool {
	schemas := handler.Of(tool.Handler)
	described := &mcp.Tool{
		Name:         tool.Name,
		Title:        tool.Title,
		Description:  tool.Description,
		InputSchema:  json.RawMessage(schemas.InputSchema),
		OutputSchema: json.RawMessage(schemas.OutputSchema),
	}
	mcphints.Write(described, tool.Annotations)
	return described
}
