package server

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// reject shows a rejection to the tool's middleware, and returns it. Nothing that the
// middleware passes to next or returns can reach the handler or the client.
func (x *exchange) reject(ctx context.Context, rejection Response) Response {
	if x.state.Uncertain {
		rejection.Failure.Outcome = envelope.Unknown
	}
	if x.Tool == nil || len(x.Tool.Middleware) == 0 {
		return rejection
	}
	failure := rejection.Failure
	refusal := &webmcp.Error{Code: failure.Code, Message: failure.Message, MayHaveRun: failure.Outcome == envelope.Unknown}
	chain := webmcp.Next(func(context.Context, webmcp.Request) (json.RawMessage, error) { return nil, refusal })
	for _, middleware := range slices.Backward(x.Tool.Middleware) {
		next := chain
		chain = func(ctx context.Context, req webmcp.Request) (json.RawMessage, error) {
			req.Arguments, req.Refusal = nil, refusal
			return middleware(ctx, req, next)
		}
	}
	// Tool.Call gives the chain a call ID, and recovers from its panics.
	observer := x.Tool.Tool
	observer.Middleware = []webmcp.Middleware{func(ctx context.Context, req webmcp.Request, _ webmcp.Next) (json.RawMessage, error) {
		_, _ = chain(ctx, req)
		return nil, refusal
	}}
	_, _ = observer.Call(caller.With(ctx, x.Caller), nil)
	return rejection
}
