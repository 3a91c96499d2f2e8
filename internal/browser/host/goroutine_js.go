package host

import "sync/atomic"

// Growing a new goroutine's stack is a tenth of a small call's cost, so one
// goroutine that has finished a call stays for the next.
var (
	jobs             = make(chan func())
	hasIdleGoroutine atomic.Bool
)

// runOnIdleGoroutine runs job on the idle goroutine, or on a new one.
func runOnIdleGoroutine(job func()) {
	select {
	case jobs <- job:
	default:
		go runJobs(job)
	}
}

func runJobs(job func()) {
	for {
		job()
		if !hasIdleGoroutine.CompareAndSwap(false, true) {
			return // another goroutine stays
		}
		job = <-jobs
		hasIdleGoroutine.Store(false)
	}
}
