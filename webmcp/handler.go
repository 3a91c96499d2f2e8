package webmcp

import (
	"context"
	"encoding/json/jsontext"
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/feature"
)

// A Handler runs a tool and knows its schemas. [Func] and [RawFunc] make one.
// It is safe for concurrent use, and several tools may share it.
type Handler struct{ handlerRef }

type handlerRef = handler.Ref

// Func makes a handler from a function, and reflects the schemas of its types.
//
// In is a struct or a map with string keys. Arguments are repaired, given their
// defaults and checked before fn runs. A struct or map Out is the result itself;
// any other goes as {"result": …}.
//
// Each call runs on a goroutine of its own and may block. Its context ends when
// the caller cancels and when the call is over.
//
// A type that cannot have a true schema is a definition error, which [Register],
// [Serve] and [Manifest] return.
func Func[In, Out any](fn func(context.Context, In) (Out, error), opts ...Option) Handler {
	if feature.Probing {
		feature.Mention[feature.UsesFunc[In, Out]]()
	}
	if fn == nil {
		return wrapHandler(&handler.Handler{Err: handler.ErrNilFunc})
	}
	run := func(ctx context.Context, in any) (any, error) {
		out, err := fn(ctx, *in.(*In))
		return &out, err
	}
	return wrapHandler(handler.Typed(schemaSource, reflect.TypeFor[In](), reflect.TypeFor[Out](), gather(opts), run))
}

func wrapHandler(h *handler.Handler) Handler { return Handler{handler.NewRef(h)} }

// RawFunc makes a handler from given schemas and a function on JSON, for tools
// that have no Go types. Arguments are repaired and checked as for [Func], and
// what fn returns is checked against the shape of the output schema.
//
// The input schema has "type": "object"; nil stands for no arguments. If the
// output schema has "type": "object", fn's JSON is the result itself; otherwise
// it goes as {"result": …}. A nil output schema admits any JSON, and wraps all
// but objects. An output schema that this package published is taken as it is.
//
// The schemas may be of draft 2020-12 or an older one, and are published as
// 2020-12. A constraint on the input that cannot be enforced is a definition error.
func RawFunc(inputSchema, outputSchema jsontext.Value, fn func(context.Context, jsontext.Value) (jsontext.Value, error)) Handler {
	return wrapHandler(handler.Raw(inputSchema, outputSchema, fn))
}
