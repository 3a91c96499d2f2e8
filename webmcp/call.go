package webmcp

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"errors"
	"sync/atomic"

	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// Call runs the tool here, without a browser, just as an agent's call would:
// repair and validation, middleware, the handler, and encoding. It returns the
// result object, an [*Error] if the call failed, or a definition error.
func (t Tool) Call(ctx context.Context, arguments jsontext.Value) (jsontext.Value, error) {
	if err := t.validate(); err != nil {
		return nil, err
	}
	c := &call{tool: &t, outer: callOf(ctx)}
	if feature.Files {
		c.files = caller.From(ctx).Files
	}
	if c.outer != nil {
		c.index = c.outer.innerCallCount.Add(1)
	}
	inner, cancel := context.WithCancel(context.WithValue(ctx, callKey{}, c))
	defer cancel()
	result, failure := c.runAndWait(inner, 0, &input{sent: arguments})
	c.runAfterSuccess(failure)
	if failure != nil {
		return nil, relay(ctx, failure)
	}
	return result, nil
}

// A call is one run of a tool.
type call struct {
	tool        *Tool
	outer       *call           // the call whose handler made this one, if any
	browserCall registry.Call   // nil unless the call came from the browser
	files       *attachment.Set // of the Caller, unless the call came from the browser
	// direct is true if the handler starts synchronously with the browser's call, so ctx cannot have ended.
	direct bool

	accepted     *handler.Arguments // the caller's arguments; nil if they were rejected
	runCount     atomic.Int32       // how often the handler has started
	afterSuccess afterSuccess
	progress     progressThrottle

	// These are for CallID.
	id             atomic.Pointer[string]
	innerCallCount atomic.Int32 // how many calls the handler has made
	index          int32        // this call's position among the calls of outer, from 1
}

// hasRun reports whether the handler has started at least once.
func (c *call) hasRun() bool { return c.runCount.Load() > 0 }

// callKey is the context key of the current call.
type callKey struct{}

func callOf(ctx context.Context) *call {
	c, _ := ctx.Value(callKey{}).(*call)
	return c
}

// run runs the call from the given middleware inwards, on this goroutine, and
// calls settle exactly once: after a panic and runtime.Goexit too.
func (c *call) run(ctx context.Context, layer int, in *input, settle func([]byte, *Error)) {
	var result []byte
	var failure *Error
	returned := false
	defer func() {
		if !returned {
			failure = c.failWithPanic(ctx, recover())
		}
		if layer == 0 {
			c.progress.close()
		}
		settle(result, failure)
	}()
	c.validateInput(ctx, in)
	if layer == 0 {
		c.accepted = in.accepted
	}
	if layer < len(c.tool.Middleware) {
		result, failure = c.runMiddleware(ctx, layer, in)
	} else {
		result, failure = c.runHandler(ctx, in)
	}
	returned = true
}

// runAndWait calls run on a new goroutine, so that runtime.Goexit cannot end the caller's.
func (c *call) runAndWait(ctx context.Context, layer int, in *input) (result []byte, failure *Error) {
	done := make(chan struct{})
	go c.run(ctx, layer, in, func(r []byte, f *Error) {
		result, failure = r, f
		close(done)
	})
	<-done
	return result, failure
}

func (c *call) runMiddleware(ctx context.Context, layer int, in *input) ([]byte, *Error) {
	var inner atomic.Pointer[[]byte] // the latest result of next
	next := func(ctx context.Context, req Request) (jsontext.Value, error) {
		result, failure := c.runAndWait(ctx, layer+1, in.forward(req.Arguments))
		if failure != nil {
			return nil, failure
		}
		inner.Store(&result)
		return bytes.Clone(result), nil
	}
	req := Request{Tool: c.tool.Name, Annotations: c.tool.Annotations, Arguments: bytes.Clone(in.normalize())}
	if in.refusal != nil {
		req.Refusal = in.refusal
	}
	result, err := c.tool.Middleware[layer](ctx, req, next)
	succeeded := inner.Load()
	if err != nil {
		return nil, c.classify(ctx, err, succeeded != nil)
	}
	if succeeded != nil && bytes.Equal(*succeeded, result) {
		return *succeeded, nil
	}
	result, err = codec.AppendRaw(nil, result)
	if err == nil {
		err = handler.Of(c.tool.Handler).CheckResult(result)
	}
	if err != nil {
		return nil, c.failInternally(ctx, diagnostic.Wrap("the middleware's result cannot be sent: ", err))
	}
	return result, nil
}

func (c *call) runHandler(ctx context.Context, in *input) ([]byte, *Error) {
	if in.refusal != nil {
		return nil, in.refusal
	}
	if !c.direct && ctx.Err() != nil {
		return nil, c.classify(ctx, ctx.Err(), false)
	}
	h := handler.Of(c.tool.Handler)
	c.runCount.Add(1)
	out, err := h.Run(ctx, in.accepted.Value)
	if forwarded, ok := err.(*envelope.Failure); ok { //nolint:errorlint // Only an unwrapped one describes this call.
		if forwarded.Outcome == envelope.NotRun {
			c.runCount.Add(-1)
		}
		err = fromFailure(forwarded)
	}
	if err != nil {
		return nil, c.classify(ctx, err, false)
	}
	result, err := h.Encode(out, c.getFiles(ctx))
	if err != nil {
		return nil, c.failInternally(ctx, diagnostic.Wrap("the output cannot be sent: ", err))
	}
	return result, nil
}

func (c *call) failWithPanic(ctx context.Context, cause any) *Error {
	return c.failInternally(ctx, errors.New("panic: "+diagnostic.Panic(cause)))
}
