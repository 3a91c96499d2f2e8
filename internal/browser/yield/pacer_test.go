package yield

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In a bubble, time moves only by the sleeps that stand for work here.

func newPacer() (p *pacer, isTaskPending *atomic.Int32) {
	isTaskPending = &atomic.Int32{}
	return &pacer{requestTask: func() { isTaskPending.Add(1) }}, isTaskPending
}

// startPoll starts a poll. Its result reports whether that poll is still waiting.
func startPoll(p *pacer) (waiting func() bool) {
	var returned atomic.Bool
	go func() {
		p.poll()
		returned.Store(true)
	}()
	synctest.Wait()
	return func() bool {
		synctest.Wait()
		return !returned.Load()
	}
}

func TestEveryPollerWaitsForThePageOnceASliceIsExhausted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, isTaskPending := newPacer()
		p.poll()
		for turn := range int32(3) {
			time.Sleep(timeSlice - time.Nanosecond)
			assert.False(t, startPoll(p)())
			time.Sleep(time.Nanosecond)
			first, second := startPoll(p), startPoll(p)
			assert.True(t, first() && second())
			assert.Equal(t, turn+1, isTaskPending.Load())
			p.onTask()
			assert.False(t, first() || second())
		}
	})
}

func TestTimeInWhichThePageRanIsNotCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := newPacer()
		p.poll()
		p.onTask()
		time.Sleep(time.Hour)
		assert.False(t, startPoll(p)())
	})
}

func TestPollsThatSlowDownAreSoonNoticed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := newPacer()
		for range 1000 {
			p.poll()
		}
		time.Sleep(timeSlice)
		for polls := 1; !startPoll(p)(); polls++ {
			require.Less(t, polls, maxStride)
		}
		p.onTask()
		time.Sleep(timeSlice)
		assert.True(t, startPoll(p)(), "the next timeSlice takes nothing for granted")
		p.onTask()
	})
}

func TestWorkGoesOnWhereThePageCannotRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, isTaskPending := newPacer()
		const work = 5 * time.Second
		start := time.Now()
		var pollers sync.WaitGroup
		for range 10 {
			pollers.Go(func() {
				for range work / time.Millisecond {
					p.poll()
					time.Sleep(time.Millisecond)
				}
			})
		}
		pollers.Wait()
		assert.Less(t, time.Since(start), work*12/10, "waits in vain cost little")
		assert.EqualValues(t, 1, isTaskPending.Load(), "messages do not pile up")

		p.onTask()
		p.poll()
		time.Sleep(timeSlice)
		assert.True(t, startPoll(p)(), "once the page can run, it gets every turn again")
		p.onTask()
	})
}
