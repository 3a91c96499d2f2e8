package webmcp_test

import (
	"context"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func watch(t *testing.T) <-chan webmcp.Event {
	events := make(chan webmcp.Event, 100)
	require.NoError(t, webmcp.Watch(t.Context(), func(e webmcp.Event) { events <- e }))
	return events
}

func nextEvent(t *testing.T, events <-chan webmcp.Event, kind webmcp.EventKind) webmcp.Event {
	t.Helper()
	for {
		if e := receive(t, events); e.Kind == kind {
			return e
		}
	}
}

func TestAnEventCallbackMayListToolsPanicAndExit(t *testing.T) {
	counts := make(chan int, 100)
	require.NoError(t, webmcp.Watch(t.Context(), func(webmcp.Event) {
		tools, _ := webmcp.GetTools(t.Context())
		counts <- len(tools)
		if len(tools) == 1 {
			panic("one")
		}
		runtime.Goexit()
	}))
	until := func(n int) {
		for receive(t, counts) != n {
			continue
		}
	}
	logged := console(t)
	register(t, returning("a", ""))
	until(1)
	remove := registerForeignTool(t, "b", `execute() {}`)
	until(2)
	remove()
	until(1)
	assert.Contains(t, logged(), "panic in a Watch callback: one")
}

func TestAListInACallbackShowsAChangedDefinition(t *testing.T) {
	descriptions := make(chan string, 100)
	require.NoError(t, webmcp.Watch(t.Context(), func(webmcp.Event) {
		if tools, _ := webmcp.GetTools(t.Context()); len(tools) == 1 {
			descriptions <- tools[0].Description
		}
	}))
	for _, expected := range []string{"First.", "Second."} {
		inPage(t, `globalThis.controller?.abort();
			globalThis.controller = new AbortController();
			await registerTool({name: "a", description: a, execute() {}}, {signal: controller.signal})`, expected)
		for receive(t, descriptions) != expected {
			continue
		}
	}
	inPage(t, `controller.abort(); delete globalThis.controller`)
}

func TestWatchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	require.NoError(t, webmcp.Watch(ctx, func(e webmcp.Event) { t.Errorf("got %v", e) }))
	cancel()
	events := watch(t)
	register(t, returning("a", ""))
	assert.Equal(t, webmcp.Event{Kind: webmcp.ToolChange}, receive(t, events))
}

func TestWaitForTool(t *testing.T) {
	// wait returns once WaitForTool has had the time to list the tools without a match.
	wait := func(ctx context.Context) (result <-chan error) {
		errs := make(chan error, 1)
		go func() {
			tool, err := webmcp.WaitForTool(ctx, "late")
			if err == nil {
				assert.Equal(t, "Written in JavaScript.", tool.Description)
			}
			errs <- err
		}()
		for range 3 { // a host without events is listed twice
			assert.Empty(t, getListedNames(t))
		}
		assert.Empty(t, errs)
		return errs
	}

	ctx := newDeadline(t)
	result := wait(ctx)
	ctx.pass()
	err := receive(t, result)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.ErrorContains(t, err, "not listed in time")

	result = wait(t.Context())
	registerForeignTool(t, "late", `execute() {}`)
	assert.NoError(t, receive(t, result))
}
