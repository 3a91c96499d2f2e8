package webmcp

import (
	"context"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// ExecuteTool calls a tool through the browser. The input is a struct, a map or
// a jsontext.Value that comes to a JSON object, or nil for no arguments. A
// zero with omitempty is sent after all where the tool would put its default in
// its place, unless the tool's schema rejects the zero.
//
// A struct or map Out is read from the result itself, and any other from its
// "result" member; a jsontext.Value gets the result untouched. Tools written
// in JavaScript may also give a plain value, text, or MCP's content envelope.
// One with an image or the like comes whole as any, and is an error for an Out
// that could not hold it.
//
// A failed call is an [*Error], as is a rejection by a JavaScript tool on a host
// that reports its reason. When ctx ends, the tool is told to stop and the
// Error wraps the context's. A failure of the browser is a [*BrowserError]; so
// is a tool that has gone or changed since it was listed. No call is retried.
func ExecuteTool[Out any](ctx context.Context, tool RegisteredTool, input any) (Out, error) {
	var out, zero Out
	if err := execute(ctx, &tool, input, &out); err != nil {
		return zero, relay(ctx, err)
	}
	return out, nil
}

func execute(ctx context.Context, tool *RegisteredTool, input, out any) error {
	h, err := findHost(ctx)
	switch {
	case ctx.Err() != nil:
		return canceled(ctx.Err(), false)
	case err != nil:
		return err
	case tool.listed == nil:
		return toolError(tool.Name, errors.New("the RegisteredTool did not come from GetTools or WaitForTool"))
	}
	arguments, err := envelope.ArgumentsFor(codec.Outputs, tool.InputSchema, input)
	if err != nil {
		return invalidInput(err)
	}
	text, err := h.Execute(ctx, tool.listed, arguments)
	switch {
	case err != nil && ctx.Err() != nil:
		return canceled(ctx.Err(), true)
	case err != nil:
		return toolError(tool.Name, fromHost(err))
	}
	result := envelope.ReadResult(text)
	if failure := result.Failure(); failure != nil {
		return fromFailure(failure)
	}
	if err := result.Decode(out, tool.OutputSchema); err != nil {
		return toolError(tool.Name, diagnostic.Wrap("the call succeeded, but its result does not fit: ", err))
	}
	return nil
}
