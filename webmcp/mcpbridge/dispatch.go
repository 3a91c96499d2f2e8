//go:build !js

package mcpbridge

// This file is the MCP transport of server.Dispatch, for NewHandler and AddTools.

import (
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/server"
)

// resendTimeout is how long an approved run waits for a resend after its connection has closed.
// Over stateless HTTP, closing the connection is also how a client cancels.
const resendTimeout = 3 * time.Second

// dispatch completes call from req, and runs it.
func dispatch(ctx context.Context, dispatcher *server.Dispatcher, req *mcp.CallToolRequest, call *server.Call) *mcp.CallToolResult {
	call.ToolName = req.Params.Name
	call.ReadArguments = func() ([]byte, *envelope.Failure) { return req.Params.Arguments, nil }
	call.State, call.Answer = readAnswer(req)
	call.Caller.Progress = newProgressSender(ctx, req)
	if !canElicit(req) {
		call.Caller.Confirm = failWithoutElicitation
	}
	if req.Extra != nil && req.Extra.Header != nil {
		call.CancelDelay = resendTimeout
	}
	response := dispatcher.Dispatch(ctx, call)
	switch {
	case response.Prompt != nil:
		return newElicitation(*response.Prompt, response.State)
	case response.Failure != nil:
		return newFailureResult(response.Failure)
	}
	result := &mcp.CallToolResult{StructuredContent: json.RawMessage(response.Result), Content: newTextContent(string(response.Result))}
	for i, output := range response.Files {
		result.Content = append(result.Content, newFileContent(i, output.File))
	}
	if url := response.NavigateURL; url != "" {
		result.Content = append(result.Content, newTextContent("No page was opened, since this client has none. The person can go to: "+url)...)
	}
	return result
}

// newProgressSender returns nil unless the client asked for progress.
func newProgressSender(ctx context.Context, req *mcp.CallToolRequest) func(caller.Progress) {
	token := req.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	last := math.Inf(-1)
	return func(p caller.Progress) {
		last = max(p.Done, math.Nextafter(last, math.Inf(1))) // MCP requires that the value increases
		params := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: last, Total: p.Total, Message: p.Message}
		_ = req.Session.NotifyProgress(ctx, params) // a client that has gone needs no report
	}
}

func newFailureResult(failure *envelope.Failure) *mcp.CallToolResult {
	return &mcp.CallToolResult{IsError: true, StructuredContent: json.RawMessage(failure.JSON()), Content: newTextContent(failure.Text())}
}

func newTextContent(text string) []mcp.Content { return []mcp.Content{&mcp.TextContent{Text: text}} }
