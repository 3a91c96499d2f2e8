//go:build !js

package mcpbridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/server/redact"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// Local returns a Dialer for a server in this process. Its handlers see the
// values of the caller's context.
//
// A panic or a plain Go error in a handler is logged, and the agent gets
// "internal". A [*webmcp.Error], an IsError result that the handler built and an
// error in the arguments all reach the agent. For this, the first dial wraps the
// middleware that the server has by then. Its other clients see no change.
func Local(server *mcp.Server) Dialer {
	return func(ctx context.Context) (mcp.Transport, error) {
		addRedaction(server)
		client, serverSide := mcp.NewInMemoryTransports()
		ctx = context.WithValue(ctx, localKey{}, true)
		_, err := server.Connect(ctx, serverSide, nil) // the session ends with the client's
		return client, err
	}
}

// localKey marks the context of a session that Local opened.
type localKey struct{}

// wrappedServers has a *sync.Once for each server, by weak pointer. Middleware cannot
// be listed or removed, and a site may call Local for every request.
var wrappedServers sync.Map

func addRedaction(server *mcp.Server) {
	key := weak.Make(server)
	once, _ := wrappedServers.LoadOrStore(key, new(sync.Once))
	once.(*sync.Once).Do(func() {
		server.AddReceivingMiddleware(redactErrors)
		runtime.AddCleanup(server, wrappedServers.Delete, any(key))
	})
}

// redactErrors runs on the server's side, because on the wire a Go error looks like
// one that was written for the agent.
func redactErrors(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if ctx.Value(localKey{}) == nil {
			return next(ctx, method, req)
		}
		result, err := callWithRecover(func() (mcp.Result, error) { return next(ctx, method, req) })
		call, isCall := req.(*mcp.CallToolRequest)
		if !isCall {
			return result, err
		}
		failure := findGoError(result, err)
		if failure == nil || ctx.Err() != nil && errors.Is(failure, ctx.Err()) {
			return result, err
		}
		redacted := redact.Error(ctx, call.Params.Name, failure)
		if redacted.Outcome == envelope.NotRun { // the handler passed on the failure of another tool
			redacted.Outcome = envelope.Unknown
		}
		return newFailureResult(cmp.Or(explainTypeError(failure, call.Params.Arguments), redacted)), nil
	}
}

// callWithRecover turns a panic or runtime.Goexit in run into an error.
func callWithRecover(run func() (mcp.Result, error)) (result mcp.Result, err error) {
	done := make(chan struct{})
	go func() {
		returned := false
		defer close(done)
		defer func() {
			if !returned {
				err = errors.New("panic: " + diagnostic.Panic(recover()))
			}
		}()
		result, err = run()
		returned = true
	}()
	<-done
	return result, err
}

// findGoError returns the Go error whose text the SDK is about to send, if any.
func findGoError(result mcp.Result, err error) error {
	if _, built := err.(*jsonrpc.Error); built { //nolint:errorlint // What is wrapped around one is a plain error's text.
		return nil
	}
	if err != nil {
		return err
	}
	called, _ := result.(*mcp.CallToolResult)
	if called == nil || called.GetError() == nil {
		return nil
	}
	if !slices.Contains(collectTexts(called.Content), called.GetError().Error()) {
		return nil // the handler gave SetError's result its own text
	}
	return called.GetError()
}

// explainTypeError returns an invalid_input failure if err is the error of decoding one of the arguments, and otherwise nil.
func explainTypeError(err error, arguments json.RawMessage) *envelope.Failure {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return nil
	}
	members, _ := decodeAs[map[string]any](arguments)
	if name, _, _ := strings.Cut(mismatch.Field, "."); members[name] == nil {
		return nil
	}
	return envelope.NewFailure(webmcp.CodeInvalidInput, fmt.Sprintf("%s: cannot be read as %s", mismatch.Field, mismatch.Type), "")
}
