package webmcp

import (
	"context"
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/callid"
)

// CallID returns the random ID of the call that ctx belongs to, or "" if there is none.
//
// It is an idempotency key. Under package remote, every request of one call has
// the same ID: those that a browser or a proxy sends again, and the rounds of
// [Confirm]. That also holds over MCP. Give it to a payment provider, for example.
// The visitor's page chooses it, so combine it with the user's ID.
// A call that the agent makes again has a new ID.
func CallID(ctx context.Context) string {
	c := callOf(ctx)
	if c == nil {
		return ""
	}
	return c.resolveID(ctx)
}

func (c *call) resolveID(ctx context.Context) string {
	if c.outer != nil { // as stable as the outer call's, and yet its own
		return c.outer.resolveID(ctx) + "." + strconv.Itoa(int(c.index))
	}
	if chosen := caller.From(ctx).CallID; chosen != "" {
		return chosen
	}
	c.id.CompareAndSwap(nil, new(callid.New()))
	return *c.id.Load()
}
