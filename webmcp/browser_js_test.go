package webmcp_test

import (
	"context"
	"encoding/json"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

var inPage = hosttest.JS

// waitTimeout is how long a test may wait for a condition before it fails.
const waitTimeout = 20 * time.Second

// send registers the tool and calls it from JavaScript, through the browser.
func send(t *testing.T, tool webmcp.Tool, arguments string) (string, *webmcp.Error) {
	t.Helper()
	defer register(t, tool).Unregister()
	return callFromPage(t, tool.Name, arguments)
}

func callFromPage(t *testing.T, name, arguments string) (string, *webmcp.Error) {
	t.Helper()
	text := inPage(t, `return run(a, b)`, name, arguments).String()
	var failure struct {
		IsError bool
		Code    string
		Content []struct{ Type, Text string }
	}
	if !strings.HasPrefix(text, `{"isError":true`) {
		return text, nil
	}
	require.NoError(t, json.Unmarshal([]byte(text), &failure))
	require.Equal(t, "text", failure.Content[0].Type)
	return "", &webmcp.Error{Code: failure.Code, Message: failure.Content[0].Text}
}

func console(t *testing.T) func() string {
	inPage(t, `logged.length = 0`)
	return func() string { return inPage(t, `return logged.join("\n")`).String() }
}

func register(t *testing.T, tools ...webmcp.Tool) *webmcp.Registration {
	t.Helper()
	r, err := webmcp.Register(t.Context(), tools...)
	require.NoError(t, err)
	t.Cleanup(func() {
		r.Unregister()
		waitForRemovals()
	})
	return r
}

// waitForRemovals waits for the removals that older hosts put off until a result is delivered.
func waitForRemovals() {
	ctx, cancel := context.WithTimeout(context.Background(), waitTimeout)
	defer cancel()
	_, _ = webmcp.GetTools(ctx) // which waits for them first
}

// registerForeignTool registers a tool as another script would. members is the inside of an object literal.
func registerForeignTool(t *testing.T, name, members string) (remove func()) {
	t.Helper()
	controller := inPage(t, `const controller = new AbortController();
		await registerTool({name: a, description: "Written in JavaScript.", `+members+`}, {signal: controller.signal});
		return controller`, name)
	remove = func() { controller.Call("abort") }
	t.Cleanup(remove)
	return remove
}

// swapHost makes the value of an expression the page's only API, as a modelContext,
// for one test. In the expression, real is the host's own modelContext, if it has one.
func swapHost(t *testing.T, expression string) {
	inPage(t, `const real = document.modelContext ?? navigator.modelContext;
		globalThis.hiddenGlobals ??= {};
		for (const name of ["toolManager", "ToolManager", "ToolSource", "ToolExecutionError"]) {
			if (Object.hasOwn(window, name)) hiddenGlobals[name] = Object.getOwnPropertyDescriptor(window, name);
			delete window[name];
		}
		Object.defineProperty(document, "modelContext", {value: `+expression+`, configurable: true})`)
	t.Cleanup(func() { restoreHost(t) })
}

// restoreHost undoes swapHost.
func restoreHost(t *testing.T) {
	inPage(t, `delete document.modelContext; Object.defineProperties(window, hiddenGlobals)`)
}

func getListedNames(t *testing.T) string {
	t.Helper()
	waitForRemovals()
	return inPage(t, `return (await names()).join(" ")`).String()
}

func findTool(t *testing.T, name string) webmcp.RegisteredTool {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
	defer cancel()
	found, err := webmcp.WaitForTool(ctx, name)
	require.NoError(t, err)
	return found
}

func callForString(t *testing.T, name string) string {
	t.Helper()
	out, err := webmcp.ExecuteTool[string](t.Context(), findTool(t, name), nil)
	require.NoError(t, err)
	return out
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(waitTimeout):
		require.FailNow(t, "nothing came")
		panic("unreachable")
	}
}

// A deadline is a context whose deadline passes when a test says so.
type deadline struct {
	context.Context
	passed chan struct{}
}

func newDeadline(t *testing.T) *deadline {
	return &deadline{Context: context.WithoutCancel(t.Context()), passed: make(chan struct{})}
}

func (d *deadline) pass()                 { close(d.passed) }
func (d *deadline) Done() <-chan struct{} { return d.passed }

func (d *deadline) Err() error {
	select {
	case <-d.passed:
		return context.DeadlineExceeded
	default:
		return nil
	}
}

// countChanges returns a function that gives the toolchange events since.
func countChanges(t *testing.T) func() int {
	counter := inPage(t, `await names(); await task();
		const counter = {n: 0};
		await onToolChange(() => counter.n++);
		return counter`)
	return func() int { return inPage(t, `await names(); await task(); return a.n`, counter).Int() }
}

// captureExecute registers a tool, and returns the function that the browser was given.
func captureExecute(t *testing.T, tool webmcp.Tool) (js.Value, *webmcp.Registration) {
	swapHost(t, `{ontoolcancel: null, registerTool(tool) {
		globalThis.captured = (...args) => tool.execute(...args).catch((failure) => failure);
	}}`)
	r := register(t, tool)
	restoreHost(t)
	return js.Global().Get("captured"), r
}
