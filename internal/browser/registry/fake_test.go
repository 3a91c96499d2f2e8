package registry_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

var errRemoved = errors.New("removed before the answer")

// A fakeHost lists a tool as soon as it is asked, and may say so later.
type fakeHost struct {
	t *testing.T
	// slow makes it keep its answers until answer is called.
	slow bool

	mu         sync.Mutex
	entries    map[string]*fakeEntry
	foreign    map[string]bool // the names of other scripts' tools
	rejection  error           // if set, the answer to every Add
	unanswered []*fakeEntry
	logged     []string
}

type fakeEntry struct {
	host      *fakeHost
	tool      *descriptor.Descriptor
	serve     func(registry.Call)
	rejection error
	answered  chan struct{}
	removed   bool
}

type fakeCall struct {
	entry     *fakeEntry
	arguments string
	done      chan struct{}

	result string
}

func newRegistry(t *testing.T) (*registry.Registry, *fakeHost) {
	fake := &fakeHost{t: t, entries: map[string]*fakeEntry{}, foreign: map[string]bool{}}
	wrapError := func(tool string, rejection error) error { return fmt.Errorf("tool %s: %w", tool, rejection) }
	return registry.New(fake, wrapError), fake
}

func (h *fakeHost) Ready(ctx context.Context) error { return ctx.Err() }

func (h *fakeHost) IsSupported() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return !errors.Is(h.rejection, registry.ErrUnsupported)
}

func (h *fakeHost) Log(message string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.logged = append(h.logged, message)
}

func (h *fakeHost) Add(tool *descriptor.Descriptor, serve func(registry.Call)) registry.Entry {
	h.mu.Lock()
	defer h.mu.Unlock()
	e := &fakeEntry{host: h, tool: tool, serve: serve, answered: make(chan struct{})}
	switch {
	case h.entries[tool.Name] != nil:
		h.t.Errorf("%s was added while it was listed", tool.Name)
		e.rejection = registry.ErrNameTaken
	case h.foreign[tool.Name]:
		e.rejection = registry.ErrNameTaken
	case h.rejection != nil:
		e.rejection = h.rejection
	default:
		h.entries[tool.Name] = e
	}
	if h.slow {
		h.unanswered = append(h.unanswered, e)
	} else {
		close(e.answered)
	}
	return e
}

func (e *fakeEntry) Wait(ctx context.Context) error {
	select {
	case <-e.answered:
		return e.rejection
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *fakeEntry) Remove() {
	h := e.host
	h.mu.Lock()
	defer h.mu.Unlock()
	if e.removed {
		h.t.Errorf("%s was removed twice", e.tool.Name)
	}
	e.removed = true
	if h.entries[e.tool.Name] == e {
		delete(h.entries, e.tool.Name)
	}
	if i := slices.Index(h.unanswered, e); i >= 0 {
		e.rejection = errRemoved
		h.answerLocked(i)
	}
}

// answer gives one of the answers that are due, and reports whether any was.
func (h *fakeHost) answer(choice int) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.unanswered) == 0 {
		return false
	}
	h.answerLocked(choice % len(h.unanswered))
	return true
}

func (h *fakeHost) answerLocked(i int) {
	close(h.unanswered[i].answered)
	h.unanswered = slices.Delete(h.unanswered, i, i+1)
}

func (h *fakeHost) rejectAll(rejection error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.rejection = rejection
}

func (h *fakeHost) entry(name string) *fakeEntry {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.entries[name]
}

// list returns each of this program's tools as "name:description".
func (h *fakeHost) list() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var tools []string
	for name, e := range h.entries {
		tools = append(tools, name+":"+e.tool.Description)
	}
	slices.Sort(tools)
	return strings.Join(tools, " ")
}

// call starts a call, or returns nil if the name is not listed.
func (h *fakeHost) call(name, arguments string) *fakeCall {
	e := h.entry(name)
	if e == nil {
		return nil
	}
	c := &fakeCall{entry: e, arguments: arguments, done: make(chan struct{})}
	go e.serve(c)
	return c
}

func (c *fakeCall) Arguments() ([]byte, error)    { return []byte(c.arguments), nil }
func (c *fakeCall) OnCancel(func()) (stop func()) { return func() {} }

func (c *fakeCall) Settle(result []byte) {
	h := c.entry.host
	h.mu.Lock()
	defer h.mu.Unlock()
	c.result = string(result)
	close(c.done) // panics for a second result
}

func (c *fakeCall) wait() string {
	<-c.done
	return c.result
}

func (c *fakeCall) isSettled() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

var gone = string(registry.GoneResult())

// newTool returns a tool that answers with what run makes of a call's arguments.
func newTool(d descriptor.Descriptor, run func(arguments string) string) *registry.Tool {
	return &registry.Tool{
		Descriptor: &d,
		Published:  string(d.JSON()),
		Run: func(call registry.Call, _ bool) {
			arguments, _ := call.Arguments()
			call.Settle([]byte(run(string(arguments))))
		},
	}
}
