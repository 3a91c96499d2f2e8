package jsbridge

import "syscall/js"

var workerDocument = global.Get("webmcp:document")

// InWorker reports whether the loader runs this program in a worker.
func InWorker() bool { return !workerDocument.IsUndefined() }

// Document returns the page's document, or undefined outside a page. In the loader's
// worker it returns a copy that has only what script/worker/globals.js lists.
func Document() js.Value {
	if InWorker() {
		return workerDocument
	}
	return Get(global, "document")
}
