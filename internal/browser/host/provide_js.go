package host

import (
	"context"
	"errors"
	"sync/atomic"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// executors makes the tools' execute functions. Only a host can call a released one.
var executors = jsbridge.NewDispatcher(func([]js.Value) any {
	a, _ := findAPI() // without an API, the failure resolves
	return jsbridge.Resolved(a.encodeResult(registry.GoneResult()))
})

// hasUnregistered records that this program has removed a tool.
var hasUnregistered atomic.Bool

// Ready implements [registry.Host]. The loader takes tools even without WebMCP, for webmcpGo.callTool.
func (Page) Ready(ctx context.Context) error {
	if hasLoader {
		return ctx.Err()
	}
	if _, err := findAPI(); err != nil {
		return err
	}
	return ctx.Err()
}

// IsSupported implements [registry.Host].
func (Page) IsSupported() bool {
	_, err := findAPI()
	return err == nil
}

// An entry is one call of registerTool.
type entry struct {
	name       string
	outcome    *jsbridge.Future
	controller js.Value // an AbortController, which unregisters the tool
	release    func()   // frees the execute function
}

// Add implements [registry.Host], through the loader or directly.
func (Page) Add(tool *descriptor.Descriptor, serve func(registry.Call)) registry.Entry {
	var a api
	execute, release := executors.Func(func(args []js.Value) any {
		if hasLoader {
			return executeForLoader(args[0], serve)
		}
		return a.executeDirectly(tool.Name, args, serve)
	})
	controller := jsbridge.NewController()
	setOwnTool(tool.Name, tool)
	outcome := jsbridge.Start(func() js.Value {
		if hasLoader {
			return loader.Call("registerTool", jsbridge.Parse(tool.JSON()), execute, controller.Get("signal"))
		}
		a = selectAPI()
		return a.registerDirectly(tool, execute, controller.Get("signal"))
	})
	return &entry{name: tool.Name, outcome: outcome, controller: controller, release: release}
}

func (e *entry) Wait(ctx context.Context) error {
	isListed, err := e.outcome.Wait(ctx)
	if hasLoader && isListed.Equal(js.ValueOf(false)) {
		return explainUnlisted()
	}
	if thrown, ok := errors.AsType[*jsbridge.Exception](err); ok && isNameTakenError(ctx, thrown, e.name) {
		return registry.ErrNameTaken
	}
	return translateError(err)
}

func (e *entry) Remove() {
	setOwnTool(e.name, nil)
	hasUnregistered.Store(true)
	if e.mayAbort() {
		e.outcome.Abandon()
		e.controller.Call("abort")
	}
	e.release()
}

// ExpectTools marks the page's tools as not ready until done is called.
func ExpectTools() (done func()) {
	target := loader
	if !hasLoader {
		a, err := findAPI()
		if err != nil {
			return func() {}
		}
		target = a.context
	}
	ready, resolve := jsbridge.NewPromise()
	// The method came with Chrome 160. It throws where a policy denies tools, which the next change reports.
	_ = jsbridge.Try(func() { jsbridge.Call(target, "waitForToolsUntil", ready) })
	return func() { resolve.Invoke() }
}

// FinishStartup tells the loader, if there is one, that start-up is over.
func FinishStartup() {
	if hasLoader {
		loader.Call("finishStartup")
	}
}
