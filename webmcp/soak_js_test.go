package webmcp_test

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"sync"
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

var soakCalls = flag.Int("soak", 2000, "how many calls the soak test makes; it registers a tenth as often")

type footprint struct{ Goroutines, Funcs, GoHeap, JSHeap int }

func measure(t *testing.T) footprint {
	for range 4 { // each heap holds objects of the other, through finalizers
		runtime.GC()
		inPage(t, `logged.length = 0; await task(); gc()`)
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return footprint{
		Goroutines: runtime.NumGoroutine(),
		Funcs:      jsbridge.Live(),
		GoHeap:     int(stats.HeapAlloc),
		JSHeap:     js.Global().Get("performance").Get("memory").Get("usedJSHeapSize").Int(),
	}
}

type openCall struct {
	cancel   func()
	returned chan none
}

func TestNothingLeaksUnderLoad(t *testing.T) {
	tellsHandlers := hosttest.Can(t, hosttest.Cancellation)
	var callers sync.Map // of the calls to cancel
	var handlers sync.WaitGroup
	register(t, tool("mixed", func(ctx context.Context, in of[int]) (int, error) {
		if in.V%4 == 2 {
			panic("soak")
		}
		if found, ok := callers.LoadAndDelete(in.V); ok {
			handlers.Add(1)
			defer handlers.Done()
			from := found.(openCall)
			from.cancel()
			<-from.returned
			if tellsHandlers {
				<-ctx.Done()
			}
		}
		return in.V, ctx.Err()
	}))
	mixed := findTool(t, "mixed")
	call := func(i int) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		returned := make(chan none)
		defer close(returned)
		var input any = of[int]{i}
		switch i % 4 {
		case 1:
			input = of[bool]{}
		case 3:
			callers.Store(i, openCall{cancel, returned})
		}
		out, err := webmcp.ExecuteTool[int](ctx, mixed, input)
		switch i % 4 {
		case 0:
			assert.Equal(t, i, out, err)
		case 1:
			assert.Equal(t, webmcp.CodeInvalidInput, code(t, err))
		case 2:
			assert.Equal(t, webmcp.CodeInternal, code(t, err))
		case 3:
			assert.Equal(t, webmcp.CodeCanceled, code(t, err))
		}
	}
	churn := returning("", "")
	load := func(calls int) {
		const together = 20
		for start := 0; start < calls; start += together {
			var batch sync.WaitGroup
			for i := range together {
				batch.Go(func() { call(start + i) })
			}
			batch.Wait()
			inPage(t, `logged.length = 0`)
		}
		for i := range calls / 10 {
			churn.Name = fmt.Sprint("churn", i)
			r, err := webmcp.Register(t.Context(), churn)
			require.NoError(t, err)
			r.Unregister()
		}
		handlers.Wait()
		waitForRemovals()
	}
	load(1000)
	before := measure(t)
	load(*soakCalls)
	after := measure(t)
	t.Logf("before %+v, after %d calls %+v", before, *soakCalls, after)
	assert.LessOrEqual(t, after.Goroutines, before.Goroutines)
	assert.LessOrEqual(t, after.Funcs, before.Funcs)
	assert.Less(t, after.GoHeap-before.GoHeap, 100<<10)
	assert.Less(t, after.JSHeap-before.JSHeap, 2<<20)
}
