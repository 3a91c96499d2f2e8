//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// swappers are libraries that follow a link by replacing the page's body.
var swappers = map[string]string{
	"Turbo":  "@hotwired/turbo/dist/turbo.es2017-umd.js",
	"htmx 2": "htmx.org/dist/htmx.js",
	"htmx 4": "htmx4/dist/htmx.js",
}

// withEachSwapper runs a test on a site whose pages 0.html, 1.html... have the given tags in their bodies.
func withEachSwapper(t *testing.T, tags []string, test func(t *testing.T, s *site)) {
	for name, script := range swappers {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "", appTools("")...)
			s.add("swapper.js", "../../../.ci/node_modules", script)
			for i, tag := range tags {
				const page = `<!doctype html><html><head><link rel="icon" href="data:,">
					<meta name="htmx-config" content='{"defaultSettleDelay":0}'><script src="/swapper.js"></script></head>
					<body><a id="next" href="/%d.html" hx-boost="true">Next</a>%s</body></html>`
				s.files[fmt.Sprint(i, ".html")] = &fstest.MapFile{Data: fmt.Appendf(nil, page, i+1, tag)}
			}
			s.files["index.html"] = s.files["0.html"]
			test(t, s)
		})
	}
}

// countLoaders counts the loaders that have run, and their downloads.
const countLoaders = `globalThis.loaders = globalThis.downloads = 0;
	document.addEventListener("load", ({target}) => loaders += /webmcp|two/.test(target.src), true);
	addEventListener("webmcp:loading", () => downloads++)`

// swap follows the page's link, and waits until the next page's loader has run in the same document.
func swap(p *e2e.Page) {
	loaders := p.JS(`loaders`)
	p.JS(`document.querySelector("#next").click()`)
	p.Until(`loaders > ` + loaders)
}

func assertOneProgram(t *testing.T, p *e2e.Page) {
	t.Helper()
	assert.JSONEq(t, `{"result":"last"}`, p.JS(`run("echo", '{"text":"last"}')`))
	assert.Equal(t, "[1,1]", p.JS(`[downloads, starts.length]`))
	assert.Equal(t, allNames, p.JS(`names()`))
	assert.NotContains(t, p.Console(), "webmcp:")
}

func TestSwapsStartNoSecondProgram(t *testing.T) {
	t.Parallel()
	tags := []string{loaderTag, loaderTag, `<script src="/webmcp.js?v=2"></script>`, `<script src="/webmcp-1a2b.js"></script>`}
	withEachSwapper(t, tags, func(t *testing.T, s *site) {
		s.loader("webmcp-1a2b.js", appTools("")...)
		p := ready(s.open(countLoaders))
		for range tags[1:] {
			p.JS(`run("echo")`)
			swap(p)
		}
		assertOneProgram(t, p)
		assert.Equal(t, `["echo ","echo ","echo ","echo last"]`, p.JS(`events`), "the program keeps its state")
	})
}

func TestASwapWithNoManifestWhileTheModuleDownloads(t *testing.T) {
	t.Parallel()
	withEachSwapper(t, []string{loaderTag, loaderTag}, func(t *testing.T, s *site) {
		s.loader("webmcp.js")
		p := s.hold().open(countLoaders)
		swap(p)
		s.release()
		assertOneProgram(t, ready(p))
	})
}

func TestASwapFromALazyTagToAnEagerOneLoadsTheModule(t *testing.T) {
	t.Parallel()
	withEachSwapper(t, []string{lazyTag, lazyTag, loaderTag}, func(t *testing.T, s *site) {
		p := s.open(countLoaders)
		swap(p)
		assert.Equal(t, "0", p.JS(`downloads`))
		swap(p)
		assertOneProgram(t, ready(p))
	})
}

// The query keeps the browser from reusing the script that it has in memory.
func TestADeployUnderATabThatSwaps(t *testing.T) {
	t.Parallel()
	t.Run("a running program stays", func(t *testing.T) {
		withEachSwapper(t, []string{loaderTag, `<script src="webmcp.js?v=2"></script>`}, func(t *testing.T, s *site) {
			p := ready(s.open(countLoaders))
			s.deploy(append(appTools(""), appTools("new_")[0])...)
			swap(p)
			assertOneProgram(t, p)
		})
	})
	t.Run("one that has not started gives way", func(t *testing.T) {
		withEachSwapper(t, []string{lazyTag, `<script src="webmcp.js?v=2" data-load="lazy"></script>`}, func(t *testing.T, s *site) {
			s.loader("webmcp.js", append(appTools(""), appTools("old_")[0])...)
			p := s.open(countLoaders)
			s.deploy(appTools("")...)
			swap(p)
			assert.Equal(t, allNames, p.JS(`names()`))
			assertOneProgram(t, p)
			assert.EqualValues(t, 1, s.fetches.Load())
		})
	})
}

func TestASwapRestartsAProgramThatHasExited(t *testing.T) {
	t.Parallel()
	withEachSwapper(t, []string{loaderTag, loaderTag, loaderTag}, func(t *testing.T, s *site) {
		p := ready(s.open(countLoaders))
		p.JS(`run("quit", '{"text":"exit"}')`)
		p.Until(`!(await names()).length`)
		swap(p)
		swap(p)
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`))
		assert.Equal(t, "[2,2]", p.JS(`[downloads, starts.length]`))
	})
}

func TestASwapBringsInAnotherBuild(t *testing.T) {
	t.Parallel()
	withEachSwapper(t, []string{loaderTag, `<script src="two.js"></script>`}, func(t *testing.T, s *site) {
		s.loader("two.js", appTools("two_")...)
		p := ready(s.open(countLoaders, `appOptions = {prefixes: ["", "two_"]}`))
		swap(p)
		assert.JSONEq(t, `{"result":"two_"}`, p.JS(`run("two_echo")`))
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`))
	})
}
