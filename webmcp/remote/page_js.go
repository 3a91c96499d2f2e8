package remote

import (
	"cmp"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

// getCSRFToken reads the page's token, which may have rotated since the last request.
func getCSRFToken() (header, token string) {
	_ = jsbridge.Try(func() { // the program may run without a document
		meta := jsbridge.Document().Call("querySelector", `meta[name="csrf-token"]`)
		token = jsbridge.Text(jsbridge.Get(meta, "content"))
		header = jsbridge.Text(jsbridge.Get(jsbridge.Get(meta, "dataset"), "header"))
	})
	return cmp.Or(header, "X-CSRF-Token"), token
}

// onReturnToTab calls fn, which must not block, each time that the page becomes visible again.
func onReturnToTab(fn func()) (stop func()) {
	document := jsbridge.Document()
	return jsbridge.Listen(document, "visibilitychange", func(js.Value) {
		if !document.Get("hidden").Bool() {
			fn()
		}
	})
}
