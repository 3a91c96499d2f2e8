package webmcp

import (
	"context"
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// CallPageFunction calls the function that the page passed to webmcpGo.exposeFunction
// under name, and waits for its result or its promise. It lets a handler read or update
// the page, from a worker or not.
//
// The arguments and the result are encoded as JSON, like a tool's output and input, so
// a [File] argument carries no bytes; return the File from the tool instead.
// For a function with no result, use struct{} or any as Out. An exception, or a name
// that is not exposed, is an error. When ctx ends, the wait ends, but not the function.
//
// It needs the loader, and must not be called directly inside a js.FuncOf callback.
func CallPageFunction[Out any](ctx context.Context, name string, args ...any) (Out, error) {
	var out, zero Out
	if err := callPageFunction(ctx, name, args, reflect.ValueOf(&out).Elem()); err != nil {
		return zero, diagnostic.Wrap("webmcp: CallPageFunction "+diagnostic.Quote(name)+": ", err)
	}
	return out, nil
}

func callPageFunction(ctx context.Context, name string, args []any, out reflect.Value) error {
	arguments, err := codec.Marshal(codec.Outputs, args)
	if err != nil {
		return diagnostic.Wrap("cannot encode the arguments: ", err)
	}
	text, err := host.CallFunction(ctx, name, arguments)
	if err != nil || out.Type().Size() == 0 {
		return err
	}
	result, err := jsontree.Read(string(text), jsontree.DocumentDepth)
	if err == nil {
		err = codec.DecodeLoosely(codec.Inputs.Of(out.Type()), result, out)
	}
	if err != nil {
		return diagnostic.Wrap("cannot decode the result: ", err)
	}
	return nil
}
