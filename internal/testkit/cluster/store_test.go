//go:build e2e && unix

package cluster_test

import (
	"database/sql"
	"path/filepath"
	"sync"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"

	"github.com/webmcpgo/webmcp-go/internal/testkit/postgres"
	"github.com/webmcpgo/webmcp-go/internal/testkit/storetest"
	"github.com/webmcpgo/webmcp-go/webmcp/remote/sqlstore"
)

func startPostgres(t *testing.T) *postgres.Server {
	server, err := postgres.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	return server
}

func TestSQLStoreOnPostgreSQL(t *testing.T) {
	t.Parallel()
	testSQLStore(t, "pgx", startPostgres(t).URL)
}

// The connection string sets no busy timeout and no journal mode.
func TestSQLStoreOnSQLite(t *testing.T) {
	t.Parallel()
	testSQLStore(t, "sqlite", filepath.Join(t.TempDir(), "store.db"))
}

func testSQLStore(t *testing.T, driver, source string) {
	db, err := sql.Open(driver, source)
	require.NoError(t, err)
	defer db.Close()
	var instances sync.WaitGroup
	for range 4 {
		instances.Go(func() {
			_, err := sqlstore.New(t.Context(), db)
			assert.NoError(t, err, "instances start concurrently")
		})
	}
	instances.Wait()
	store, err := sqlstore.New(t.Context(), db)
	require.NoError(t, err)

	require.NoError(t, store.Set(t.Context(), "short-lived", []byte("x"), time.Millisecond))
	require.Eventually(t, func() bool {
		var rowCount int
		return db.QueryRow(`SELECT COUNT(*) FROM webmcp_calls`).Scan(&rowCount) == nil && rowCount == 0
	}, time.Minute, 10*time.Millisecond, "expired rows are deleted")

	storetest.Run(t, store)

	require.EventuallyWithT(t, func(t *assert.CollectT) { // a sweep may hold SQLite's lock
		_, err = db.Exec(`INSERT INTO webmcp_schema (version) VALUES (2)`)
		assert.NoError(t, err)
	}, time.Minute, 10*time.Millisecond)
	_, err = sqlstore.New(t.Context(), db)
	assert.ErrorContains(t, err, "the tables have version 2")
}
