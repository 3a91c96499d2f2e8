package server

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// A runRegistry decides when the context of a run that can be resent ends. A closed
// connection may be a network fault or a cancellation. So a run is canceled only when no
// request for it is connected, and either its client has asked for that or a delay has passed.
type runRegistry struct {
	mu   sync.Mutex
	runs map[runKey]*activeRun
}

type runKey struct{ user, callID string }

type activeRun struct {
	cancels         []context.CancelFunc // of each request that has joined
	requestCount    int
	connectedCount  int
	cancelRequested bool
}

// Cancel cancels the call with the given ID once its connection has closed, if it runs on this instance.
func (d *Dispatcher) Cancel(r *http.Request, callID string) {
	key := runKey{d.hashUser(r), callID}
	d.runs.mu.Lock()
	defer d.runs.mu.Unlock()
	if run := d.runs.runs[key]; run != nil {
		run.cancelRequested = true
		run.cancelIfDisconnected()
	}
}

// join registers a request, and returns a context with the values and the deadline
// of ctx for its run. The request must call leave when it has its response.
func (r *runRegistry) join(ctx context.Context, key runKey, cancelDelay time.Duration) (runCtx context.Context, leave func()) {
	runCtx, cancel := detach(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.runs == nil {
		r.runs = map[runKey]*activeRun{}
	}
	run := r.runs[key]
	if run == nil {
		run = &activeRun{}
		r.runs[key] = run
	}
	run.cancels = append(run.cancels, cancel)
	run.requestCount++
	run.connectedCount++
	stopWatching := context.AfterFunc(ctx, func() { r.disconnect(runCtx, run, cancelDelay) })
	return runCtx, func() {
		cancel()
		r.mu.Lock()
		defer r.mu.Unlock()
		if stopWatching() {
			run.connectedCount--
		}
		run.requestCount--
		if run.requestCount == 0 {
			delete(r.runs, key)
		}
	}
}

// disconnect records that a request's connection has closed.
func (r *runRegistry) disconnect(runCtx context.Context, run *activeRun, cancelDelay time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	run.connectedCount--
	if run.cancelRequested {
		run.cancelIfDisconnected()
	}
	timer := time.AfterFunc(cancelDelay, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		run.cancelIfDisconnected()
	})
	context.AfterFunc(runCtx, func() { timer.Stop() })
}

func (run *activeRun) cancelIfDisconnected() {
	if run.connectedCount == 0 {
		for _, cancel := range run.cancels {
			cancel()
		}
	}
}

// detach returns a context that has the values and the deadline of ctx, but not its cancellation.
func detach(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithDeadline(context.WithoutCancel(ctx), deadline)
	}
	return context.WithCancel(context.WithoutCancel(ctx))
}
