//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/fetchcases"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// replaceBuiltIns does what Prototype.js 1.7 and MooTools 1.6 do to the globals that a fetch client might use.
const replaceBuiltIns = `void (
	Array.from = (items) => Array.prototype.slice.call(items ?? []),
	Array.prototype.entries = function () { return [...this] },
	globalThis.Request = function (options) { this.options = options }
)`

// Package fetch's own tests run the same cases under webmcptest.WithBackend.
func TestFetchCasesInABrowser(t *testing.T) {
	t.Parallel()
	site := fetchcases.NewSite(e2e.Serve(t, http.NotFoundHandler()))
	files := e2e.Files(e2e.Build(t, "../fetchcases/app"))
	files["index.html"] = &fstest.MapFile{Data: []byte(`<!doctype html><link rel="icon" href="data:,">` + loaderTag)}
	mux := http.NewServeMux()
	mux.Handle("/", site)
	mux.Handle("/{$}", wasm_exec.Handler{FS: files})
	for name := range files {
		mux.Handle("/"+name, wasm_exec.Handler{FS: files})
	}
	p := e2e.NewPage(t).Open(e2e.Serve(t, mux))
	p.Until(`globalThis.runCase`)
	p.JS(replaceBuiltIns)
	for i, c := range fetchcases.All {
		site.Requests.Store(0)
		assert.Equal(t, c.Expected, p.JS(`runCase(%s)`, i), c.Name)
		assert.Equal(t, c.IsRejected(), site.Requests.Load() == 0, c.Name)
	}
}

func TestFetchInABrowser(t *testing.T) {
	t.Parallel()
	s := idle(t, `<script>document.cookie = "user=a"</script>`)
	mirror := func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, `[%q,%q,%s]`, r.Header.Get("Cookie"), r.Header.Get("X-CSRF-Token"), body)
	}
	var reached atomic.Int32
	other := e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reached.Add(1)
		w.Header().Set("Access-Control-Allow-Origin", s.URL)
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		w.Header().Set("Access-Control-Allow-Headers", "content-type,x-csrf-token")
		mirror(w, r)
	}))
	s.mux.HandleFunc("/mirror", mirror)
	s.mux.Handle("/near", http.RedirectHandler("/mirror", http.StatusTemporaryRedirect))
	s.mux.Handle("/far", http.RedirectHandler(other, http.StatusTemporaryRedirect))
	s.mux.HandleFunc("/denied", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "secret", http.StatusForbidden) })
	answering, dropped := make(chan struct{}), make(chan struct{})
	s.mux.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.ReadAll(r.Body)
		_ = http.NewResponseController(w).Flush()
		close(answering)
		<-r.Context().Done()
		close(dropped)
	})
	p := ready(s.open())

	const (
		mirrored    = `["user=a","t",{"n":1}]`
		mayHaveRun  = ". " + envelope.MayHaveRun
		leftTheSite = "no response: the connection failed, or a redirect left the site and the person may need to sign in"
		otherOrigin = "error: POST /x: not sent: " + string(transport.ErrOtherOrigin)
	)
	for path, expected := range map[string]string{
		"/near":             mirrored,
		"mirror":            mirrored,
		"/denied?key=s":     "error: POST /denied: status 403",
		"/far":              "error: POST /far: " + leftTheSite + mayHaveRun,
		other + "/x":        otherOrigin,
		other[5:] + "/x?k=": otherOrigin,
	} {
		assert.Equal(t, expected, p.JS(`app("fetch", %s, "")`, path), path)
	}
	p.JS(`void (globalThis.slow = app("fetch", "/slow", ""))`)
	<-answering
	assert.Equal(t, "error: POST /slow: no response"+mayHaveRun, p.JS(`app("cancel").then(() => slow)`))
	<-dropped
	assert.Zero(t, reached.Load())
	assert.Equal(t, mirrored, p.JS(`app("fetch", "/x", %s)`, other))
}

// Chrome resends a POST when a reused connection closes without a response.
func TestAResentWriteHasTheSameIdempotencyKeyAndItsRealOrigin(t *testing.T) {
	t.Parallel()
	s := idle(t, `<meta name="referrer" content="no-referrer">`)
	requests := make(chan http.Header, 2)
	s.mux.HandleFunc("/order", func(w http.ResponseWriter, r *http.Request) {
		requests <- r.Header
		if len(requests) == 1 {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprint(w, "1")
	})
	require.Equal(t, "1", ready(s.open()).JS(`app("fetch", "/order", "")`))
	first, resent := <-requests, <-requests
	assert.NotEmpty(t, first.Get("Idempotency-Key"))
	assert.Equal(t, first.Get("Idempotency-Key"), resent.Get("Idempotency-Key"))
	assert.Equal(t, s.URL, first.Get("Origin"))
	assert.NotEmpty(t, first.Get("Referer"), "Chromium sends the real Origin under any policy, so this shows that the request has its own")
}
