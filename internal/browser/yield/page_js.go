package yield

import (
	"sync"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

// page is set up on first use, so that other programs link none of this.
var page struct {
	once  sync.Once
	pacer *pacer
}

// getPacer returns the one pacer of the page's thread, or of the loader's worker. Elsewhere it returns nil.
func getPacer() *pacer {
	page.once.Do(func() {
		if jsbridge.Absent(jsbridge.Document()) {
			return
		}
		channel := js.Global().Get("MessageChannel").New()
		sender, receiver := channel.Get("port1"), channel.Get("port2")
		page.pacer = &pacer{requestTask: func() { sender.Call("postMessage", nil) }}
		jsbridge.Listen(receiver, "message", func(js.Value) { page.pacer.onTask() })
		receiver.Call("start")
	})
	return page.pacer
}
