//go:build !js

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	_ "modernc.org/sqlite"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/sdk"
	"github.com/webmcpgo/webmcp-go/internal/testkit/postgres"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/remote/sqlstore"
)

// server measures a tool that runs on the server, with no WebAssembly.
func (s *session) server() {
	must(catalog.Search(s.ctx, catalog.Input{Limit: 1000})) // it may then be called concurrently
	search := webmcp.Tool{Name: catalog.Name, Description: catalog.Description, Handler: webmcp.Func(catalog.Search)}
	handler := must(remote.NewHandler(search))
	s.serverVisits(handler)
	measureServerCalls(search)
}

const serverPage = `<!doctype html>
<link rel="icon" href="data:,">
<script src="/tools?script" async></script>
`

func (s *session) serverVisits(handler http.Handler) {
	at := &site{}
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(counter{w, &at.sent}, serverPage) })
	mux.HandleFunc("/tools", func(w http.ResponseWriter, r *http.Request) { handler.ServeHTTP(counter{w, &at.sent}, r) })
	at.url = httptest.NewServer(mux).URL
	s.sites["server"] = at
	titles["server"] = "webmcp-go on the server"

	names := []string{"js", "server", "handwritten"}
	f := s.visits(9, names)
	heading("First visit, tool on the server", "Download, kB", "Listed, ms", "First result, ms")
	f.rows(names...)
	f.against("hand-written", "server", "handwritten")
	f.against("JavaScript", "server", "js")
}

// An endpoint is a server, and how to ask it for a call of the search tool.
type endpoint struct {
	title   string
	request func(arguments string) *http.Request
}

// measureServerCalls measures each store with a tool that is not marked read-only, so that every call is recorded.
func measureServerCalls(search webmcp.Tool) {
	database := must(postgres.Start())
	defer func() { check(database.Stop()) }()
	directory := must(os.MkdirTemp("", "webmcp-bench"))
	defer os.RemoveAll(directory)
	sqliteSource := filepath.Join(directory, "store.db") + "?_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)"
	readOnlySearch := search
	readOnlySearch.Annotations.ReadOnlyHint = true
	endpoints := []endpoint{
		newOurEndpoint("webmcp-go, default store", search, nil),
		newSDKEndpoint("Official MCP Go SDK, stateless", true),
		newSDKEndpoint("Official MCP Go SDK, in a session", false),
		newOurEndpoint("webmcp-go, read-only tool, no store", readOnlySearch, nil),
		newOurEndpoint("webmcp-go, SQLite", search, openSQLStore("sqlite", sqliteSource, 1)),
		newOurEndpoint("webmcp-go, PostgreSQL", search, openSQLStore("pgx", database.URL, connections)),
	}
	for _, e := range endpoints {
		if rejection := send(e.request(formatArguments(0))); !bytes.Contains(rejection, []byte(`"isError":true`)) {
			log.Panicf("%s does not check its arguments: %s", e.title, rejection)
		}
	}
	f := figures{}
	for range 5 {
		for _, e := range endpoints {
			f.add(e.title, measureCallRate(e, 1), measureCallRate(e, 20), measureCallRate(e, 1000))
		}
	}
	heading("Calls a second over HTTP, products", "1", "20", "1,000")
	for _, e := range endpoints {
		row(e.title, f[e.title][0], f[e.title][1], f[e.title][2])
	}
	var ratios []any
	for i, ours := range f[endpoints[0].title] {
		best := max(f[endpoints[1].title][i].median(), f[endpoints[2].title][i].median())
		ratios = append(ratios, fmt.Sprintf("%.2fx", ours.median()/best))
	}
	row("**Default store against the SDK's better mode**", ratios...)
}

func openSQLStore(driver, source string, connectionCount int) remote.Store {
	db := must(sql.Open(driver, source))
	db.SetMaxOpenConns(connectionCount)
	db.SetMaxIdleConns(connectionCount)
	return must(sqlstore.New(context.Background(), db))
}

func formatArguments(limit int) string {
	return fmt.Sprintf(`{"query":"mug","category":"mugs","max_price":50.5,"limit":%d}`, limit)
}

// newOurEndpoint sends what the script does: an ID, which the server remembers, and the definition.
func newOurEndpoint(title string, search webmcp.Tool, store remote.Store) endpoint {
	handler := must(remote.NewHandler(search))
	handler.Store = store
	url := httptest.NewServer(handler).URL
	_, definition, _ := strings.Cut(string(send(must(http.NewRequest("GET", url+"?webmcp-list", nil)))), `"definition":"`)
	definition, _, _ = strings.Cut(definition, `"`)
	return endpoint{title, func(arguments string) *http.Request {
		return newPost(url+"?tool=search&webmcp-definition="+definition+"&webmcp-id="+rand.Text(), arguments)
	}}
}

// newSDKEndpoint responds in JSON, which is quicker than the default stream of events.
func newSDKEndpoint(title string, stateless bool) endpoint {
	server := sdk.NewServer()
	options := &mcp.StreamableHTTPOptions{Stateless: stateless, JSONResponse: true}
	url := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)).URL

	const version = "2025-11-25"
	const hello = `{"protocolVersion":"` + version + `","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`
	response, err := httpClient.Do(newPost(url, `{"jsonrpc":"2.0","id":0,"method":"initialize","params":`+hello+`}`))
	check(err)
	defer response.Body.Close()
	sessionID := response.Header.Get("Mcp-Session-Id")
	post := func(message string) *http.Request {
		r := newPost(url, message)
		r.Header.Set("Mcp-Protocol-Version", version)
		if !stateless {
			r.Header.Set("Mcp-Session-Id", sessionID)
		}
		return r
	}
	send(post(`{"jsonrpc":"2.0","method":"notifications/initialized"}`))
	var id atomic.Int64
	return endpoint{title, func(arguments string) *http.Request {
		const call = `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"search","arguments":%s}}`
		return post(fmt.Sprintf(call, id.Add(1), arguments))
	}}
}

const connections = 8

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}

func newPost(url, body string) *http.Request {
	r := must(http.NewRequest("POST", url, strings.NewReader(body)))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	return r
}

func send(r *http.Request) []byte {
	response, err := httpClient.Do(r)
	check(err)
	defer response.Body.Close()
	return must(io.ReadAll(response.Body))
}

// measureCallRate keeps every connection busy for a while, and checks that each response has its last product.
func measureCallRate(e endpoint, limit int) float64 {
	arguments, last := formatArguments(limit), fmt.Appendf(nil, `"Mug %d"`, limit-1)
	var calls atomic.Int64
	var clients sync.WaitGroup
	start := time.Now()
	for range connections {
		clients.Go(func() {
			for time.Since(start) < 300*time.Millisecond {
				if response := send(e.request(arguments)); !bytes.Contains(response, last) {
					log.Panicf("%s gave a wrong result: %.300s", e.title, response)
				}
				calls.Add(1)
			}
		})
	}
	clients.Wait()
	return float64(calls.Load()) / time.Since(start).Seconds()
}
