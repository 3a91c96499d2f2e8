package webmcp

import (
	"context"
	"sync"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// A callContext is the context of a call from the browser. Listening to the
// caller's signal costs more than a typical call, so it begins only when
// something asks whether the context has ended.
type callContext struct {
	values  context.Context // never ends
	current *call
	files   attachment.Set

	mu         sync.Mutex
	hasEnded   bool
	cancelable context.Context // nil until asked for
	cancel     func()
}

func (c *callContext) Deadline() (time.Time, bool) { return time.Time{}, false }
func (c *callContext) Done() <-chan struct{}       { return c.startListening().Done() }
func (c *callContext) Err() error                  { return c.startListening().Err() }

// Value goes through cancelable, where package context looks for what cancels a parent.
func (c *callContext) Value(key any) any {
	if key == (callKey{}) {
		return c.current
	}
	if feature.Files && key == (caller.ContextKey{}) {
		return c.newCaller()
	}
	c.mu.Lock()
	cancelable := c.cancelable
	c.mu.Unlock()
	if cancelable != nil {
		return cancelable.Value(key)
	}
	return c.values.Value(key)
}

// newCaller returns the page's Caller. Its Confirm, Navigate and Progress stay nil, which selects
// the page script: a reference here would link them into programs that do not use them.
func (c *callContext) newCaller() *caller.Caller {
	page := caller.From(c.values)
	page.Files = &c.files
	return &page
}

func (c *callContext) startListening() context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cancelable != nil {
		return c.cancelable
	}
	cancelable, cancel := context.WithCancel(c.values)
	c.cancelable = cancelable
	if c.hasEnded {
		cancel()
		return cancelable
	}
	stop := c.current.browserCall.OnCancel(cancel)
	c.cancel = func() {
		stop()
		cancel()
	}
	return cancelable
}

func (c *callContext) end() {
	c.mu.Lock()
	c.hasEnded = true
	cancel := c.cancel
	c.mu.Unlock()
	if cancel != nil {
		cancel()
	}
}

// detachValues returns a context with the values of ctx that never ends. It drops
// the call, so that tools which register tools build no chain.
func detachValues(ctx context.Context) context.Context {
	if c, ok := ctx.(*callContext); ok {
		return c.values
	}
	return context.WithoutCancel(ctx)
}
