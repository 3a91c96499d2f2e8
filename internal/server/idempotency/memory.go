package idempotency

import (
	"bytes"
	"container/list"
	"context"
	"crypto/rand"
	"sync"
	"time"
)

// The limits of a MemoryStore. It evicts responses before records, so that a few
// large results cannot make it forget that a payment was made.
const (
	MaxRecords       = 50_000
	MaxResponseBytes = 16 << 20
)

const (
	sweepInterval = time.Minute
	// resendWindow is how long after a run an automatic resend may still arrive.
	resendWindow = time.Minute
)

// A MemoryStore is the default [Store]. Its zero value is empty and ready to use.
type MemoryStore struct {
	mu            sync.Mutex
	epoch         string
	entries       map[string]*list.Element // of *entry, in complete or truncated
	complete      list.List                // oldest first
	truncated     list.List                // entries whose response was evicted, oldest first
	responseBytes int
	evictedUntil  time.Time // when the last evicted record was written
	sweepPending  bool
}

type entry struct {
	key       string
	value     []byte
	expiresAt time.Time
}

// Epoch returns a random ID that changes when the store evicts a recent record. A
// client that was given the present epoch has lost no record to a restart or an eviction.
func (s *MemoryStore) Epoch() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.epoch == "" {
		s.epoch = rand.Text()[:12]
	}
	return s.epoch
}

var processStart = time.Now()

// CoversSince reports whether the store has lost no record that was written after start,
// to a restart or an eviction.
func (s *MemoryStore) CoversSince(start time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return start.After(processStart) && start.After(s.evictedUntil)
}

// Add implements [Store].
func (s *MemoryStore) Add(_ context.Context, key string, value []byte, ttl time.Duration) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lookup(key) != nil {
		return false, nil
	}
	s.insert(key, value, ttl)
	return true, nil
}

// Get implements [Store].
func (s *MemoryStore) Get(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lookup(key), nil
}

// Set implements [Store].
func (s *MemoryStore) Set(_ context.Context, key string, value []byte, ttl time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.insert(key, value, ttl)
	return nil
}

// Delete implements [Store].
func (s *MemoryStore) Delete(_ context.Context, key string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(key)
	return nil
}

func (s *MemoryStore) lookup(key string) []byte {
	if element := s.entries[key]; element != nil && time.Now().Before(getEntry(element).expiresAt) {
		return getEntry(element).value
	}
	return nil
}

func (s *MemoryStore) insert(key string, value []byte, ttl time.Duration) {
	if s.entries == nil {
		s.entries = map[string]*list.Element{}
	}
	s.remove(key)
	s.entries[key] = s.complete.PushBack(&entry{key, value, time.Now().Add(ttl)})
	s.responseBytes += countResponseBytes(value)
	for s.responseBytes > MaxResponseBytes {
		s.truncateOldest()
	}
	if len(s.entries) > MaxRecords {
		s.evictOldest()
	}
	s.scheduleSweep()
}

// truncateOldest evicts the response of the first entry of s.complete.
func (s *MemoryStore) truncateOldest() {
	e := getEntry(s.complete.Front())
	s.remove(e.key)
	e.value = bytes.Clone(e.value[:min(headerSize, len(e.value))])
	s.entries[e.key] = s.truncated.PushBack(e)
}

func (s *MemoryStore) evictOldest() {
	if s.truncated.Len() == 0 {
		s.truncateOldest()
	}
	oldest := getEntry(s.truncated.Front())
	s.evictedUntil = oldest.expiresAt.Add(-TTL)
	if time.Since(s.evictedUntil) < resendWindow {
		s.epoch = ""
	}
	s.remove(oldest.key)
}

func (s *MemoryStore) remove(key string) {
	if element := s.entries[key]; element != nil {
		s.responseBytes -= countResponseBytes(getEntry(element).value)
		s.complete.Remove(element) // Remove ignores an element of another list
		s.truncated.Remove(element)
		delete(s.entries, key)
	}
}

func (s *MemoryStore) scheduleSweep() {
	if !s.sweepPending && len(s.entries) > 0 {
		s.sweepPending = true
		time.AfterFunc(sweepInterval, s.sweep)
	}
}

// sweep removes expired entries, so that an idle server keeps no user's result.
func (s *MemoryStore) sweep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key := range s.entries {
		if s.lookup(key) == nil {
			s.remove(key)
		}
	}
	s.sweepPending = false
	s.scheduleSweep()
}

func getEntry(element *list.Element) *entry { return element.Value.(*entry) }

func countResponseBytes(record []byte) int { return max(len(record)-headerSize, 0) }
