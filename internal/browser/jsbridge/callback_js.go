package jsbridge

import (
	"sync"
	"sync/atomic"
	"syscall/js"
)

// A Dispatcher makes JavaScript functions that call Go. Unlike a js.Func, one
// may still be called after its release, as a late promise or a stale tool will.
type Dispatcher struct {
	mu    sync.Mutex
	funcs map[int]func(args []js.Value) any
	last  int
	entry js.Func
}

// NewDispatcher returns a Dispatcher whose released functions call released.
func NewDispatcher(released func(args []js.Value) any) *Dispatcher {
	d := &Dispatcher{funcs: map[int]func([]js.Value) any{}}
	d.entry = js.FuncOf(func(this js.Value, args []js.Value) any {
		d.mu.Lock()
		fn := d.funcs[this.Int()]
		d.mu.Unlock()
		if fn == nil {
			fn = released
		}
		return fn(args)
	})
	return d
}

// Func returns a function that calls fn, which must not block.
func (d *Dispatcher) Func(fn func(args []js.Value) any) (f js.Value, release func()) {
	d.mu.Lock()
	d.last++
	id := d.last
	d.funcs[id] = fn
	d.mu.Unlock()
	live.Add(1)
	release = func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.funcs[id] != nil {
			live.Add(-1)
			delete(d.funcs, id)
		}
	}
	return d.entry.Call("bind", id), release
}

var live atomic.Int64

// Live counts the functions that have not been released. The library makes no
// js.Func but each Dispatcher's own.
func Live() int { return int(live.Load()) }

var callbacks = NewDispatcher(func([]js.Value) any { return nil })

// Arg returns argument i, or undefined.
func Arg(args []js.Value, i int) js.Value {
	if i < len(args) {
		return args[i]
	}
	return js.Undefined()
}

// Listen calls fn, which must not block, for each event of a type until stop
// is called. What fn throws is dropped.
func Listen(target js.Value, eventType string, fn func(event js.Value)) (stop func()) {
	listener, release := callbacks.Func(func(args []js.Value) any {
		_ = Try(func() { fn(Arg(args, 0)) })
		return nil
	})
	_ = Try(func() { Call(target, "addEventListener", constant(eventType), listener) })
	return func() {
		release()
		_ = Try(func() { Call(target, "removeEventListener", constant(eventType), listener) })
	}
}
