//go:build e2e && !js

package e2e_test

import (
	"net/http"
	"path"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// helloWithPage serves the hello example under /shop and the documented CSP, and tells seen of each request.
func helloWithPage(t *testing.T, page string, seen func(r *http.Request)) (url string) {
	files := e2e.Files(e2e.Build(t, "../../../examples/hello"))
	files["index.html"] = &fstest.MapFile{Data: []byte(page)}
	handler := http.StripPrefix("/shop", wasm_exec.Handler{FS: files})
	return e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen(r)
		w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'")
		// So that the HTTP cache hides no second download.
		w.Header().Set("Vary", "*")
		handler.ServeHTTP(w, r)
	})) + "/shop/"
}

func TestTheModuleIsAskedForOnceAndBeforeTheLoaderArrives(t *testing.T) {
	t.Parallel()
	var downloads atomic.Int32
	asked := make(chan struct{})
	noteAsked := sync.OnceFunc(func() { close(asked) })
	url := helloWithPage(t, `<script src="webmcp.js"></script>`, func(r *http.Request) {
		switch path.Ext(r.URL.Path) {
		case ".wasm":
			downloads.Add(1)
			noteAsked()
		case ".js":
			select {
			case <-asked:
			case <-r.Context().Done():
			}
		}
	})
	p := e2e.NewPage(t).Open(url)
	assert.Contains(t, p.JS(`run("greet", %s)`, `{"name":"a"}`), "Hello, a!")
	assert.EqualValues(t, 1, downloads.Load())
}

func TestALazyPagePreloadsNothing(t *testing.T) {
	t.Parallel()
	var downloads atomic.Int32
	url := helloWithPage(t, `<script src="webmcp.js" data-load="lazy"></script>`, func(r *http.Request) {
		if path.Ext(r.URL.Path) == ".wasm" {
			downloads.Add(1)
		}
	})
	p := e2e.NewPage(t).Open(url)
	p.Until(`(await names()).length`)
	assert.Zero(t, downloads.Load())
	assert.Contains(t, p.JS(`run("greet", %s)`, `{"name":"a"}`), "Hello, a!")
	assert.EqualValues(t, 1, downloads.Load())
}
