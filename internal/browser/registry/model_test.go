package registry_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

var names = []string{"a", "b", "c", "d", "e"}

// randomDescriptors returns a few tools. A name often comes with the same
// definition again, and sometimes with other hints.
func randomDescriptors(random *rand.Rand) []descriptor.Descriptor {
	var tools []descriptor.Descriptor
	for _, i := range random.Perm(len(names))[:random.IntN(4)] {
		tools = append(tools, descriptor.Descriptor{
			Name:        names[i],
			Description: fmt.Sprint("variant ", random.IntN(2)),
			Hints:       descriptor.Hints{ReadOnlyHint: random.IntN(5) == 0},
		})
	}
	return tools
}

// The schedule takes one step at a time, and lets every goroutine run until it
// blocks. So the model knows exactly what should be so after each step.
func TestARandomScheduleFollowsTheModel(t *testing.T) {
	for seed := range uint64(100) {
		synctest.Test(t, func(t *testing.T) {
			m := newModel(t, seed)
			for range 150 {
				m.step()
			}
			m.finish()
		})
	}
}

type model struct {
	t        *testing.T
	random   *rand.Rand
	registry *registry.Registry
	host     *fakeHost
	owners   []*owner
	open     []*modelCall // the calls without a result
	history  []string
	calls    sync.Map // every call, by its arguments
}

type toolSet map[string]*registry.Tool

// An owner is a Registration as it should be.
type owner struct {
	real         *registry.Registration
	live         toolSet
	change       *change
	unregistered bool
}

// A change is a Replace under way.
type change struct {
	claimed  toolSet
	taken    []string // the names that it must be rejected
	each     bool
	canceled bool
	cancel   func()
	result   chan error
}

type modelCall struct {
	*fakeCall
	name      string
	reached   atomic.Pointer[registry.Tool]
	finish    chan struct{} // lets the handler return
	checked   bool          // the tool that it reached was the right one
	mayBeGone bool
}

func newModel(t *testing.T, seed uint64) *model {
	m := &model{t: t, random: rand.New(rand.NewPCG(seed, 0))}
	m.registry, m.host = newRegistry(t)
	m.host.slow = true
	for range 3 {
		m.owners = append(m.owners, m.newOwner())
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("seed %d:\n%s", seed, strings.Join(m.history, ""))
		}
	})
	return m
}

func (m *model) newOwner() *owner { return &owner{real: m.registry.NewRegistration()} }

func (m *model) record(words ...any) { m.history = append(m.history, fmt.Sprintln(words...)) }

func (m *model) step() {
	ownerIndex := m.random.IntN(len(m.owners))
	name := names[m.random.IntN(len(names))]
	switch choice := m.random.IntN(100); {
	case choice < 22:
		m.replace(ownerIndex)
	case choice < 52:
		m.record("answer")
		m.host.answer(m.random.IntN(100))
	case choice < 56:
		m.cancel(ownerIndex)
	case choice < 60:
		m.unregister(ownerIndex)
	case choice < 75:
		m.call(name)
	case choice < 95:
		m.finishACall()
	default:
		m.toggleForeign(name)
	}
	m.check()
}

func (m *model) replace(ownerIndex int) {
	o := m.owners[ownerIndex]
	if o.change != nil {
		return
	}
	if o.unregistered {
		require.ErrorContains(m.t, o.real.Replace(context.Background(), nil), "unregistered")
		o = m.newOwner()
		m.owners[ownerIndex] = o
	}
	ctx, cancel := context.WithCancel(context.Background())
	c := &change{claimed: toolSet{}, each: m.random.IntN(6) == 0, cancel: cancel, result: make(chan error, 1)}
	var tools []*registry.Tool
	unchanged := map[string]*fakeEntry{}
	for _, d := range randomDescriptors(m.random) {
		tool := m.newTool(d)
		tools = append(tools, tool)
		other := m.ownerOf(d.Name)
		ownedByOther := other != nil && other != o
		if ownedByOther || m.host.foreign[d.Name] {
			c.taken = append(c.taken, d.Name)
		}
		if !ownedByOther {
			c.claimed[d.Name] = tool
		}
		if o.live[d.Name] != nil && o.live[d.Name].Published == tool.Published {
			unchanged[d.Name] = m.host.entry(d.Name)
		}
		m.record("replace", ownerIndex, c.each, tool.Published)
	}
	m.record("start", ownerIndex)
	apply := o.real.Replace
	if c.each {
		apply = o.real.ReplaceEach
	}
	o.change = c
	go func() { c.result <- apply(ctx, tools) }()
	synctest.Wait()
	for name, entry := range unchanged {
		require.Same(m.t, entry, m.host.entry(name), "%s has the same definition, and so stays listed", name)
	}
}

func (m *model) newTool(d descriptor.Descriptor) *registry.Tool {
	var tool *registry.Tool
	tool = newTool(d, func(arguments string) string {
		found, _ := m.calls.Load(arguments)
		call := found.(*modelCall)
		call.reached.Store(tool)
		<-call.finish
		return arguments
	})
	return tool
}

