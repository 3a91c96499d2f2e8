// Package server runs tools on a server for every transport. Package remote (HTTP)
// and package mcpbridge (MCP) only decode a request into a [Call], pass it to
// [Dispatcher.Dispatch], and encode the [Response].
//
// Two invariants hold here. A call with an ID runs at most once, and only for the
// identity that approved it. A response says "not_run" only if that can be proved.
package server

import (
	"context"
	"log/slog"
	"net/http"

	"golang.org/x/sync/semaphore"

	"github.com/webmcpgo/webmcp-go/internal/server/idempotency"
	"github.com/webmcpgo/webmcp-go/internal/server/redact"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A Policy holds the settings of a remote.Handler, which documents them. Each is optional.
type Policy struct {
	Allow  func(*http.Request, webmcp.Tool) bool
	User   func(*http.Request) string
	Store  idempotency.Store
	Logger *slog.Logger
}

// A Dispatcher holds the state that the calls of all transports share.
type Dispatcher struct {
	// Origins is the cross-origin check for every HTTP request.
	Origins http.CrossOriginProtection
	// Tools come from [PrepareTools].
	Tools []*Tool

	getPolicy func() Policy
	memory    idempotency.MemoryStore
	runs      runRegistry
	budget    *semaphore.Weighted // of memoryBudgetBytes
}

// NewDispatcher returns a Dispatcher that calls getPolicy for each request.
func NewDispatcher(tools []*Tool, getPolicy func() Policy) *Dispatcher {
	return &Dispatcher{Tools: tools, getPolicy: getPolicy, budget: semaphore.NewWeighted(memoryBudgetBytes)}
}

// Allows reports whether r may list and call tool.
func (d *Dispatcher) Allows(r *http.Request, tool *Tool) bool {
	allow := d.getPolicy().Allow
	return allow == nil || allow(r, tool.Tool)
}

// LogError sends an error that the agent must not see to the policy's logger.
func (d *Dispatcher) LogError(ctx context.Context, tool string, err error) {
	redact.LogTo(d.getPolicy().Logger)(ctx, tool, err)
}

// Epoch returns the value for [Call.Epoch] that goes with a list served now. It is empty with a shared store.
func (d *Dispatcher) Epoch() string {
	if d.getPolicy().Store != nil {
		return ""
	}
	return d.memory.Epoch()
}

// A Ref lets package mcpbridge reach the Dispatcher of a remote.Handler, which embeds one.
type Ref struct{ dispatcher *Dispatcher }

// NewRef returns a Ref to d.
func NewRef(d *Dispatcher) Ref { return Ref{d} }

func (r Ref) getDispatcher() *Dispatcher { return r.dispatcher }

// Of returns the Dispatcher of a *remote.Handler.
func Of(holder interface{ getDispatcher() *Dispatcher }) *Dispatcher { return holder.getDispatcher() }
