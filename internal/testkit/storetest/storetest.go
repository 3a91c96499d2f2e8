//go:build !js

// Package storetest is the contract suite of remote.Store, for the memory store and for package sqlstore.
package storetest

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

// Run tests store, which may hold other keys.
func Run(t *testing.T, store remote.Store) {
	for name, test := range map[string]func(*testing.T, remote.Store, string){
		"values round-trip":                testRoundTrip,
		"one of many concurrent adds wins": testAtomicAdd,
		"an expired value is absent":       testExpiry,
		"instances run a call once":        testSharedByInstances,
	} {
		t.Run(name, func(t *testing.T) { test(t, store, rand.Text()) })
	}
}

func getValue(t *testing.T, store remote.Store, key string) []byte {
	value, err := store.Get(t.Context(), key)
	assert.NoError(t, err)
	return value
}

func addValue(t *testing.T, store remote.Store, key, value string, ttl time.Duration) bool {
	added, err := store.Add(t.Context(), key, []byte(value), ttl)
	assert.NoError(t, err)
	return added
}

func testRoundTrip(t *testing.T, store remote.Store, key string) {
	assert.Nil(t, getValue(t, store, key))
	require.NoError(t, store.Delete(t.Context(), key))
	for _, value := range [][]byte{[]byte("007"), []byte("\x00\xff'\"\\"), bytes.Repeat([]byte{1}, 1<<20)} {
		require.NoError(t, store.Set(t.Context(), key, value, time.Hour))
		assert.False(t, addValue(t, store, key, "other", time.Hour))
		assert.True(t, bytes.Equal(value, getValue(t, store, key)))
	}
	assert.Nil(t, getValue(t, store, strings.ToLower(key)), "keys are case-sensitive")
	require.NoError(t, store.Delete(t.Context(), key))
	assert.Nil(t, getValue(t, store, key))
	assert.True(t, addValue(t, store, key, "again", time.Hour))
}

func testAtomicAdd(t *testing.T, store remote.Store, key string) {
	winners := make(chan string, 16)
	var group sync.WaitGroup
	for range cap(winners) {
		group.Go(func() {
			if value := rand.Text(); addValue(t, store, key, value, time.Hour) {
				winners <- value
			}
		})
	}
	group.Wait()
	require.Len(t, winners, 1)
	assert.Equal(t, <-winners, string(getValue(t, store, key)))
}

func testExpiry(t *testing.T, store remote.Store, key string) {
	require.True(t, addValue(t, store, key, "old", 5*time.Millisecond))
	require.Eventually(t, func() bool { return getValue(t, store, key) == nil }, time.Minute, 5*time.Millisecond)
	assert.True(t, addValue(t, store, key, "new", time.Hour))
	assert.Equal(t, "new", string(getValue(t, store, key)))
}

func testSharedByInstances(t *testing.T, store remote.Store, callID string) {
	var runCount atomic.Int64
	count := webmcp.Func(func(context.Context, struct{}) (int64, error) { return runCount.Add(1), nil })
	var group sync.WaitGroup
	for range 8 {
		handler, err := remote.NewHandler(webmcp.Tool{Name: "count", Description: "Counts its runs.", Handler: count})
		require.NoError(t, err)
		handler.Store = store
		group.Go(func() {
			r := httptest.NewRequest("POST", "/?tool=count&webmcp-id="+callID, strings.NewReader("{}"))
			r.Header.Set("Content-Type", "application/json")
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, r)
			assert.Equal(t, `{"tool":"count","result":{"result":1}}`, w.Body.String())
		})
	}
	group.Wait()
	assert.EqualValues(t, 1, runCount.Load())
}
