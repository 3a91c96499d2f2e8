// Package idempotency runs a call at most once, and replays its response to a
// resend. Browsers and proxies resend a POST when its connection closes early.
//
// A run claims its key in a [Store] before it starts, and refreshes the claim while
// it lasts. A claim that is no longer refreshed belongs to a dead instance, and its
// call is never run again.
package idempotency

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// TTL is how long a record is kept. It must exceed the lifetime of an approval.
const TTL = 10 * time.Minute

const (
	heartbeatInterval = time.Second
	// heartbeatTimeout is how long a resend waits for a claim that does not change.
	heartbeatTimeout = 5 * time.Second
	maxPollInterval  = 200 * time.Millisecond
	storeTimeout     = 5 * time.Second
)

// A Store holds records. It has the contract of remote.Store.
type Store interface {
	Add(ctx context.Context, key string, value []byte, ttl time.Duration) (added bool, err error)
	Get(ctx context.Context, key string) (value []byte, err error)
	Set(ctx context.Context, key string, value []byte, ttl time.Duration) error
	Delete(ctx context.Context, key string) error
}

// A Digest identifies a request: its sender, its tool and its arguments.
type Digest [16]byte

// A record is encoded as a status byte, the request's Digest, and a payload: a
// heartbeat while it is running, and then the response. Records outlive a deploy,
// so a new encoding needs new status values.
const (
	statusRunning  = 'r'
	statusFinished = 'f'
	headerSize     = 1 + len(Digest{})
)

func encodeRecord(status byte, request Digest, payload []byte) []byte {
	record := make([]byte, 0, headerSize+len(payload))
	return append(append(append(record, status), request[:]...), payload...)
}

// ErrNoResponse means that the key has been claimed, and that no response can be
// replayed: another request claimed it, its instance died, or the response was evicted.
var ErrNoResponse = errors.New("the response of the first run is not available")

// A Call is one call's record in a Store.
type Call struct {
	Store Store
	Key   string
	// LogError receives the errors of the Store that come after the run has started.
	LogError func(error)
}

// withTimeout returns the context for one operation of a Store. It ignores the
// cancellation of the request, which would leave the result of a write unknown.
func withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
}

// Get returns the call's record, or nil if it has none.
func (c Call) Get(ctx context.Context) ([]byte, error) {
	ctx, cancel := withTimeout(ctx)
	defer cancel()
	return c.Store.Get(ctx, c.Key)
}

// Do calls run and records the response that it returns, or releases the key if that
// is nil. If the key is already claimed, Do returns the result of [Call.Await] instead.
// An error means that run was not called.
func (c Call) Do(ctx context.Context, request Digest, run func() []byte) (replay []byte, err error) {
	for {
		addCtx, cancel := withTimeout(ctx)
		added, err := c.Store.Add(addCtx, c.Key, encodeRecord(statusRunning, request, nil), TTL)
		cancel()
		if err != nil {
			return nil, err
		}
		if added {
			c.finish(ctx, request, c.runWithHeartbeat(ctx, request, run))
			return nil, nil
		}
		if replay, err := c.Await(ctx, request); replay != nil || err != nil {
			return replay, err
		}
	}
}

// Await waits for the run that claimed the key, and returns its response if it ran
// for an equal request. It returns nil if the key is not claimed, or is released.
func (c Call) Await(ctx context.Context, request Digest) ([]byte, error) {
	var previous []byte
	var changedAt time.Time
	for interval := time.Millisecond; ; interval = min(2*interval, maxPollInterval) {
		record, err := c.Get(ctx)
		switch {
		case err != nil || record == nil:
			return nil, err
		case len(record) < headerSize || Digest(record[1:headerSize]) != request:
			return nil, ErrNoResponse
		case record[0] == statusFinished && len(record) > headerSize:
			return record[headerSize:], nil
		case record[0] != statusRunning:
			return nil, ErrNoResponse
		case !bytes.Equal(record, previous):
			previous, changedAt = record, time.Now()
		case time.Since(changedAt) > heartbeatTimeout:
			return nil, ErrNoResponse
		}
		select {
		case <-time.After(interval):
		case <-ctx.Done():
			return nil, ErrNoResponse
		}
	}
}

// runWithHeartbeat calls run. No heartbeat is written after it returns or panics.
func (c Call) runWithHeartbeat(ctx context.Context, request Digest, run func() []byte) []byte {
	var mu sync.Mutex
	var timer *time.Timer
	mu.Lock()
	timer = time.AfterFunc(heartbeatInterval, func() {
		mu.Lock()
		defer mu.Unlock()
		if timer != nil {
			c.set(ctx, encodeRecord(statusRunning, request, fmt.Append(nil, time.Now().UnixNano())))
			timer.Reset(heartbeatInterval)
		}
	})
	mu.Unlock()
	defer func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}()
	return run()
}

// finish records response, or deletes the claim if response is nil. If the Store
// fails, the claim stays, and a resend gets ErrNoResponse.
func (c Call) finish(ctx context.Context, request Digest, response []byte) {
	if len(response) > MaxResponseBytes {
		response = []byte{} // the record alone prevents a second run
	}
	if response != nil {
		c.set(ctx, encodeRecord(statusFinished, request, response))
		return
	}
	ctx, cancel := withTimeout(ctx)
	defer cancel()
	if err := c.Store.Delete(ctx, c.Key); err != nil {
		c.LogError(err)
	}
}

func (c Call) set(ctx context.Context, record []byte) {
	ctx, cancel := withTimeout(ctx)
	defer cancel()
	if err := c.Store.Set(ctx, c.Key, record, TTL); err != nil {
		c.LogError(err)
	}
}
