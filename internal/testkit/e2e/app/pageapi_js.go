package main

import (
	"context"
	"runtime"
	"syscall/js"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/app/tools"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

type computeInput struct {
	// Mode is "forever", "yielding", or "until released".
	Mode string `json:"mode"`
}

type functionInput struct {
	Name string `json:"name"`
	Args []any  `json:"args,omitempty"`
}

// newPageAPITools returns the tools for the tests of webmcpGo and data-worker.
func newPageAPITools() []webmcp.Tool {
	count := 0
	return []webmcp.Tool{
		newTool("count", func(context.Context, struct{}) (int, error) {
			count++
			return count, nil
		}),
		newTool("reverse", tools.Reverse),
		newTool("measure", func(_ context.Context, in struct{ File webmcp.File }) ([]uint64, error) {
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			data := in.File.Data
			return []uint64{uint64(len(data)), uint64(data[len(data)-1]), memory.Sys}, nil
		}),
		newTool("compute", compute),
		newTool("wait", func(ctx context.Context, _ struct{}) (bool, error) {
			webmcp.ReportProgress(ctx, 1, 2, "half")
			<-ctx.Done()
			return false, ctx.Err()
		}),
		newTool("call_function", func(ctx context.Context, in functionInput) (any, error) {
			return webmcp.CallPageFunction[any](ctx, in.Name, in.Args...)
		}),
		newTool("read_title", func(context.Context, struct{}) (string, error) {
			return js.Global().Get("document").Get("title").String(), nil
		}),
	}
}

func newTool[In, Out any](name string, run func(context.Context, In) (Out, error)) webmcp.Tool {
	return webmcp.Tool{Name: name, Description: "The test tool " + name + ".", Handler: webmcp.Func(run)}
}

// compute occupies the thread, as a library that takes no context does.
func compute(ctx context.Context, in computeInput) (bool, error) {
	webmcp.ReportProgress(ctx, 0, 0, "computing")
	if in.Mode == "until released" { // a synchronous request blocks the thread until the test responds
		request := js.Global().Get("XMLHttpRequest").New()
		request.Call("open", "GET", "/release", false)
		request.Call("send")
		return true, nil
	}
	ctx = webmcp.Yielding(ctx)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if in.Mode == "yielding" && ctx.Err() != nil {
			return false, ctx.Err()
		}
	}
	return true, nil
}
