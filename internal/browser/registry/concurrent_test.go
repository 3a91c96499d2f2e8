package registry_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
)

// Here the seeded schedules of several goroutines run at the same time, which
// is what gives the race detector something to find.
func TestConcurrentRandomSchedules(t *testing.T) {
	for seed := range uint64(10) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { runConcurrently(t, seed) })
	}
}

type stressTest struct {
	t        *testing.T
	registry *registry.Registry
	host     *fakeHost
	clock    atomic.Int64 // orders the starts of calls and the ends of tools
}

// A generation is the tools of one Replace.
type generation struct {
	tools   []*registry.Tool
	ran     atomic.Bool
	endedAt atomic.Int64
}

func runConcurrently(t *testing.T, seed uint64) {
	c := &stressTest{t: t}
	c.registry, c.host = newRegistry(t)
	c.host.slow = true
	c.host.foreign["e"] = true

	ctx, stopHost := context.WithCancel(t.Context())
	var host, users sync.WaitGroup
	host.Go(func() {
		for i := 0; ctx.Err() == nil; i++ {
			c.host.answer(i)
			runtime.Gosched()
		}
	})
	last := make([]*generation, 3)
	for i := range last {
		users.Go(func() { last[i] = c.change(rand.New(rand.NewPCG(seed, uint64(i)))) })
		users.Go(func() { c.call(rand.New(rand.NewPCG(seed, uint64(100+i)))) })
	}
	users.Wait()
	stopHost()
	host.Wait()
	for c.host.answer(0) {
		continue
	}

	var expected []string
	for _, g := range last {
		for _, tool := range g.tools {
			expected = append(expected, tool.Descriptor.Name+":"+tool.Descriptor.Description)
		}
	}
	slices.Sort(expected)
	assert.Equal(t, strings.Join(expected, " "), c.host.list())
	assert.Empty(t, c.host.logged)
}

// change registers, replaces and unregisters, and returns the tools that it leaves.
func (c *stressTest) change(random *rand.Rand) *generation {
	registration := c.registry.NewRegistration()
	live := &generation{}
	var failed []*generation
	for range 100 {
		next := c.newGeneration(random)
		ctx, cancel := context.WithCancel(context.Background())
		var interference sync.WaitGroup
		choice := random.IntN(10)
		switch choice {
		case 0:
			interference.Go(registration.Unregister)
		case 1:
			interference.Go(cancel)
		}
		err := registration.Replace(ctx, next.tools)
		interference.Wait()
		cancel()
		if err == nil {
			live.endedAt.Store(c.clock.Add(1))
			live = next
		} else {
			failed = append(failed, next)
		}
		if choice == 0 {
			live.endedAt.Store(c.clock.Add(1))
			live = &generation{}
			registration = c.registry.NewRegistration()
		}
	}
	for _, g := range failed {
		assert.False(c.t, g.ran.Load(), "a tool of a failed change ran")
	}
	return live
}

func (c *stressTest) newGeneration(random *rand.Rand) *generation {
	g := &generation{}
	for _, d := range randomDescriptors(random) {
		g.tools = append(g.tools, newTool(d, func(arguments string) string {
			g.ran.Store(true)
			startedAt, _ := strconv.ParseInt(arguments, 10, 64)
			if endedAt := g.endedAt.Load(); endedAt != 0 {
				assert.Less(c.t, startedAt, endedAt, "a new call reached a withdrawn tool")
			}
			runtime.Gosched()
			return arguments
		}))
	}
	return g
}

func (c *stressTest) call(random *rand.Rand) {
	for range 300 {
		startedAt := strconv.FormatInt(c.clock.Add(1), 10)
		call := c.host.call(names[random.IntN(len(names))], startedAt)
		if call != nil {
			assert.Contains(c.t, []string{startedAt, gone}, call.wait())
		}
		runtime.Gosched()
	}
}
