package ui

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"sync"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A toolRegistry keeps the registered tools consistent with the current view.
type toolRegistry struct {
	shop    *shop.Shop
	actions *queue
	panel   *panel

	mu            sync.Mutex
	registration  *webmcp.Registration
	registeredSet string // "storefront", or at checkout the payment method
}

func newToolRegistry(s *shop.Shop, actions *queue) *toolRegistry {
	return &toolRegistry{shop: s, actions: actions, panel: newPanel()}
}

// sync registers the tools of the current view. Unlike [webmcp.MountTools], Replace waits
// for the browser, so an agent has the new list before the result of the call that navigated.
func (t *toolRegistry) sync() {
	t.mu.Lock()
	defer t.mu.Unlock()
	set := "storefront"
	if t.shop.IsAtCheckout() {
		set = string(t.shop.State().Checkout.Payment.Form().ID)
	}
	if set == t.registeredSet {
		return
	}
	err := t.register(t.listTools(set))
	if err == nil || errors.Is(err, webmcp.ErrUnsupported) { // without WebMCP, webmcpGo.callTool still reaches them
		t.registeredSet = set
	}
	t.panel.update(func() { t.panel.err = err })
}

func (t *toolRegistry) listTools(set string) []webmcp.Tool {
	if set == "storefront" {
		return t.shop.StorefrontTools()
	}
	return t.shop.CheckoutTools(shop.PaymentMethod(set))
}

func (t *toolRegistry) register(tools []webmcp.Tool) (err error) {
	tools = webmcp.Use(t.waitForUserActions, tools...)
	tools = webmcp.Use(t.panel.logCall, tools...)
	if t.registration != nil {
		return t.registration.Replace(context.Background(), tools...)
	}
	t.registration, err = webmcp.Register(context.Background(), tools...)
	if err == nil {
		go t.panel.watchTools()
	}
	return err
}

// waitForUserActions is the middleware that runs a tool after the user's queued
// actions, so that it sees the state that is on screen.
func (t *toolRegistry) waitForUserActions(ctx context.Context, req webmcp.Request, next webmcp.Next) (jsontext.Value, error) {
	select {
	case <-t.actions.enqueue(func() {}):
		return next(ctx, req)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
