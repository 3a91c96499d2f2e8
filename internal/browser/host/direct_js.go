package host

// This file registers tools directly with the browser, for a module without the loader.
// script/page/api.js has the same rules for the page script.

import (
	"bytes"
	"sync"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// registerDirectly calls registerTool. WebIDL ignores unknown members, so one
// dictionary carries the forms of both modelContext and toolManager.
func (a api) registerDirectly(tool *descriptor.Descriptor, execute, signal js.Value) js.Value {
	dictionary := jsbridge.Parse(tool.JSON())
	addEnumHints(dictionary.Get("annotations"), tool.Hints)
	properties := map[string]any{}
	for _, name := range [...]string{"title", "description", "inputSchema", "outputSchema", "annotations"} {
		properties[name] = dictionary.Get(name)
	}
	exposedTo := dictionary.Get("exposedTo")
	dictionary.Set("naturalLanguageProperties", properties)
	dictionary.Set("exposedToOrigins", exposedTo)
	dictionary.Set("composedUnderAncestorOrigins", dictionary.Get("composedUnder"))
	dictionary.Set("execute", execute)
	dictionary.Set("signal", signal)
	return jsbridge.Call(a.getRegistrar(), "registerTool", dictionary, map[string]any{"signal": signal, "exposedTo": exposedTo})
}

func addEnumHints(annotations js.Value, hints descriptor.Hints) {
	setIf := func(condition bool, name, value string) {
		if condition {
			annotations.Set(name, value)
		}
	}
	setIf(hints.ModifiesHint, "effectHint", "modifies")
	setIf(hints.ReadOnlyHint, "effectHint", "none")
	setIf(hints.ConsequentialHint, "effectHint", "consequential")
	setIf(hints.TrustedContentHint, "outputTrustHint", "trusted")
	setIf(hints.UntrustedContentHint, "outputTrustHint", "untrusted")
	setIf(hints.Debugging, "audienceHint", "developer")
}

// A directCall holds what the browser passed to execute, and the resolver of the promise that it got.
type directCall struct {
	api                     api
	name                    string
	input, options, resolve js.Value
}

// unadoptedCalls is the set of open direct calls that the page script does not track.
var unadoptedCalls = struct {
	sync.Mutex
	set map[*call]struct{}
}{set: map[*call]struct{}{}}

// executeDirectly is the body of a tool's execute function.
func (a api) executeDirectly(name string, args []js.Value, serve func(registry.Call)) js.Value {
	promise, resolve := jsbridge.NewPromise()
	c := &call{direct: &directCall{api: a, name: name, input: jsbridge.Arg(args, 0), options: jsbridge.Arg(args, 1), resolve: resolve}}
	c.adopt(false)
	if c.pageCall.IsUndefined() {
		unadoptedCalls.Lock()
		unadoptedCalls.set[c] = struct{}{}
		unadoptedCalls.Unlock()
	} else if !get(c.pageCall, "isOpen").Bool() {
		return promise // the page is leaving, or the call is a duplicate
	}
	c.start(c.direct.input, serve)
	return promise
}

// adopt hands the call to the page script, if the document has one, so that navigation waits for the call.
func (c *call) adopt(hasStarted bool) {
	if script := findPageScript(); !script.IsUndefined() {
		d := c.direct
		_ = jsbridge.Try(func() { c.pageCall = script.Call("adoptCall", d.name, d.input, d.options, d.resolve, hasStarted) })
	}
}

// adoptDirectCalls hands over the calls that began before the page script was installed.
func adoptDirectCalls() {
	unadoptedCalls.Lock()
	defer unadoptedCalls.Unlock()
	for c := range unadoptedCalls.set {
		c.adopt(true)
	}
	clear(unadoptedCalls.set)
}

func (c *call) settleDirectly(result []byte) {
	unadoptedCalls.Lock()
	delete(unadoptedCalls.set, c)
	unadoptedCalls.Unlock()
	c.direct.resolve.Invoke(c.direct.api.encodeResult(result))
}

// encodeResult returns what execute resolves to. Where the API has ToolExecutionError, a failure
// is a rejection. The reason is a plain object, since cloning an Error drops its other members.
func (a api) encodeResult(result []byte) js.Value {
	object := jsbridge.Parse(result)
	switch {
	case !bytes.HasPrefix(result, []byte(`{"isError":true`)):
	case a.isToolManager && !get(window, "ToolExecutionError").IsUndefined():
		object.Set("message", object.Get("content").Index(0).Get("text"))
		return window.Get("Promise").Call("reject", object)
	default:
		escapeFailure(object, result)
	}
	return object
}
