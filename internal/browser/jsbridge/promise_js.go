package jsbridge

import (
	"context"
	"sync"
	"syscall/js"
)

var (
	promiseType    = global.Get("Promise")
	promiseResolve = promiseType.Get("resolve").Call("bind", promiseType)
	resolved       = promiseResolve.Invoke()
)

// Resolved is Promise.resolve(v).
func Resolved(v js.Value) js.Value { return promiseResolve.Invoke(v) }

// CallSoon is [Call] in a microtask, and returns its promise. It is for methods
// that may call straight back into Go: every other goroutine then runs inside
// that call, and if they do the same, the browser's stack overflows.
func CallSoon(v js.Value, method string, args ...any) js.Value {
	bindArgs := append([]any{nil, Get(v, method), v}, args...)
	return resolved.Call("then", call.Call("bind", bindArgs...))
}

// NewPromise returns a pending promise and the function that resolves it.
func NewPromise() (promise, resolve js.Value) {
	parts := promiseType.Call("withResolvers")
	return parts.Get("promise"), parts.Get("resolve")
}

// NextTask returns a promise that resolves in a later task.
func NextTask() js.Value {
	promise, resolve := NewPromise()
	global.Call("setTimeout", resolve)
	return promise
}

// A Future is the outcome of something that JavaScript does. Its rejection is
// handled even if nobody waits.
type Future struct {
	once    sync.Once
	done    chan struct{}
	value   js.Value
	thrown  *Exception
	release func()
}

// Start calls begin, which may return a promise, return a plain value or throw.
func Start(begin func() js.Value) *Future {
	f := &Future{done: make(chan struct{})}
	var settle js.Value
	settle, f.release = callbacks.Func(func(args []js.Value) any {
		fulfilled, outcome := args[0].Bool(), Arg(args, 1)
		if fulfilled {
			f.settle(outcome, nil)
		} else {
			f.settle(js.Undefined(), describe(outcome))
		}
		return nil
	})
	thrown := Try(func() {
		promise := Resolved(begin())
		Call(promise, "then", settle.Call("bind", nil, true), settle.Call("bind", nil, false))
	})
	if thrown != nil {
		f.settle(js.Undefined(), thrown)
	}
	return f
}

func (f *Future) settle(value js.Value, thrown *Exception) {
	f.once.Do(func() {
		f.value, f.thrown = value, thrown
		f.release()
		close(f.done)
	})
}

// Abandon fails the future if it is pending, and frees it.
func (f *Future) Abandon() { f.settle(js.Undefined(), &Exception{Name: "AbortError"}) }

// Failed reports whether the future has failed already.
func (f *Future) Failed() bool {
	select {
	case <-f.done:
		return f.thrown != nil
	default:
		return false
	}
}

// Wait returns the value, an [*Exception], or the error of ctx.
func (f *Future) Wait(ctx context.Context) (js.Value, error) {
	select {
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	case <-f.done:
	}
	if f.thrown != nil {
		return js.Undefined(), f.thrown
	}
	return f.value, nil
}

// Await calls begin and waits for its outcome. If ctx ends first, the signal
// given to begin aborts, and a late outcome is ignored.
func Await(ctx context.Context, begin func(signal js.Value) js.Value) (js.Value, error) {
	if err := ctx.Err(); err != nil {
		return js.Undefined(), err
	}
	var controller js.Value
	f := Start(func() js.Value {
		if ctx.Done() != nil {
			controller = NewController()
		}
		return begin(Get(controller, "signal"))
	})
	value, err := f.Wait(ctx)
	if err != nil && !f.Failed() && !Absent(controller) {
		f.Abandon()
		CallSoon(controller, "abort")
	}
	return value, err
}

// NewController returns an AbortController.
func NewController() js.Value { return global.Get("AbortController").New() }
