// Package cluster tests server tools as they run in production: several processes
// behind a proxy, on a real database. It is a module of its own, so that webmcp-go
// depends on no database driver. Run it with "make test-cluster".
package cluster
