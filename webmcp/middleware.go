package webmcp

import (
	"context"
	"encoding/json/jsontext"
	"slices"
)

// A Request is a call as [Middleware] sees it.
type Request struct {
	// Tool is the tool's name.
	Tool string
	// Annotations are the tool's hints.
	Annotations Annotations
	// Arguments are exactly what the handler will get: repaired, checked, and
	// with their defaults. For a rejected call they are what the caller sent, or
	// empty if that could not be read, as when it is over the size limit.
	// They are also empty for a call that a server rejects without reading it.
	Arguments jsontext.Value
	// Refusal is nil unless the handler will not run, as when the arguments are
	// invalid or a server's Allow rejects the call. It is then the [*Error] that next returns for these arguments.
	// Middleware that acts on Arguments looks here first.
	Refusal error
}

// Middleware wraps the calls of a tool, rejected ones too. It may change the
// context, the arguments or the outcome, or respond without calling next.
// Arguments that it changes are checked again.
//
// Its errors are treated like a handler's. A result of its own making must have
// the shape of the tool's output.
type Middleware func(ctx context.Context, req Request, next Next) (jsontext.Value, error)

// Next runs the rest of a call. It returns the result object, or an [*Error].
type Next func(ctx context.Context, req Request) (jsontext.Value, error)

// Use returns copies of the tools with mw outside their own middleware.
func Use(mw Middleware, tools ...Tool) []Tool {
	tools = slices.Clone(tools)
	for i := range tools {
		tools[i].Middleware = append([]Middleware{mw}, tools[i].Middleware...)
	}
	return tools
}
