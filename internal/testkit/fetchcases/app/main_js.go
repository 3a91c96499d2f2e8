// App runs the cases in a browser. The global runCase takes a case's index, and
// gives a promise of its outcome.
package main

import (
	"context"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/testkit/fetchcases"
)

func main() {
	js.Global().Set("runCase", js.FuncOf(func(_ js.Value, args []js.Value) any {
		c := fetchcases.All[args[0].Int()]
		promise, resolve := jsbridge.NewPromise()
		go func() { resolve.Invoke(c.Run(context.Background())) }()
		return promise
	}))
	select {}
}