// cancel leaves a ReplaceEach alone, since any of its tools might then stay.
func (m *model) cancel(ownerIndex int) {
	c := m.owners[ownerIndex].change
	if c != nil && !c.each {
		m.record("cancel", ownerIndex)
		c.canceled = true
		c.cancel()
	}
}

func (m *model) unregister(ownerIndex int) {
	m.record("unregister", ownerIndex)
	o := m.owners[ownerIndex]
	o.real.Unregister()
	o.unregistered = true
	o.live = nil
}

func (m *model) call(name string) {
	m.record("call", name)
	arguments := fmt.Sprint("call ", len(m.history))
	call := &modelCall{name: name, finish: make(chan struct{})}
	m.calls.Store(arguments, call)
	call.fakeCall = m.host.call(name, arguments)
	if call.fakeCall != nil {
		m.open = append(m.open, call)
	}
}

func (m *model) finishACall() {
	if len(m.open) == 0 {
		return
	}
	call := m.open[m.random.IntN(len(m.open))]
	if call.checked {
		m.record("finish", call.arguments)
		close(call.finish)
	}
}

func (m *model) toggleForeign(name string) {
	if m.host.entry(name) == nil {
		m.record("foreign", name)
		m.host.foreign[name] = !m.host.foreign[name]
	}
}

func (m *model) ownerOf(name string) *owner {
	for _, o := range m.owners {
		if o.live[name] != nil || (!o.unregistered && o.claims(name) != nil) {
			return o
		}
	}
	return nil
}

func (o *owner) claims(name string) *registry.Tool {
	if o.change == nil {
		return nil
	}
	return o.change.claimed[name]
}

// toolsOf returns the tool that gets a name's calls, and the one to be listed there.
func (m *model) toolsOf(name string) (live, expected *registry.Tool) {
	o := m.ownerOf(name)
	if o == nil {
		return nil, nil
	}
	return o.live[name], cmp.Or(o.claims(name), o.live[name])
}

func (m *model) check() {
	synctest.Wait()
	for _, o := range m.owners {
		if o.change != nil {
			m.checkChange(o)
		}
	}
	m.open = slices.DeleteFunc(m.open, m.checkCall)
	for _, name := range names {
		m.checkListing(name)
	}
	require.Empty(m.t, m.host.logged)
}

func (m *model) checkChange(o *owner) {
	c := o.change
	if len(c.result) == 0 {
		require.False(m.t, c.canceled, "a canceled change returns at once")
		require.NotEmpty(m.t, m.host.unanswered, "a change waits only for the host")
		return
	}
	err := <-c.result
	c.cancel()
	o.change = nil
	switch {
	case o.unregistered:
		require.Error(m.t, err)
		return
	case c.canceled:
		require.ErrorIs(m.t, err, context.Canceled)
		return
	case c.taken == nil:
		require.NoError(m.t, err)
	default:
		require.ErrorIs(m.t, err, registry.ErrNameTaken)
		if !c.each {
			return
		}
	}
	for _, name := range c.taken {
		require.ErrorContains(m.t, err, "tool "+name)
		delete(c.claimed, name)
	}
	o.live = c.claimed
}

func (m *model) checkCall(call *modelCall) (over bool) {
	live, expected := m.toolsOf(call.name)
	agreed := call.entry.tool.Hints
	if expected == nil || expected.Descriptor.Hints != agreed {
		call.mayBeGone = true
	}
	reached := call.reached.Load()
	if reached != nil && !call.checked {
		require.Same(m.t, live, reached, "%s reaches the tool that is in effect", call.arguments)
		require.Equal(m.t, agreed, reached.Descriptor.Hints, "%s runs on the terms that were listed", call.arguments)
		call.checked = true
	}
	switch {
	case call.isSettled() && reached != nil:
		require.Equal(m.t, call.arguments, call.result)
	case call.isSettled():
		require.Equal(m.t, gone, call.result)
		require.True(m.t, call.mayBeGone, "%s had a tool to go to", call.arguments)
	case reached == nil:
		require.True(m.t, m.isBeingDefined(call.name), "%s waits for nothing", call.arguments)
	}
	return call.isSettled()
}

func (m *model) isBeingDefined(name string) bool {
	return slices.ContainsFunc(m.owners, func(o *owner) bool {
		claimed, live := o.claims(name), o.live[name]
		return claimed != nil && (live == nil || live.Published != claimed.Published)
	})
}

func (m *model) checkListing(name string) {
	_, expected := m.toolsOf(name)
	entry := m.host.entry(name)
	if expected == nil || m.isBeingRejected(name) {
		require.Nil(m.t, entry, "%s is not listed", name)
		return
	}
	require.NotNil(m.t, entry, "%s is listed", name)
	require.Equal(m.t, expected.Published, string(entry.tool.JSON()))
}

func (m *model) isBeingRejected(name string) bool {
	o := m.ownerOf(name)
	return o.change != nil && slices.Contains(o.change.taken, name)
}

// finish ends everything. The bubble fails if a goroutine is left behind.
func (m *model) finish() {
	for ownerIndex := range m.owners {
		m.unregister(ownerIndex)
		m.check()
	}
	for len(m.open) > 0 {
		m.host.answer(0)
		m.finishACall()
		m.check()
	}
	require.Empty(m.t, m.host.list())
}
