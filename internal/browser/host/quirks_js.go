package host

// This file holds every way in which a host differs from the specification.
// Each quirk is one function or field, whose comment names the hosts that need
// it. Tell hosts apart by feature, never by name. If users can see the quirk,
// give it a row in docs/hosts.md and a Capability in package hosttest.

import (
	"context"
	"errors"
	"strings"
	"sync"
	"syscall/js"
	"unicode"
	"unicode/utf16"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/script/embedded"
)

// Finding the API.

// selectAPI returns the object to register tools with, or undefined. The browser's own
// object wins over a polyfill's. Chrome 149 has modelContext only on navigator.
func selectAPI() api {
	modelContext := get(jsbridge.Document(), "modelContext")
	if jsbridge.Absent(modelContext) {
		modelContext = get(get(window, "navigator"), "modelContext")
	}
	toolManager, isNativeToolManager := findToolManager()
	if toolManager.IsUndefined() {
		return api{context: modelContext}
	}
	// An agent's own browser may supply a plain object, whose constructor is native too.
	isBuiltIn := get(modelContext, "getTools").Truthy() && isNative(get(modelContext, "constructor"))
	if isBuiltIn && !isNativeToolManager {
		return api{context: modelContext}
	}
	return api{context: toolManager, isToolManager: true}
}

// findToolManager ignores a site's own global named toolManager, and an element or a
// frame with that name. One native method is enough, since a wrapper may replace the other.
func findToolManager() (toolManager js.Value, hasNativeMethod bool) {
	_ = jsbridge.Try(func() {
		candidate := get(window, "toolManager")
		register, wait := get(candidate, "registerTool"), get(candidate, "waitForToolsUntil")
		if register.Type() == js.TypeFunction && wait.Type() == js.TypeFunction {
			toolManager, hasNativeMethod = candidate, isNative(register) || isNative(wait)
		}
	})
	return toolManager, hasNativeMethod
}

func isNative(function js.Value) bool {
	return strings.Contains(jsbridge.Text(function), "[native code]")
}

// hasOriginTrial reports whether a token can switch the API on. Only Chromium
// has the trial, and only Chromium has userAgentData.
func hasOriginTrial() bool {
	return !jsbridge.Absent(get(get(window, "navigator"), "userAgentData"))
}

// Providing tools.

// failsRunningCalls reports whether unregistering a tool fails its running calls, as in Chromium 150
// and MCP-B's polyfill. Such hosts predate both ontoolcancel and waitForToolsUntil, which outlived it.
func (a api) failsRunningCalls() (isOld bool) {
	_ = jsbridge.Try(func() {
		isOld = get(a.context, "ontoolcancel").IsUndefined() && get(a.context, "waitForToolsUntil").IsUndefined()
	})
	return isOld
}

// getRegistrar returns the object whose registerTool a module without the loader calls. If the
// host fails running calls, that is the wrapper of script/page/deferral.js, unless a CSP forbids it.
func (a api) getRegistrar() js.Value {
	if !a.failsRunningCalls() || loadDeferral().IsUndefined() {
		return a.context
	}
	return loadDeferral().Invoke(a.context)
}

var loadDeferral = sync.OnceValue(func() js.Value {
	output := window.Get("Object").New()
	_ = jsbridge.Try(func() { window.Get("Function").New("output", embedded.Deferral).Invoke(output) })
	return output.Get("deferUnregistration")
})

func (a api) getTools() js.Value { return jsbridge.Call(a.context, "getTools") }

// awaitHeldChanges waits for the changes that only finished calls still defer. That takes
// a task and a round trip, like waitForDelivery in script/page/deferral.js.
func (a api) awaitHeldChanges(ctx context.Context) error {
	if hasUnregistered.Load() && a.failsRunningCalls() {
		_, _ = jsbridge.Await(ctx, func(js.Value) js.Value { return jsbridge.NextTask() })
		_, _ = jsbridge.Await(ctx, func(js.Value) js.Value { return a.getTools() })
	}
	return ctx.Err()
}

// escapeFailure makes a failure's JSON text ASCII. Chromium's DevTools protocol sends a
// Latin-1 text as one string, which hides isError. Only JSON.stringify sees the escapes.
func escapeFailure(object js.Value, result []byte) {
	_ = jsbridge.Try(func() { // JSON.rawJSON may be missing under a polyfill
		escaped := jsbridge.Parse(result)
		escapeMember(escaped, "code")
		escapeMember(get(get(escaped, "content"), 0), "text")
		jsbridge.StringifiesAs(object, escaped)
	})
}

// escapeMember makes JSON.stringify write a string with \u escapes.
func escapeMember(object js.Value, name string) {
	const hexDigits = "0123456789abcdef"
	var literal []byte
	for _, unit := range utf16.Encode([]rune(jsbridge.Stringify(get(object, name)).String())) {
		if unit <= unicode.MaxASCII {
			literal = append(literal, byte(unit))
		} else {
			literal = append(literal, '\\', 'u', hexDigits[unit>>12], hexDigits[unit>>8&15], hexDigits[unit>>4&15], hexDigits[unit&15])
		}
	}
	object.Set(name, jsbridge.Call(get(window, "JSON"), "rawJSON", string(literal)))
}

// mayAbort reports whether an entry's signal is safe to abort. In Chromium 150,
// the signal of a rejected tool removes whichever tool has its name; the loader guards against that.
func (e *entry) mayAbort() bool { return hasLoader || !e.outcome.Failed() }

// isNameTakenError interprets a rejection by registerTool. The name and the description
// were validated, which leaves one cause for InvalidStateError. ChatGPT's browser
// names no error, so its list is searched.
func isNameTakenError(ctx context.Context, thrown *jsbridge.Exception, name string) (isTaken bool) {
	a, err := findAPI()
	if thrown.Name != "" || err != nil {
		return thrown.Name == "InvalidStateError"
	}
	list, _ := jsbridge.Await(ctx, func(js.Value) js.Value { return a.getTools() })
	_ = jsbridge.Try(func() {
		for i := range get(list, "length").Int() {
			isTaken = isTaken || jsbridge.Text(get(get(list, i), "name")) == name
		}
	})
	return isTaken
}

// translateError turns a rejection that the page's headers caused into ErrUnsupported.
func translateError(err error) error {
	thrown, ok := errors.AsType[*jsbridge.Exception](err)
	switch {
	case !ok:
		return err
	case thrown.Name == "NotAllowedError":
		return &unsupported{`a permissions policy denies "tools" to this page; ` +
			`allow it in the Permissions-Policy header, and in a cross-origin frame with allow="tools"`}
	case isNotOriginKeyedError(thrown):
		return &unsupported{"the page is served with Origin-Agent-Cluster: ?0; remove that header"}
	}
	return err
}

// isNotOriginKeyedError recognizes a check that Chromium 156 makes. A wrapper over
// it may give no reason.
func isNotOriginKeyedError(thrown *jsbridge.Exception) bool {
	mayBeThatCheck := thrown.Name == "SecurityError" || *thrown == jsbridge.Exception{}
	return mayBeThatCheck && get(window, "originAgentCluster").Equal(js.ValueOf(false))
}
