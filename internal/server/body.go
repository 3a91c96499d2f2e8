package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

const (
	// memoryBudgetBytes limits the bodies of all calls in progress. Decoding can take 40 times their size.
	memoryBudgetBytes = 12 << 20
	// smallBodyBytes is the size up to which a body needs no budget, so that large uploads cannot
	// block ordinary calls. It is of the order of a connection's own buffers.
	smallBodyBytes = 16 << 10
	budgetTimeout  = 2 * time.Second

	// A body must arrive within readTimeout, plus a second for each minBytesPerSecond received.
	readTimeout       = 10 * time.Second
	minBytesPerSecond = 32 << 10
)

// A BodyError is the HTTP status and the message for a body that was not read.
type BodyError struct {
	Status  int
	Message string
}

// The reasons why a body is not read.
var (
	ErrBodyTooLarge = &BodyError{http.StatusRequestEntityTooLarge, validate.Size(validate.MaxBytes + 1).Error()}
	errBusy         = &BodyError{http.StatusServiceUnavailable, "the server is busy with other large calls; try again"}
	errReadTimeout  = &BodyError{http.StatusRequestTimeout, "the request body did not arrive in time"}
	errUnreadable   = &BodyError{http.StatusBadRequest, "cannot read the request body"}
)

// Write sends e as the response.
func (e *BodyError) Write(w http.ResponseWriter) {
	if e == errBusy {
		w.Header().Set("Retry-After", "1")
	}
	http.Error(w, e.Message, e.Status)
}

// A Body reads one request's body within the size limit, the deadline and the memory budget.
type Body struct {
	w        http.ResponseWriter
	r        *http.Request
	budget   *semaphore.Weighted
	reserved atomic.Int64
	complete bool

	mu       sync.Mutex
	timer    *time.Timer // nil unless a read is in progress
	deadline time.Time
	timedOut bool
}

// OpenBody returns r's Body, which the caller must close when the call has ended.
func (d *Dispatcher) OpenBody(w http.ResponseWriter, r *http.Request) *Body {
	return &Body{w: w, r: r, budget: d.budget, complete: r.Body == http.NoBody}
}

// ReadAll returns the body.
func (b *Body) ReadAll() ([]byte, *BodyError) {
	if b.r.ContentLength > validate.MaxBytes {
		return nil, ErrBodyTooLarge
	}
	b.startTimer()
	defer b.stopTimer()
	source := http.MaxBytesReader(b.w, b.r.Body, validate.MaxBytes)
	buffer := bytes.NewBuffer(make([]byte, 0, min(max(b.r.ContentLength, 0), smallBodyBytes)+bytes.MinRead))
	_, err := buffer.ReadFrom(io.LimitReader(source, smallBodyBytes+1))
	if err == nil && buffer.Len() > smallBodyBytes {
		if !b.reserveMemory() {
			return nil, errBusy
		}
		buffer.Grow(max(int(b.r.ContentLength)-buffer.Len(), 0) + bytes.MinRead)
		for err == nil {
			_, err = io.CopyN(buffer, source, minBytesPerSecond)
			if !b.extendDeadline() {
				return nil, errReadTimeout
			}
		}
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case !b.extendDeadline():
		return nil, errReadTimeout
	case tooLarge:
		return nil, ErrBodyTooLarge
	case err != nil && !errors.Is(err, io.EOF):
		return nil, errUnreadable
	}
	b.complete = true
	return buffer.Bytes(), nil
}

// Close returns the body's memory to the budget, and discards what is still arriving: a
// browser that is uploading takes a closed connection for a network error, and drops the response.
func (b *Body) Close() {
	b.releaseMemory()
	controller := http.NewResponseController(b.w)
	for start := time.Now(); !b.complete && !b.timedOut && time.Since(start) < readTimeout; {
		if controller.SetReadDeadline(time.Now().Add(time.Second)) != nil {
			return
		}
		if _, err := io.CopyN(io.Discard, b.r.Body, minBytesPerSecond); err != nil {
			return
		}
	}
}

func (b *Body) reserveMemory() bool {
	size := b.r.ContentLength
	if size <= 0 {
		size = validate.MaxBytes
	}
	ctx, cancel := context.WithTimeout(b.r.Context(), budgetTimeout)
	defer cancel()
	if b.budget.Acquire(ctx, size) != nil {
		return false
	}
	b.reserved.Store(size)
	return true
}

func (b *Body) releaseMemory() {
	if size := b.reserved.Swap(0); size > 0 {
		b.budget.Release(size)
	}
}

// startTimer uses a timer, since a read deadline would replace the site's own, and
// since middleware may hide SetReadDeadline. The budget is released in either case.
func (b *Body) startTimer() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.deadline = time.Now().Add(readTimeout)
	b.timer = time.AfterFunc(readTimeout, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.timer != nil {
			b.timedOut = true
			b.releaseMemory()
			_ = http.NewResponseController(b.w).SetReadDeadline(time.Now())
		}
	})
}

// extendDeadline adds a second to the deadline. It reports false if the deadline has passed.
func (b *Body) extendDeadline() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.deadline = b.deadline.Add(time.Second)
	// A sender cannot save up time by starting fast.
	b.timer.Reset(min(time.Until(b.deadline), readTimeout))
	return !b.timedOut
}

func (b *Body) stopTimer() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer.Stop()
	b.timer = nil
}
