package webmcp

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
)

// progressInterval is the minimum time between two reports of one call.
const progressInterval = 100 * time.Millisecond

// ReportProgress tells the caller of a tool that done of total units of work are
// finished. Pass 0 for a total that is unknown. The message is optional.
//
// Reports reach onProgress in the page, and an MCP client that asked for progress.
// It is cheap to call in a loop: at most ten reports a second are sent, the latest
// each time, and the report that reaches total is sent at once. It does nothing
// if nobody listens, if the call has ended, or if a number is not finite.
func ReportProgress(ctx context.Context, done, total float64, message string) {
	c := callOf(ctx)
	send := findProgressReceiver(ctx)
	if c == nil || send == nil || math.IsNaN(done+total) || math.IsInf(done+total, 0) {
		return
	}
	for c.outer != nil { // nested calls share the rate limit
		c = c.outer
	}
	c.progress.report(send, caller.Progress{Done: done, Total: total, Message: message})
}

// A progressThrottle limits the rate of one call's progress reports.
type progressThrottle struct {
	mu        sync.Mutex
	sentAt    time.Time
	pending   *caller.Progress // the latest report that was delayed; a timer is set for it
	completed bool             // a report has reached its total
	closed    bool
}

func (t *progressThrottle) report(send func(caller.Progress), progress caller.Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delay := progressInterval - time.Since(t.sentAt)
	completes := !t.completed && progress.Total > 0 && progress.Done >= progress.Total
	switch {
	case t.closed:
	case delay <= 0 || completes:
		t.completed = t.completed || completes
		t.sentAt, t.pending = time.Now(), nil
		send(progress)
	case t.pending != nil:
		*t.pending = progress
	default:
		pending := new(progress)
		t.pending = pending
		time.AfterFunc(delay, func() { t.flush(send, pending) })
	}
}

// flush sends pending, unless a later report has been sent.
func (t *progressThrottle) flush(send func(caller.Progress), pending *caller.Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pending == pending && !t.closed {
		t.sentAt, t.pending = time.Now(), nil
		send(*pending)
	}
}

// close ensures that no report follows the call's result.
func (t *progressThrottle) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
}
