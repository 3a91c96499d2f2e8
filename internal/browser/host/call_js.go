package host

import (
	"errors"
	"runtime"
	"sync"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
)

// A call is a [registry.Call] from the loader, or directly from the browser.
type call struct {
	arguments []byte
	readError error
	pageCall  js.Value    // the page script's Call; undefined for a direct call that it has not adopted
	direct    *directCall // nil for a call from the loader

	mu            sync.Mutex
	isExecuting   bool   // executeForLoader has not returned
	result        []byte // set if the call settled while isExecuting
	onCancel      func() // set if OnCancel was called while isExecuting
	stopListening func() // set once executeForLoader has started to listen for onCancel
}

// executeForLoader is the body of a tool's execute function; see GoExecute in script/loader/globals.d.ts.
func executeForLoader(pageCall js.Value, serve func(registry.Call)) any {
	c := &call{pageCall: pageCall, isExecuting: true}
	c.start(pageCall, serve)
	// Most handlers finish without blocking, and returning the result saves a call into JavaScript.
	runtime.Gosched()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isExecuting = false
	if c.result != nil {
		return jsbridge.String(c.result)
	}
	if c.onCancel != nil {
		c.stopListening = c.listen(c.onCancel)
	}
	return true
}

// start reads the arguments from source, and runs serve on a goroutine.
func (c *call) start(source js.Value, serve func(registry.Call)) {
	if thrown := jsbridge.Try(func() { c.arguments, c.readError = readArguments(source) }); thrown != nil {
		c.readError = errors.New("the arguments are not JSON: " + thrown.Error())
	}
	runOnIdleGoroutine(func() {
		serve(c)
		collectLargeArguments(c.arguments)
	})
}

func (c *call) Arguments() ([]byte, error) { return c.arguments, c.readError }

func (c *call) Settle(result []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.isExecuting:
		c.result = result
	case c.pageCall.IsUndefined():
		c.settleDirectly(result)
	default:
		c.pageCall.Call("settle", jsbridge.String(result))
	}
}

// OnCancel may be called once. While execute has not returned, no event can reach the
// page, so only a handler that blocks pays for a listener.
func (c *call) OnCancel(fn func()) (stop func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isExecuting {
		c.onCancel = fn
	} else {
		c.stopListening = c.listen(fn)
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.onCancel = nil
		if c.stopListening != nil {
			c.stopListening()
		}
	}
}

func (c *call) listen(fn func()) (stop func()) {
	source := c.pageCall
	if source.IsUndefined() {
		source = c.direct.options
	}
	stop = func() {}
	_ = jsbridge.Try(func() {
		signal := get(source, "signal")
		switch {
		case get(signal, "aborted").Truthy():
			fn()
		case !jsbridge.Absent(signal):
			stop = jsbridge.Listen(signal, "abort", func(js.Value) { fn() })
		}
	})
	return stop
}
