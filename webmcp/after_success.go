package webmcp

import "sync"

// afterSuccess holds the navigation callback that runs after a successful call.
type afterSuccess struct {
	mu       sync.Mutex
	callback func()
	closed   bool
}

// set replaces the callback. It reports false if the call has ended.
func (a *afterSuccess) set(callback func()) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.callback = callback
	return !a.closed
}

// take returns the callback, and makes later calls of set fail.
func (a *afterSuccess) take() (callback func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
	return a.callback
}

// runAfterSuccess runs the callback if failure is nil. A nested call hands its
// callback to the outer call, which may still fail.
func (c *call) runAfterSuccess(failure *Error) {
	callback := c.afterSuccess.take()
	if callback == nil || failure != nil {
		return
	}
	if c.outer != nil && c.outer.afterSuccess.set(callback) {
		return
	}
	callback()
}
