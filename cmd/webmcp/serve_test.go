//go:build e2e && !js

package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

func TestServeRebuildsOnChange(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.setenv("CHROME", "no-such-chrome")
	server, url := sh.serve("--open")
	server.waitForLine("chrome://flags")
	sh.env = nil

	sh.editFile("main.go", `"Hello, "`, `hello`)
	server.waitForLine("undefined: hello")
	sh.assertOutputContains(0, "Hello, a!", "call", url, "greet", `{"name":"a"}`)
	sh.editFile("main.go", `hello +`, `"Howdy, " +`)
	server.waitForLine("Rebuilt")
	sh.assertOutputContains(0, "Howdy, a!", "call", url, "greet", `{"name":"a"}`)
}

// waitForExpression waits for an expression to be true, however often the page reloads.
func waitForExpression(t *testing.T, p *e2e.Page, expression string) {
	t.Helper()
	waitUntil(t, func() bool {
		var isTrue bool
		return p.Eval(&isTrue, expression) == nil && isTrue
	}, expression)
}

func TestOpenPagesFollowServe(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	require.NoError(t, os.RemoveAll(sh.resolve("web")))
	backEnd := e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'")
		fmt.Fprint(w, `<!doctype html><script src="/webmcp.js"></script><body>`)
	}))
	_, url := sh.serve("--proxy", backEnd)
	p := newTab(t).Open(url)
	const notice = `document.querySelector(".webmcp-build-error:popover-open")`

	sh.editFile("main.go", `"Hello, "`, `"<b>" * 2`)
	waitForExpression(t, p, notice+`?.textContent.includes('"<b>"') === true`)
	p.Open(url)
	waitForExpression(t, p, notice+` !== null`)

	sh.editFile("main.go", `"<b>" * 2`, `"Howdy, "`)
	waitForExpression(t, p, `run("greet", '{"name":"a"}').then((result) => result.includes("Howdy, a!"))`)
	assert.Equal(t, "null", p.JS(notice))
}

func TestServeWatchesSymlinkedDirectories(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	shared := t.TempDir()
	require.NoError(t, os.Symlink(shared, sh.resolve("web/shared")))
	server, url := sh.serve()
	sh.writeFile(filepath.Join(shared, "index.html"), defineTool+`<script>tool("linked", () => 1)</script>`)
	server.waitForLine("Rebuilt")
	sh.assertOutputContains(0, "linked", "tools", url+"shared/")
}

func TestAReloadAfterASaveIsNoToolsSuccess(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.writeFile("web/index.html", defineTool+`<script src="webmcp.js"></script>
		<script>tool("wait", () => (console.log("waiting"), never()))</script>`)
	_, url := sh.serve()
	c := sh.connectMCP("--headless", url)
	c.start("wait", "")
	c.waitForLog("console: waiting")
	sh.editFile("main.go", "Hello, ", "Howdy, ")
	assert.True(t, c.finish().IsError)
	assert.Contains(t, c.mustCall("greet", `{"name":"a"}`).text(), "Howdy, a!")
}
