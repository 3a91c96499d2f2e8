// Package yield lets the page run while a goroutine computes.
//
// Go has no preemption in a browser, and returns to JavaScript only when every
// goroutine is blocked. So busy code polls, and periodically a poll blocks until
// a message to the page has come back. Unlike a timer, a message is not slowed
// in a hidden tab.
package yield

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// timeSlice is how long Go runs between two yields to the event loop.
	timeSlice = 5 * time.Millisecond
	// yieldTimeout bounds the wait for the event loop, which cannot run until a js.FuncOf
	// callback returns, and that callback may be waiting for the poller.
	yieldTimeout = 20 * time.Millisecond
	// maxBackoff is the maximum number of slices that run without a yield after yields have timed out.
	maxBackoff = 32
	// Reading the clock costs several times an interpreter's step. So while
	// readings come within fastPollInterval of each other, up to maxStride polls share one.
	fastPollInterval = 200 * time.Microsecond
	maxStride        = 16
)

// A pacer shares the thread between the page and all the goroutines that poll it.
type pacer struct {
	// requestTask makes the page call onTask in a later task.
	requestTask func()
	// uncheckedPolls is how many polls may pass without reading the clock.
	uncheckedPolls atomic.Int32

	mu            sync.Mutex
	isTaskPending bool
	sliceStart    time.Time
	elapsed       time.Duration // of the slice, at the last reading
	stride        int32         // polls from that reading to the next
	pause         *pause        // nil unless goroutines are waiting
	backoff       int           // how many slices follow a yield that timed out
	slicesLeft    int           // of backoff
}

// A pause is one wait for the event loop.
type pause struct {
	done     chan struct{}
	watchdog *time.Timer
}

// poll returns at once, unless the current slice is exhausted.
func (p *pacer) poll() {
	if p.uncheckedPolls.Add(-1) >= 0 {
		return
	}
	done, isExhausted := p.checkSlice()
	switch {
	case done != nil:
		<-done
	case isExhausted:
		runtime.Gosched() // so that deadlines pass even where the page cannot run
	}
}

// checkSlice returns the end of the pause that the caller is to join, if any.
func (p *pacer) checkSlice() (done <-chan struct{}, isExhausted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.pause != nil:
		return p.pause.done, true
	case !p.isTaskPending: // the first poll since the page ran
		p.beginSlice()
		return nil, false
	case p.sliceHasTime():
		return nil, false
	case p.slicesLeft > 1:
		p.slicesLeft--
		p.beginSlice()
		return nil, true
	}
	waiting := &pause{done: make(chan struct{})}
	waiting.watchdog = time.AfterFunc(yieldTimeout, func() { p.onYieldTimeout(waiting) })
	p.pause = waiting
	return waiting.done, true
}

// sliceHasTime reads the clock, and sets the number of polls until the next reading.
func (p *pacer) sliceHasTime() bool {
	elapsed := time.Since(p.sliceStart)
	if elapsed >= timeSlice {
		return false
	}
	if elapsed-p.elapsed < fastPollInterval {
		p.stride = min(2*p.stride, maxStride)
	} else {
		p.stride = 1
	}
	p.elapsed = elapsed
	p.uncheckedPolls.Store(p.stride - 1)
	return true
}

// beginSlice requests a task in advance. If Go blocks for reasons of
// its own, the task shows that the page has run, and no pause is needed.
func (p *pacer) beginSlice() {
	p.sliceStart = time.Now()
	p.elapsed = 0
	p.stride = 1
	if !p.isTaskPending {
		p.isTaskPending = true
		p.requestTask()
	}
}

func (p *pacer) onTask() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isTaskPending = false
	p.uncheckedPolls.Store(0)
	p.backoff = 0
	p.slicesLeft = 0
	if p.pause != nil {
		p.endPause()
	}
}

func (p *pacer) onYieldTimeout(waiting *pause) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pause != waiting {
		return
	}
	p.backoff = min(max(2*p.backoff, 1), maxBackoff)
	p.slicesLeft = p.backoff
	p.endPause()
}

func (p *pacer) endPause() {
	p.pause.watchdog.Stop()
	close(p.pause.done)
	p.pause = nil
	p.beginSlice()
}
