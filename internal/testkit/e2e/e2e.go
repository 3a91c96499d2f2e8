//go:build e2e && !js

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/internal/testkit/devtools"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

// StrictPolicy is the Content-Security-Policy that the docs promise to work under.
const StrictPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'; trusted-types 'none'"

var chrome *browser.Tab

// Main runs a package's tests with one browser, on the current host. The host matrix
// runs only the tests whose names start with "TestEachHost_".
func Main(m *testing.M) {
	var err error
	chrome, err = devtools.Launch(context.Background(), browser.Options{NoWebMCP: hosttest.Current().Polyfill != ""})
	if err != nil {
		fmt.Println("FAIL:", err)
		os.Exit(1)
	}
	status := m.Run()
	chrome.Close()
	os.Exit(status)
}

var sites sync.Map

// Build returns the site of a main package in dev mode. It is built once.
func Build(t *testing.T, dir string) *build.Site {
	t.Helper()
	once, _ := sites.LoadOrStore(dir, sync.OnceValues(func() (*build.Site, error) {
		pkg, err := build.Locate(context.Background(), dir)
		if err != nil {
			return nil, err
		}
		return pkg.Site(context.Background(), build.Options{Mode: build.Dev})
	}))
	site, err := once.(func() (*build.Site, error))()
	require.NoError(t, err)
	return site
}

// Files returns a site's files, for a test to change and serve.
func Files(site *build.Site) fstest.MapFS {
	files := fstest.MapFS{}
	for _, f := range site.Files {
		files[f.Name] = &fstest.MapFile{Data: f.Content}
	}
	return files
}

// Serve serves on loopback for one test, and returns the origin.
func Serve(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// A Page is a tab whose methods fail the test.
type Page struct {
	*browser.Tab
	t *testing.T

	mu      sync.Mutex
	console []string
	// MayThrow allows uncaught exceptions, which otherwise fail the test.
	MayThrow bool
}

// NewPage opens a tab on the current host, with storage of its own.
func NewPage(t *testing.T) *Page {
	t.Helper()
	script, err := hosttest.Current().Script()
	require.NoError(t, err)
	p := In(t, chrome)
	require.NoError(t, p.Inject(script))
	return p
}

// In opens a tab in the given browser. Pages get [hosttest.Helpers].
func In(t *testing.T, chrome *browser.Tab) *Page {
	t.Helper()
	tab, err := devtools.NewTab(chrome)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(tab, time.Minute)
	p := &Page{Tab: &browser.Tab{Context: ctx, Close: tab.Close}, t: t}
	p.OnConsole(func(level, text string) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.console = append(p.console, level+": "+text)
	})
	t.Cleanup(func() {
		if !p.MayThrow {
			assert.NotContains(t, p.Console(), "uncaught: ")
		}
		assert.NotContains(t, p.Console(), "released function")
		if t.Failed() {
			t.Log("console:\n" + p.Console())
		}
		cancel()
		tab.Close()
	})
	require.NoError(t, p.Inject(hosttest.Helpers))
	return p
}

// Console returns all that the page has logged.
func (p *Page) Console() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.console, "\n")
}

// Do runs chromedp's actions.
func (p *Page) Do(actions ...chromedp.Action) *Page {
	p.t.Helper()
	require.NoError(p.t, chromedp.Run(p, actions...))
	return p
}

// Open loads a page.
func (p *Page) Open(url string) *Page {
	p.t.Helper()
	return p.Do(chromedp.Navigate(url))
}

// Click clicks an element with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Do(chromedp.Click(selector, chromedp.ByQuery))
}

// JS awaits an expression, and returns its value as text: a string as it is, and
// anything else as JSON. Each %s stands for an argument.
func (p *Page) JS(expression string, args ...any) string {
	p.t.Helper()
	const asText = `(value) => typeof value === "string" ? value : JSON.stringify(value) ?? ""`
	var text string
	require.NoError(p.t, p.Eval(&text, `(async () => (`+expression+`))().then(`+asText+`)`, args...), expression)
	return text
}

// Until waits for an expression to be true.
func (p *Page) Until(expression string, args ...any) {
	p.t.Helper()
	p.JS(`until(async () => `+expression+`)`, args...)
}

// Failure returns the code and the text of a failed call's result.
func Failure(t *testing.T, result string) (code, text string) {
	t.Helper()
	var failure struct {
		IsError bool
		Code    string
		Content []struct{ Text string }
	}
	require.NoError(t, json.Unmarshal([]byte(result), &failure), result)
	require.True(t, failure.IsError, result)
	return failure.Code, failure.Content[0].Text
}
