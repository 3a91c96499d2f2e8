// Ours-wide serves the wide comparison's tools with webmcp-go, and lets the page
// time GetTools and ExecuteTool.
package main

import (
	"context"
	"strconv"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/shapes"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func main() {
	var tools []webmcp.Tool
	add := func(name string, h webmcp.Handler) {
		tools = append(tools, webmcp.Tool{Name: name, Description: catalog.Description, Handler: h})
	}
	if count := js.Global().Get("toolsToDefine").Int(); count > 0 {
		add("search", webmcp.Func(catalog.Search))
		for i, handler := range hundred()[1:count] {
			add("t"+strconv.Itoa(i), handler())
		}
	} else {
		add("order", webmcp.Func(shapes.TakeOrder))
		add("loose", webmcp.Func(shapes.TakeLoose))
		add("echo", webmcp.Func(shapes.Echo))
		add("nils", webmcp.Func(shapes.Nils))
		add("mixed", webmcp.Func(shapes.Mixed))
		add("watchful", webmcp.Func(shapes.Watchful))
		add("heavy", webmcp.Func(shapes.TakeHeavy))
	}
	var listed []webmcp.RegisteredTool
	expose("goGetTools", func(int) (n int, err error) {
		listed, err = webmcp.GetTools(context.Background())
		return len(listed), err
	})
	expose("goExecuteTool", func(limit int) (int, error) {
		out, err := webmcp.ExecuteTool[catalog.Output](context.Background(), listed[0], catalog.Input{Query: "mug", Limit: limit})
		return len(out.Products), err
	})
	panic(webmcp.Serve(context.Background(), tools...))
}

func expose(name string, fn func(int) (int, error)) {
	js.Global().Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		promise, resolve := jsbridge.NewPromise()
		go func() {
			n, err := fn(args[0].Int())
			if err != nil {
				panic(err)
			}
			resolve.Invoke(n)
		}()
		return promise
	}))
}
