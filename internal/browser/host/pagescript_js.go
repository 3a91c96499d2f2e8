package host

// This file is Go's side of script/page/protocol.d.ts.

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/browser/script/embedded"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
)

const (
	pageScriptKey   = "webmcp:script"
	protocolVersion = 1
)

// findPageScript returns the page script, or undefined if the document has none of this protocol version.
func findPageScript() js.Value {
	if hasLoader {
		return loader
	}
	script := get(window, pageScriptKey)
	if !get(script, "version").Equal(js.ValueOf(protocolVersion)) {
		return js.Undefined()
	}
	return script
}

// InstallPageScript makes sure that the document has the page script, which [Confirm]
// and [Navigate] need. Only its callers link the embedded copy.
func InstallPageScript() error {
	if hasLoader {
		return nil
	}
	if jsbridge.Absent(jsbridge.Document()) {
		return ErrNoPage
	}
	if get(window, pageScriptKey).IsUndefined() {
		_ = jsbridge.Try(func() { window.Get("Function").New(embedded.Page).Invoke() }) // the switch reports a failure
	}
	switch {
	case get(window, pageScriptKey).IsUndefined():
		return errors.New("the page script is missing, and a Content-Security-Policy or a lean build prevents its installation; " +
			`start the module with <script src="webmcp.js"></script>, which "webmcp build" writes`)
	case findPageScript().IsUndefined():
		return errors.New("the page runs another release of webmcp-go; reload it, and build all its scripts with one release")
	}
	adoptDirectCalls()
	return nil
}

// Confirm shows prompt in the page's dialog. If from is not nil, duplicates of that
// call fail until it settles; key is equal for calls with equivalent arguments.
func Confirm(ctx context.Context, prompt caller.Prompt, from registry.Call, key string) (caller.Answer, error) {
	if err := InstallPageScript(); err != nil {
		return caller.Declined, err
	}
	text := map[string]any{"title": prompt.Title, "message": prompt.Message, "approve": prompt.Approve, "decline": prompt.Decline}
	answer, err := jsbridge.Await(ctx, func(signal js.Value) js.Value {
		if signal.IsUndefined() {
			signal = jsbridge.NewController().Get("signal")
		}
		return findPageScript().Call("confirm", text, signal, getPageCall(from), key)
	})
	if err != nil {
		return caller.Declined, err
	}
	switch answer.String() {
	case "approved":
		return caller.Approved, nil
	case "unanswered":
		return caller.Unanswered, nil
	case "duplicate":
		return caller.Declined, ErrDuplicate
	}
	return caller.Declined, nil
}

// Navigate navigates to url when from settles successfully, or now if from is nil.
// It does not block. [InstallPageScript] must have succeeded.
func Navigate(url string, from registry.Call) {
	findPageScript().Call("navigate", url, getPageCall(from))
}

// ReportProgress passes a report on to the page, if the page script tracks from.
func ReportProgress(from registry.Call, progress caller.Progress) {
	if pageCall := getPageCall(from); !pageCall.IsUndefined() {
		pageCall.Call("reportProgress", progress.Done, progress.Total, progress.Message)
	}
}

// CallFunction calls a function of webmcpGo.exposeFunction with a JSON array of arguments, and returns its result as JSON.
func CallFunction(ctx context.Context, name string, arguments []byte) ([]byte, error) {
	script := findPageScript()
	if script.IsUndefined() {
		return nil, errors.New(`the page has no webmcpGo; start the module with <script src="webmcp.js"></script>`)
	}
	result, err := jsbridge.Await(ctx, func(js.Value) js.Value {
		return jsbridge.CallSoon(script, "callFunction", name, string(arguments))
	})
	if err != nil {
		return nil, err
	}
	return []byte(result.String()), nil
}

// getPageCall returns the page script's object for from, or undefined.
func getPageCall(from registry.Call) js.Value {
	if c, ok := from.(*call); ok {
		return c.pageCall
	}
	return js.Undefined()
}
