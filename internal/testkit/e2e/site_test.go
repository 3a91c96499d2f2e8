//go:build e2e && !js

package e2e_test

import (
	"cmp"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/app/tools"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestMain(m *testing.M) { e2e.Main(m) }

const (
	allNames  = `["ask","echo","quit","wait"]`
	loaderTag = `<script src="webmcp.js"></script>`
	lazyTag   = `<script src="webmcp.js" data-load="lazy"></script>`
	// observe records what the loader tells the page.
	observe = `globalThis.loaderEvents = [];
		globalThis.starts = [];
		for (const type of ["webmcp:ready", "webmcp:error"]) addEventListener(type, (event) => loaderEvents.push(event.detail.cause ?? "ready"))`
	// countCalls counts the calls that the host passes to any tool of the top frame.
	countCalls = `globalThis.received = 0;
		if (window === top && api()) {
			const register = api().registerTool.bind(api());
			api().registerTool = (tool, options) => {
				const execute = (...args) => {
					received++;
					return tool.execute(...args);
				};
				return register({...tool, execute}, options);
			};
		}`
	// holdTimers keeps timers of a second or more until elapse(ms) fires those that are shorter than ms.
	holdTimers = `{
		const set = setTimeout;
		const held = new Set();
		setTimeout = (fn, ms, ...args) => ms >= 1000 && new Error().stack.includes("webmcp.js") ? -held.add({fn, ms}).size : set(fn, ms, ...args);
		globalThis.elapse = (ms) => [...held].filter((timer) => timer.ms < ms && held.delete(timer)).map((timer) => timer.fn()).length;
	}`
)

// A site serves the test app. A test may change it until it opens a page, and
// after that through deploy and fail.
type site struct {
	t      *testing.T
	files  fstest.MapFS
	header http.Header
	mux    *http.ServeMux
	URL    string

	wasm, runtime string // the files' names

	deployed atomic.Pointer[site]   // if not nil, it answers in this one's place
	failing  atomic.Pointer[string] // the name of a file that gets a 503

	fetches atomic.Int32
	held    chan struct{} // if not nil, the module waits for release
	release func()
}

func appTools(prefix string) []webmcp.Tool { return tools.All(prefix, nil, nil) }

func newSite(t *testing.T, page string, early ...webmcp.Tool) *site {
	built := e2e.Build(t, "app")
	s := &site{t: t, files: e2e.Files(built), header: http.Header{}, mux: http.NewServeMux()}
	s.wasm, s.runtime = built.Files[0].Name, built.Files[1].Name
	s.page("index.html", page)
	s.loader("webmcp.js", early...)
	s.mux.Handle("/", wasm_exec.Handler{FS: s.files})
	s.URL = e2e.Serve(t, s)
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	maps.Copy(w.Header(), s.header)
	if s.header.Get("Content-Security-Policy") == e2e.StrictPolicy && isWorkerTest(s.t) {
		w.Header().Set("Content-Security-Policy", workerPolicy)
	}
	if strings.HasSuffix(r.URL.Path, ".wasm") {
		s.fetches.Add(1)
		if s.held != nil {
			select {
			case <-s.held:
			case <-r.Context().Done():
			}
		}
	}
	if name := s.failing.Load(); name != nil && r.URL.Path == "/"+*name && *name != "" {
		w.Header().Set("Cache-Control", "max-age=3600")
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	cmp.Or(s.deployed.Load(), s).mux.ServeHTTP(w, r)
}

func (s *site) page(name, body string) {
	if isWorkerTest(s.t) {
		body = loaderSource.ReplaceAllString(body, "$0 data-worker")
	}
	s.files[name] = &fstest.MapFile{Data: []byte(`<!doctype html><link rel="icon" href="data:,"><body>` + body)}
}

func (s *site) loader(name string, early ...webmcp.Tool) {
	manifest, err := webmcp.Manifest(early...)
	require.NoError(s.t, err)
	script, err := wasm_exec.Loader(s.wasm, s.runtime, manifest)
	require.NoError(s.t, err)
	s.files[name] = &fstest.MapFile{Data: script}
}

// deploy replaces the site with a later build, whose module has another name.
func (s *site) deploy(early ...webmcp.Tool) {
	next := &site{t: s.t, mux: http.NewServeMux(), wasm: "app.0123456789ab.wasm", runtime: s.runtime}
	next.files = e2e.Files(e2e.Build(s.t, "app"))
	maps.Copy(next.files, s.files)
	next.files[next.wasm] = next.files[s.wasm]
	delete(next.files, s.wasm)
	next.loader("webmcp.js", early...)
	next.mux.Handle("/", wasm_exec.Handler{FS: next.files})
	s.deployed.Store(next)
}

// fail makes a file get a 503, which a browser may cache, until it is called with another name.
func (s *site) fail(name string) { s.failing.Store(&name) }

func (s *site) hold() *site {
	s.held = make(chan struct{})
	s.release = sync.OnceFunc(func() { close(s.held) })
	return s
}

func (s *site) open(scripts ...string) *e2e.Page {
	return s.openIn(e2e.NewPage(s.t), s.URL, scripts...)
}

func (s *site) openIn(p *e2e.Page, url string, scripts ...string) *e2e.Page {
	for _, script := range append(scripts, observe, countCalls, connectWorker) {
		require.NoError(s.t, p.Inject(script))
	}
	return p.Open(url)
}

func ready(p *e2e.Page) *e2e.Page {
	p.Until(`loaderEvents.length`)
	return p
}

// start makes calls, and returns once the host has passed them to the loader.
func start(p *e2e.Page, calls string) {
	p.JS(`void (received = 0, globalThis.calls = [` + calls + `])`)
	p.Until(`received === calls.length`)
}

// idle is a site whose program registers nothing until it is asked to.
func idle(t *testing.T, page string) *site {
	return newSite(t, `<script>appOptions = {start: "none"}</script>`+loaderTag+page)
}

func assertFailure(t *testing.T, result, code, text string) {
	t.Helper()
	gotCode, gotText := e2e.Failure(t, result)
	assert.Equal(t, code, gotCode, gotText)
	assert.Contains(t, gotText, text)
}
