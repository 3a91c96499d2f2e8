package host

import (
	"syscall"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

var (
	window = js.Global()
	get    = jsbridge.Get
)

// loader is the object that webmcp.js made for this program, or undefined; see
// Bridge in script/loader/globals.d.ts.
var loader = func() js.Value {
	if name, ok := syscall.Getenv("WEBMCP_LOADER"); ok {
		return window.Get(name)
	}
	return js.Undefined()
}()

var hasLoader = !loader.IsUndefined()

// An api is the toolManager or modelContext object that tools are registered with.
type api struct {
	context       js.Value
	isToolManager bool
}

// findAPI looks each time, since a token or a polyfill may come late.
func findAPI() (found api, err error) {
	if thrown := jsbridge.Try(func() { found, err = lookUpAPI() }); thrown != nil {
		return api{}, thrown
	}
	return found, err
}

func lookUpAPI() (api, error) {
	switch {
	case jsbridge.InWorker():
		return api{}, &unsupported{"a worker has no WebMCP API, so with data-worker a program can provide tools, but not list or call them"}
	case jsbridge.Absent(jsbridge.Document()):
		return api{}, ErrNoBrowser
	}
	a := selectAPI()
	if jsbridge.Absent(a.context) || get(loader, "isHidden").Truthy() {
		return api{}, explainUnlisted()
	}
	return a, nil
}

// explainUnlisted returns the reason why the page's tools are not listed for agents.
func explainUnlisted() error {
	if get(loader, "isHidden").Truthy() {
		return &unsupported{`the tools are switched off by data-tools="off" on the loader's script element; remove it`}
	}
	return &unsupported{explainAbsence(jsbridge.Document())}
}

// Log reports a problem to the developer.
func Log(message string) {
	_ = jsbridge.Try(func() { jsbridge.Call(get(window, "console"), "error", message) })
}
