package main

// This file connects the program to the test's page: through globals, or in a worker
// through the functions that worker_test.go exposes.

import (
	"context"
	"fmt"
	"log"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// connectPage records the start, begins to serve app(action, ...strings), and returns what "appOptions" asks for.
func connectPage() (start, prefix string) {
	if jsbridge.InWorker() {
		go serveActions()
		options := callPage[[]string]("recordStart")
		return options[0], options[1]
	}
	if starts := js.Global().Get("starts"); starts.Truthy() {
		starts.Call("push", jsbridge.Text(js.Global().Get("path")))
	}
	defineGlobals()
	appOptions := js.Global().Get("appOptions")
	if prefixes := jsbridge.Get(appOptions, "prefixes"); prefixes.Truthy() {
		prefix = prefixes.Call("shift").String()
	}
	return jsbridge.Text(jsbridge.Get(appOptions, "start")), prefix
}

func record(event string) {
	if jsbridge.InWorker() {
		callPage[struct{}]("recordEvent", event)
		return
	}
	js.Global().Get("events").Call("push", event)
}

func defineGlobals() {
	js.Global().Set("events", js.Global().Get("Array").New())
	js.Global().Set("app", js.FuncOf(func(_ js.Value, values []js.Value) any {
		args := make([]string, len(values))
		for i, v := range values {
			args[i] = v.String()
		}
		promise, resolve := jsbridge.NewPromise()
		go func() { resolve.Invoke(runAction(args)) }()
		return promise
	}))
}

func serveActions() {
	for index := 0; ; index++ {
		args := callPage[[]string]("waitForAction", index)
		go func() { callPage[struct{}]("finishAction", index, runAction(args)) }()
	}
}

func runAction(args []string) string {
	result, err := performAction(context.Background(), args[0], args[1:])
	if err != nil {
		return fmt.Sprintf("error: %v", err)
	}
	return result
}

func callPage[Out any](name string, args ...any) Out {
	out, err := webmcp.CallPageFunction[Out](context.Background(), name, args...)
	if err != nil {
		log.Fatal(err)
	}
	return out
}
