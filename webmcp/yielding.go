package webmcp

import (
	"context"

	"github.com/webmcpgo/webmcp-go/internal/browser/yield"
)

// Yielding returns ctx with a Done and an Err that let the page run, every few
// milliseconds, however often they are called. Give it to code that computes for
// long and polls its context, such as an interpreter or a search.
//
// Choose it only for code that needs the DOM. Otherwise add data-worker to the
// loader's tag, which keeps the page responsive whatever Go does. In a worker,
// Yielding lets the code see its cancellation and lets other calls run.
//
// It is not throttled in a hidden tab. Outside a browser it returns ctx.
//
// Apply it last. [context.WithValue] passes polls on, but [context.WithTimeout]
// and [context.WithCancel] answer them themselves, so their results need Yielding
// again. Code must call Done for each poll, and not keep the channel.
//
// Other calls and events run during a poll. Directly inside a js.FuncOf callback
// the page cannot run, but the work goes on and its deadline holds.
func Yielding(ctx context.Context) context.Context { return yield.Context(ctx) }
