package hosttest

import (
	"context"
	"fmt"
	"os"
	"syscall/js"
	"testing"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

const recordUncaughtErrors = `
globalThis.uncaughtErrors = [];
globalThis.logged = [];
const last = Promise.withResolvers();
globalThis.rejectLast = () => {
	Promise.reject(last);
	return last.promise;
};
addEventListener("unhandledrejection", (event) => {
	if (event.reason !== last) {
		uncaughtErrors.push("unhandled rejection: " + event.reason);
		return;
	}
	event.preventDefault();
	last.resolve();
});
console.error = (text) => (String(text).includes("released function") ? uncaughtErrors : logged).push(String(text));`

// Main runs a package's tests on the current host. It fails them if there is no
// WebMCP, and if any leaves a rejection unhandled or calls a released function.
func Main(m *testing.M) {
	script, err := Current().Script()
	if err != nil {
		panic(err)
	}
	js.Global().Call("eval", script)
	js.Global().Call("eval", Helpers+recordUncaughtErrors)
	if !js.Global().Call("api").Truthy() {
		fmt.Println(`FAIL: this browser has no WebMCP; run these tests with "webmcp test", in Chrome 150 or later`)
		os.Exit(1)
	}
	status := m.Run()
	awaitRejections()
	if uncaughtErrors := js.Global().Get("uncaughtErrors"); uncaughtErrors.Length() > 0 {
		fmt.Println("FAIL:", uncaughtErrors.Call("join", "\n").String())
		status = 1
	}
	os.Exit(status)
}

// awaitRejections returns once the unhandled rejections so far have been
// reported. They come in order, so it waits for one of its own.
func awaitRejections() {
	reported := jsbridge.Start(func() js.Value { return js.Global().Call("rejectLast") })
	_, _ = reported.Wait(context.Background())
}

// JS runs the body of an async function, in which the arguments are a, b and c.
func JS(t testing.TB, body string, args ...any) js.Value {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	value, err := jsbridge.Await(ctx, func(js.Value) js.Value {
		return js.Global().Call("eval", "(async (a, b, c) => {"+body+"\n})").Invoke(args...)
	})
	if err != nil {
		t.Fatalf("%v, in: %s", err, body)
	}
	return value
}
