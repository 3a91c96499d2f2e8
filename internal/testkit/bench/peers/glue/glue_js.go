// Package glue is the syscall/js that a careful user of any other library writes:
// functions looked up once, no Promise constructor, a goroutine, recover, and
// cancellation.
package glue

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"
)

var (
	promise   = js.Global().Get("Promise")
	parse     = js.Global().Get("JSON").Get("parse")
	stringify = js.Global().Get("JSON").Get("stringify")
)

// Register lists a tool whose handler takes and gives JSON.
func Register(name, description string, input, output any, handle func(context.Context, []byte) ([]byte, error)) {
	definition, err := json.Marshal(map[string]any{"name": name, "description": description, "inputSchema": input, "outputSchema": output})
	if err != nil {
		panic(err)
	}
	tool := parse.Invoke(string(definition))
	tool.Set("execute", js.FuncOf(func(_ js.Value, args []js.Value) any {
		arguments := stringify.Invoke(args[0]).String()
		ctx, cancel := context.WithCancel(context.Background())
		signal := args[1].Get("signal")
		onAbort := js.FuncOf(func(js.Value, []js.Value) any {
			cancel()
			return nil
		})
		signal.Call("addEventListener", "abort", onAbort)
		pending := promise.Call("withResolvers")
		go func() {
			result := run(ctx, []byte(arguments), handle)
			cancel()
			signal.Call("removeEventListener", "abort", onAbort)
			onAbort.Release()
			pending.Call("resolve", parse.Invoke(string(result)))
		}()
		return pending.Get("promise")
	}))
	js.Global().Get("document").Get("modelContext").Call("registerTool", tool)
}

func run(ctx context.Context, arguments []byte, handle func(context.Context, []byte) ([]byte, error)) (result []byte) {
	var err error
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
		if err != nil {
			result, _ = json.Marshal(map[string]any{"isError": true, "content": []any{map[string]string{"type": "text", "text": err.Error()}}})
		}
	}()
	result, err = handle(ctx, arguments)
	return result
}
