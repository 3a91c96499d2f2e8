package ui

import "sync"

// A queue runs the user's actions, in order. Saving waits for the browser, so
// it cannot be done in an event's callback.
type queue struct {
	mu   sync.Mutex
	last chan struct{} // closed once the latest action has finished
}

func newQueue() *queue {
	q := &queue{last: make(chan struct{})}
	close(q.last)
	return q
}

// enqueue does not block. The channel is closed once the action has run.
func (q *queue) enqueue(action func()) <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	previous, done := q.last, make(chan struct{})
	q.last = done
	go func() {
		<-previous
		action()
		close(done)
	}()
	return done
}
