//go:build !js

package mcpbridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/server/approval"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// closeDelay is how long a canceled call's session stays open. The SDK sends
// its notification in the background, and Close would overtake it.
const closeDelay = 5 * time.Second

// callUpstream calls a tool in a new session, and answers its elicitations. A failed result is an error.
func callUpstream(ctx context.Context, dial Dialer, name string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
	// An older server sends its elicitation in the middle of the call.
	var elicitationErr atomic.Pointer[error]
	onElicitation := func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		answer, err := answerInputRequest(ctx, req.Params)
		if err != nil {
			elicitationErr.CompareAndSwap(nil, &err)
			return nil, errors.New("the person cannot be asked")
		}
		return answer, nil
	}
	session, err := connect(ctx, dial, &mcp.ClientOptions{
		ElicitationHandler: onElicitation,
		// A URL elicitation must reach the handler, which explains why it cannot be answered.
		Capabilities: &mcp.ClientCapabilities{
			Elicitation: &mcp.ElicitationCapabilities{Form: &mcp.FormElicitationCapabilities{}, URL: &mcp.URLElicitationCapabilities{}},
		},
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
			webmcp.ReportProgress(ctx, req.Params.Progress, req.Params.Total, req.Params.Message)
		},
		MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true},
	})
	if err != nil {
		return nil, err
	}
	defer closeSession(ctx, session)

	params := &mcp.CallToolParams{Name: name, Arguments: arguments}
	if caller.From(ctx).Progress != nil {
		params.SetProgressToken("progress") // the session has only this call
	}
	result, err := callInRounds(ctx, session, params)
	succeeded := err == nil && !result.IsError && ctx.Err() == nil
	if reason := elicitationErr.Load(); reason != nil && !succeeded {
		return nil, *reason
	}
	if err == nil && result.IsError {
		return nil, explainFailure(ctx, session, params, readFailure(result))
	}
	return result, err
}

// explainFailure replaces an internal failure with invalid_input if the arguments violate the
// tool's present schema. The SDK's validation error has no type, so Local redacts it like a handler's.
func explainFailure(ctx context.Context, session *mcp.ClientSession, params *mcp.CallToolParams, failure *envelope.Failure) error {
	if failure.Code != webmcp.CodeInternal {
		return failure
	}
	tools, _ := listTools(ctx, session)
	schema, _ := decodeAs[jsonschema.Schema](cmp.Or(tools[params.Name], &mcp.Tool{}).InputSchema)
	arguments, _ := decodeAs[map[string]any](params.Arguments)
	if resolved, err := schema.Resolve(nil); err == nil {
		if err := resolved.Validate(arguments); err != nil {
			return envelope.NewFailure(webmcp.CodeInvalidInput, err.Error(), "")
		}
	}
	return failure
}

func closeSession(ctx context.Context, session *mcp.ClientSession) {
	var delay time.Duration
	if ctx.Err() != nil {
		delay = closeDelay
	}
	time.AfterFunc(delay, func() { _ = session.Close() })
}

// callInRounds replaces the SDK's own loop, which asks a round's questions
// all at once. A call that runs again must ask them in the same order.
func callInRounds(ctx context.Context, session *mcp.ClientSession, params *mcp.CallToolParams) (*mcp.CallToolResult, error) {
	for range approval.MaxPrompts + 1 {
		result, err := callOrResume(ctx, session, params)
		if err != nil || !needsInput(result) {
			return result, err
		}
		params.RequestState = result.RequestState
		params.InputResponses = mcp.InputResponseMap{}
		for _, id := range slices.Sorted(maps.Keys(result.InputRequests)) {
			params.InputResponses[id], err = answerInputRequest(ctx, result.InputRequests[id])
			if err != nil {
				return nil, err
			}
		}
	}
	message := "The tool kept asking for more input, and did not finish."
	return nil, &webmcp.Error{Code: webmcp.CodeUnavailable, Message: message, MayHaveRun: true}
}

// callOrResume sends one round. A request for input is saved as a checkpoint: on a server,
// Confirm restarts the call, and the upstream tool must continue from its requestState.
func callOrResume(ctx context.Context, session *mcp.ClientSession, params *mcp.CallToolParams) (*mcp.CallToolResult, error) {
	key := approval.Hash(params.Name, string(encode(params.Arguments)), params.RequestState, string(encode(params.InputResponses)))
	saved, save := approval.Checkpoint(ctx, key)
	if result := new(mcp.CallToolResult); json.Unmarshal(saved, result) == nil {
		return result, nil
	}
	result, err := session.CallTool(ctx, params)
	if err != nil {
		return nil, convertProtocolError(ctx, session, params.Name, err)
	}
	if needsInput(result) {
		save(encode(&mcp.CallToolResult{InputRequests: result.InputRequests, RequestState: result.RequestState}))
	}
	return result, nil
}

func needsInput(result *mcp.CallToolResult) bool {
	return result.NeedsInput() || len(result.InputRequests) > 0 || result.RequestState != ""
}

// convertProtocolError returns a failure for the JSON-RPC errors that the agent can act on.
// Any other stays a plain error, which a server redacts.
func convertProtocolError(ctx context.Context, session *mcp.ClientSession, tool string, err error) error {
	rejection, ok := errors.AsType[*jsonrpc.Error](err)
	switch {
	case !ok:
		return err
	case rejection.Code == mcp.CodeURLElicitationRequired:
		return newUnsupportedInputError(urlElicitation)
	case rejection.Code == mcp.CodeMissingRequiredClientCapabilities:
		return newUnsupportedInputError("a client capability that this connection lacks")
	case rejection.Code != jsonrpc.CodeInvalidParams:
		return err
	}
	// MCP has one code for a missing tool and for invalid arguments.
	if tools, err := listTools(ctx, session); err == nil && tools[tool] == nil {
		return envelope.NewFailure(webmcp.CodeUnavailable, envelope.Gone, envelope.NotRun)
	}
	return &webmcp.Error{Code: webmcp.CodeInvalidInput, Message: rejection.Message}
}
