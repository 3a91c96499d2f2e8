package host

import (
	"context"
	"slices"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

// pollsPerShadowSearch keeps the costly search of shadow trees to one in five seconds.
const pollsPerShadowSearch = 20

// Listen reports changes in same-origin frames, and in those of the origins that Tools
// has been given. No event announces a new frame, so it polls the frame tree.
func (t *toolSources) Listen(ctx context.Context, fn func(eventType, tool string)) error {
	listeners := map[*toolSource]func(){} // the values remove the listeners
	pollCount := 0
	update := func(notify func()) {
		observers := t.observeAllOrigins(listFrames(pollCount%pollsPerShadowSearch == 0))
		pollCount++
		for observer, stop := range listeners {
			if !slices.Contains(observers, observer) {
				stop()
				delete(listeners, observer)
				notify()
			}
		}
		for _, observer := range observers {
			if listeners[observer] != nil {
				continue
			}
			listeners[observer] = jsbridge.Listen(observer.object, "change", func(js.Value) { fn("toolchange", "") })
			if observer.hasTools() {
				notify()
			}
		}
	}
	if thrown := jsbridge.Try(func() { update(func() {}) }); thrown != nil {
		return thrown
	}
	go func() {
		pollUntilDone(ctx, func() {
			_ = jsbridge.Try(func() { update(func() { fn("toolchange", "") }) })
		})
		for _, stop := range listeners {
			stop()
		}
	}()
	return nil
}

// observeAllOrigins observes frames for no origins, and for each list that Tools was given. It returns all observers.
func (t *toolSources) observeAllOrigins(frames []js.Value) []*toolSource {
	t.mu.Lock()
	originLists := append([][]string{nil}, t.originLists...)
	t.mu.Unlock()
	for _, origins := range originLists {
		t.observeFrames(frames, origins)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.observers)
}
