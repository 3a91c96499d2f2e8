//go:build e2e && !js

package e2e_test

import (
	"go/build"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// add serves a file from the disk under a name.
func (s *site) add(name string, path ...string) {
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(s.t, err)
	s.files[name] = &fstest.MapFile{Data: content}
}

// addStockRuntime serves the toolchain's wasm_exec.js, untouched, as stock.js.
func (s *site) addStockRuntime() {
	s.add("stock.js", build.Default.GOROOT, "lib/wasm/wasm_exec.js")
}

func assertGoWorks(t *testing.T, p *e2e.Page) {
	t.Helper()
	require.Equal(t, "ready", ready(p).JS(`loaderEvents[0]`))
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
	assert.Equal(t, "-1 true", p.JS(`app("system")`))
	assert.Contains(t, p.Console(), "log: from the runtime")
	assert.Contains(t, p.Console(), "log: from os.Stdout")
}

func TestThePagesGlobalsAndGosDoNotCollide(t *testing.T) {
	t.Parallel()
	const values = `[fs, process, path, Go].map((value) => value?.id ?? String(value)).join()`
	const ownCrypto = `crypto = {randomUUID: () => window.crypto.randomUUID()}` // a polyfill needs that much
	for name, c := range map[string]struct{ page, expected string }{
		"elements":  {`<button id="fs"></button><form id="process"></form><svg><path id="path"/></svg><a id="Go"></a>`, "fs,process,path,Go"},
		"var":       {`<script>var fs = 1, process = 2, path = "/cart", Go = 4</script>`, "1,2,/cart,4"},
		"empty var": {`<script>var fs = 0, process = null, path = "", Go</script>`, "0,null,,undefined"},
		"const":     {`<script>const fs = 1, process = 2, path = 3, Go = 4, ` + ownCrypto + `</script>`, "1,2,3,4"},
		"a bundler": {`<script>Object.assign(window, {fs: {id: 1}, process: {id: 2, env: {}}, path: {id: 3}, Go: 4})</script>`, "1,2,3,4"},
	} {
		t.Run(name+" before the loader", func(t *testing.T) {
			p := newSite(t, c.page+loaderTag, appTools("")...).open()
			assertGoWorks(t, p)
			assert.Equal(t, c.expected, p.JS(values))
		})
		t.Run(name+" after the loader", func(t *testing.T) {
			p := newSite(t, loaderTag+c.page, appTools("")...).open()
			assertGoWorks(t, p)
			assert.Equal(t, c.expected, p.JS(values))
		})
	}
}

func TestGoLeavesNoGlobals(t *testing.T) {
	t.Parallel()
	p := newSite(t, lazyTag, appTools("")...).open()
	p.JS(`void (globalThis.before = [...Object.keys(window), "before"])`)
	p.JS(`run("echo")`)
	assert.Equal(t, `["app","events"]`, p.JS(`Object.keys(window).filter((name) => !before.includes(name)).sort()`), "the test app's own")
}

func TestGoCodeSeesThePagesGlobals(t *testing.T) {
	t.Parallel()
	p := ready(newSite(t, `<script>var path = "/cart", fs = "full screen"</script>`+loaderTag).open())
	assert.Equal(t, `["/cart"]`, p.JS(`starts`))
	assert.Equal(t, "full screen", p.JS(`app("global", "fs")`))
}

func TestThePageKeepsItsOwnWasmExec(t *testing.T) {
	t.Parallel()
	const theirs = `<script src="stock.js"></script><script>const own = [fs, process, path, Go]</script>`
	for name, page := range map[string]string{"before": theirs + loaderTag, "after": loaderTag + theirs} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, page, appTools("")...)
			s.addStockRuntime()
			p := s.open()
			assertGoWorks(t, p)
			assert.Equal(t, "true", p.JS(`[fs, process, path, Go].every((value, i) => value === own[i])`))
		})
	}
}

func TestLoaderRunsOnTheStockRuntime(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag)
	s.addStockRuntime()
	s.runtime = "stock.js"
	s.loader("webmcp.js", appTools("")...)
	assertGoWorks(t, s.open())
}

func TestEachHost_TheLibraryWorksWithoutTheLoader(t *testing.T) {
	t.Parallel()
	built := e2e.Build(t, "app")
	for name, runtime := range map[string]string{"the stock runtime": "stock.js", "a build's runtime": built.Files[1].Name} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, `<script src="`+runtime+`"></script><script>
				const go = new Go();
				WebAssembly.instantiateStreaming(fetch("`+built.Files[0].Name+`"), go.importObject).then(({instance}) => go.run(instance));
			</script>`)
			s.addStockRuntime()
			p := s.open()
			p.Until(`JSON.stringify(await names()) === %s`, allNames)
			assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
			assert.Equal(t, "-1 true", p.JS(`app("system")`))
		})
	}
}
