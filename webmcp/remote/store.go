//go:build !js

package remote

import (
	"context"
	"time"
)

// A Store holds the records by which a [Handler] runs each call at most once. All
// instances of a site share one, and it must keep its data across restarts. Package
// sqlstore implements it on PostgreSQL and SQLite.
//
// Keys are short ASCII strings. Values are opaque and never empty; they hold results and
// Set-Cookie headers. An expired value counts as absent. Methods are called concurrently,
// and a read must see every write that has returned, so do not read from a replica.
type Store interface {
	// Add stores value if key has none, atomically, and reports whether it did.
	Add(ctx context.Context, key string, value []byte, ttl time.Duration) (added bool, err error)
	// Get returns the value of key, or nil if it has none.
	Get(ctx context.Context, key string) (value []byte, err error)
	// Set stores value, whether or not key has one.
	Set(ctx context.Context, key string, value []byte, ttl time.Duration) error
	// Delete removes the value of key, if it has one.
	Delete(ctx context.Context, key string) error
}
