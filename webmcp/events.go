package webmcp

import (
	"context"
	"sync/atomic"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// An EventKind says what happened. Its value is the event's name in the browser.
type EventKind string

// The kinds of [Event].
const (
	// ToolChange means that the list of tools has changed.
	ToolChange EventKind = "toolchange"
	// ToolActivated means that a call to one of this page's tools has started.
	// Only hosts with document.modelContext fire it.
	ToolActivated EventKind = "toolactivated"
	// ToolCancel means that the caller of one of this page's tools has canceled
	// the call. Only hosts with document.modelContext fire it.
	ToolCancel EventKind = "toolcancel"
)

// An Event is something that happened to the page's tools.
type Event struct {
	// Kind is what happened.
	Kind EventKind
	// Tool is the tool's name. It is empty for [ToolChange].
	Tool string
}

// Watch calls fn for each event until ctx ends. It returns once it is listening.
// Changes in frames of other origins are reported once [GetTools] has named those origins.
//
// Events come one at a time and in order, on another goroutine, so fn may block
// and may call this package. Changes that queue up behind it come as one.
func Watch(ctx context.Context, fn func(Event)) error {
	h, err := findHost(ctx)
	if err != nil {
		return err
	}
	var isChangeQueued atomic.Bool
	previousDone := make(chan struct{})
	close(previousDone)
	// The host calls this from one goroutine at a time. Each event gets a goroutine of
	// its own, so that neither a panic nor Goexit in fn stops the later events.
	return fromHost(h.Listen(ctx, func(kind, tool string) {
		if EventKind(kind) == ToolChange && isChangeQueued.Swap(true) {
			return
		}
		turn, done := previousDone, make(chan struct{})
		previousDone = done
		go func() {
			defer close(done)
			defer logWatchPanic()
			<-turn
			if EventKind(kind) == ToolChange {
				isChangeQueued.Store(false)
			}
			if ctx.Err() == nil {
				fn(Event{Kind: EventKind(kind), Tool: tool})
			}
		}()
	}))
}

func logWatchPanic() {
	if p := recover(); p != nil {
		host.Log("webmcp: panic in a Watch callback: " + diagnostic.Panic(p))
	}
}

// WaitForTool returns the named tool as soon as [GetTools] lists it, or an
// error that wraps that of ctx. If several frames have one, it returns the first.
func WaitForTool(ctx context.Context, name string, fromOrigins ...string) (RegisteredTool, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	changed := make(chan struct{}, 1)
	err := Watch(ctx, func(e Event) {
		if e.Kind == ToolChange && len(changed) == 0 {
			changed <- struct{}{}
		}
	})
	if err != nil {
		return RegisteredTool{}, err
	}
	for {
		tools, err := GetTools(ctx, fromOrigins...)
		if err != nil && ctx.Err() == nil {
			return RegisteredTool{}, err
		}
		for _, tool := range tools {
			if tool.Name == name {
				return tool, nil
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return RegisteredTool{}, toolError(name, diagnostic.Wrap("it was not listed in time: ", ctx.Err()))
		}
	}
}
