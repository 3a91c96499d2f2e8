package host

import (
	"context"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

func (m *modelContext) Listen(ctx context.Context, fn func(eventType, tool string)) error {
	if !m.hasEvents {
		return m.pollList(ctx, fn)
	}
	for eventType, target := range map[string]js.Value{"toolchange": m.object, "toolactivated": m.callEvents, "toolcancel": m.callEvents} {
		stop := jsbridge.Listen(target, eventType, func(event js.Value) { fn(eventType, jsbridge.Text(get(event, "toolName"))) })
		context.AfterFunc(ctx, stop)
	}
	return nil
}

func (m *modelContext) pollList(ctx context.Context, fn func(eventType, tool string)) error {
	previous, err := m.takeSnapshot(ctx)
	if err != nil {
		return err
	}
	go pollUntilDone(ctx, func() {
		if snapshot, err := m.takeSnapshot(ctx); err == nil && snapshot != previous {
			previous = snapshot
			fn("toolchange", "")
		}
	})
	return nil
}

// takeSnapshot returns a text that changes when the list does.
func (m *modelContext) takeSnapshot(ctx context.Context) (string, error) {
	tools, err := m.Tools(ctx, nil)
	var snapshot []byte
	for i := range tools {
		snapshot = append(snapshot, tools[i].fingerprint()...)
	}
	return string(snapshot), err
}
