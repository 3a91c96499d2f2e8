// Package sqlstore implements remote.Store on PostgreSQL and SQLite, so that all
// instances of a site run each call at most once. It imports no driver.
//
//	handler.Store, err = sqlstore.New(ctx, db)
//
// It uses two tables, webmcp_calls and webmcp_schema, which it creates. The clocks of
// the instances must agree to within a minute.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

// schemaVersion is the version of the tables. A release rejects tables of a later version.
const schemaVersion = 1

// The statements are valid in both databases. SQLite stores a blob in a BYTEA column unchanged.
var schemaStatements = []string{
	`CREATE TABLE IF NOT EXISTS webmcp_calls (call_key TEXT PRIMARY KEY, record BYTEA NOT NULL, expires_at BIGINT NOT NULL)`,
	`CREATE INDEX IF NOT EXISTS webmcp_calls_expires_at ON webmcp_calls (expires_at)`,
	`CREATE TABLE IF NOT EXISTS webmcp_schema (version INTEGER PRIMARY KEY)`,
	fmt.Sprintf(`INSERT INTO webmcp_schema (version) VALUES (%d) ON CONFLICT DO NOTHING`, schemaVersion),
}

const upsertStatement = `INSERT INTO webmcp_calls (call_key, record, expires_at) VALUES ($1, $2, $3)
	ON CONFLICT (call_key) DO UPDATE SET record = excluded.record, expires_at = excluded.expires_at`

const (
	// retryTimeout is how long a failing statement is repeated.
	retryTimeout  = 2 * time.Second
	sweepInterval = time.Minute
)

// A Store keeps the records of calls in a database. It is safe for concurrent use.
type Store struct {
	db *sql.DB

	mu          sync.Mutex
	lastSweepAt time.Time // of the sweeps that are scheduled
}

// New returns a Store on db. It creates the tables if they are missing, and otherwise needs
// no privilege to change the schema. Instances may call it concurrently. The caller still owns db.
func New(ctx context.Context, db *sql.DB) (*Store, error) {
	var version int
	err := retry(ctx, func() (err error) {
		version, err = migrate(ctx, db)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("sqlstore: creating the tables: %w", err)
	}
	if version > schemaVersion {
		return nil, fmt.Errorf("sqlstore: the tables have version %d, and this release supports %d; upgrade webmcp-go", version, schemaVersion)
	}
	s := &Store{db: db}
	s.sweep()
	return s, nil
}

// migrate returns the version of the tables, after creating them if they have none.
func migrate(ctx context.Context, db *sql.DB) (version int, err error) {
	if db.QueryRowContext(ctx, `SELECT MAX(version) FROM webmcp_schema`).Scan(&version) == nil {
		return version, nil
	}
	for _, statement := range schemaStatements {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return 0, err
		}
	}
	return schemaVersion, nil
}

// Add implements remote.Store.
func (s *Store) Add(ctx context.Context, key string, value []byte, ttl time.Duration) (added bool, err error) {
	const statement = upsertStatement + ` WHERE webmcp_calls.expires_at <= $4`
	expiry := time.Now().Add(ttl)
	defer s.scheduleSweep(ttl)
	rowCount, err := s.execute(ctx, statement, key, value, expiry.UnixMilli(), time.Now().UnixMilli())
	return rowCount > 0, err
}

// Get implements remote.Store.
func (s *Store) Get(ctx context.Context, key string) (value []byte, err error) {
	const query = `SELECT record FROM webmcp_calls WHERE call_key = $1 AND expires_at > $2`
	err = retry(ctx, func() error {
		err := s.db.QueryRowContext(ctx, query, key, time.Now().UnixMilli()).Scan(&value)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	return value, err
}

// Set implements remote.Store.
func (s *Store) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	defer s.scheduleSweep(ttl)
	_, err := s.execute(ctx, upsertStatement, key, value, time.Now().Add(ttl).UnixMilli())
	return err
}

// Delete implements remote.Store.
func (s *Store) Delete(ctx context.Context, key string) error {
	_, err := s.execute(ctx, `DELETE FROM webmcp_calls WHERE call_key = $1`, key)
	return err
}

func (s *Store) execute(ctx context.Context, statement string, arguments ...any) (rowCount int64, err error) {
	err = retry(ctx, func() error {
		result, err := s.db.ExecContext(ctx, statement, arguments...)
		if err == nil {
			rowCount, err = result.RowsAffected()
		}
		return err
	})
	return rowCount, err
}

// retry repeats operation on any error, since database/sql has no portable way to identify
// a transient one: a locked SQLite file, a connection lost in a restart, or a concurrent CREATE.
// If a failed Add had in fact committed, its repeat reports false, and the call does not run.
func retry(ctx context.Context, operation func() error) error {
	deadline := time.Now().Add(retryTimeout)
	for delay := time.Millisecond; ; delay = min(2*delay, 50*time.Millisecond) {
		err := operation()
		if err == nil || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(delay + rand.N(delay))
	}
}

// scheduleSweep ensures that a sweep follows the expiry of a row written now. One sweep
// serves all rows of a sweepInterval. None repeats, so an idle Store needs no Close.
func (s *Store) scheduleSweep(ttl time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Until(s.lastSweepAt) < ttl {
		delay := ttl + min(ttl, sweepInterval)
		s.lastSweepAt = time.Now().Add(delay)
		time.AfterFunc(delay, s.sweep)
	}
}

// sweep deletes expired rows.
func (s *Store) sweep() {
	ctx, cancel := context.WithTimeout(context.Background(), sweepInterval)
	defer cancel()
	_, _ = s.execute(ctx, `DELETE FROM webmcp_calls WHERE expires_at <= $1`, time.Now().UnixMilli()) // expired rows are never read
}
