//go:build !js

package mcpbridge_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestBridgedToolResumesFromItsRequestState(t *testing.T) {
	var seatCount atomic.Int32
	// The tool holds a seat, and then shows the same prompt twice.
	server := addSDKTool(newServer(), func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		state := req.Params.RequestState
		answer, resumed := req.Params.InputResponses["q"].(*mcp.ElicitResult)
		switch {
		case !resumed:
			state = fmt.Sprint("seat ", seatCount.Add(1))
		case len(state) > len("seat 1"):
			return &mcp.CallToolResult{Content: text(state + " " + answer.Action)}, nil
		default:
			state += " " + answer.Action
		}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": newForm(``)}, RequestState: state}, nil
	})
	handler, err := remote.NewHandler(bridge(t, newHTTPDialer(t, server, true), "sdk"))
	require.NoError(t, err)
	promptCount := 0
	page := webmcptest.WithAnswer(webmcptest.WithBackend(t, handler), func(webmcp.Prompt) bool {
		promptCount++
		return promptCount == 1
	})
	tools, err := remote.Tools(page.Context(), "/")
	require.NoError(t, err)
	result, err := webmcptest.Call[string](page, tools[0], nil)
	require.NoError(t, err)
	assert.Equal(t, "seat 1 accept decline", result)
	assert.EqualValues(t, 1, seatCount.Load())
}

func TestMissingCapabilityIsUnavailable(t *testing.T) {
	server := addSDKTool(newServer(), func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, &jsonrpc.Error{Code: mcp.CodeMissingRequiredClientCapabilities, Message: "needs sampling"}
	})
	for _, dial := range []mcpbridge.Dialer{mcpbridge.Local(server), newHTTPDialer(t, server, true)} {
		_, err := bridge(t, dial, "sdk").Call(t.Context(), nil)
		var failure *webmcp.Error
		require.ErrorAs(t, err, &failure)
		assert.Equal(t, webmcp.CodeUnavailable, failure.Code, failure.Message)
	}
}

func TestUnansweredPromptIsCancelUpstream(t *testing.T) {
	ignore := func(context.Context, caller.Prompt) (caller.Answer, error) { return caller.Unanswered, nil }
	for name, dial := range dialElicitingTools(t, newForm(``)) {
		result, err := bridge(t, dial, "sdk").Call(caller.With(t.Context(), caller.Caller{Confirm: ignore}), nil)
		require.NoError(t, err, name)
		assert.JSONEq(t, `{"result":"cancel map[]"}`, string(result), name)
	}
}

func TestUpstreamHintsThatAreFalseMapToTheMildHints(t *testing.T) {
	server := newServer()
	annotations := &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	server.AddTool(&mcp.Tool{Name: "sdk", InputSchema: map[string]any{"type": "object"}, Annotations: annotations}, nil)
	assert.Equal(t, webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true}, bridge(t, newPipeDialer(server), "sdk").Annotations)
}
