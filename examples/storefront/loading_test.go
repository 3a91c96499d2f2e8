//go:build e2e && !js

package main_test

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// serveIntercepted serves the shop, but first passes each request whose path ends in suffix to intercept.
func serveIntercepted(t *testing.T, suffix string, intercept func(*http.Request) (fail bool)) string {
	site := wasm_exec.Handler{FS: e2e.Files(e2e.Build(t, "."))}
	return e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, suffix) && intercept(r) {
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		site.ServeHTTP(w, r)
	}))
}

// openWithoutModule opens the shop at fragment, and holds back the module until release is called.
func openWithoutModule(t *testing.T, screen chromedp.Action, fragment string) (s *shopper, release func()) {
	held, release := context.WithCancel(t.Context())
	url := serveIntercepted(t, ".wasm", func(*http.Request) bool {
		<-held.Done()
		return false
	})
	s = newBlankShopper(t)
	s.Do(screen).JS(`void setTimeout(() => location = %s)`, url+"/"+fragment) // the load event may wait for the module
	s.Do(chromedp.WaitVisible("footer", chromedp.ByQuery))
	return s, release
}

func TestASearchBeforeTheModuleLoadsShowsItsResults(t *testing.T) {
	t.Parallel()
	s, release := openWithoutModule(t, desktop, "")
	s.Do(chromedp.SendKeys("[name=search]", "tea"+kb.Enter+"pot", chromedp.ByQuery))
	release()
	waitForText(s.Page, "h1", "Results for “tea”")
	assert.Contains(t, getText(s.Page, ".grid"), "Round Teapot")
	assert.Equal(t, "teapot", s.JS(`document.querySelector("[name=search]").value`), "later typing is kept")
}

func TestAProductLinkPaintsBeforeTheModuleLoads(t *testing.T) {
	t.Parallel()
	s, release := openWithoutModule(t, phone, "#/product/steel-bottle-ink-750ml")
	s.Until(`document.querySelector("main").innerText.includes("$37.00")`)
	s.saveScreenshot("preview")
	s.Click(".brand")
	s.Click(`[href="#/product/espresso-cup"]`)
	s.Until(`document.querySelector("main").innerText.startsWith("Espresso Cup")`)
	const snapshot = `[...document.querySelectorAll(".product :is(svg, use, h1, .price, .price + p)")].map((element) =>
		[element.textContent, element.getAttribute("class"), element.getAttribute("href"),
			element.matches("use") || [element.getBoundingClientRect().top + scrollY, element.clientHeight]])`
	before := s.JS(snapshot)

	release()
	s.Until(`document.querySelector("[name=add]")`)
	assert.Equal(t, before, s.JS(snapshot), "the preview has what Go renders")
}

func TestGoAdoptsTheFirstScreenUnchanged(t *testing.T) {
	t.Parallel()
	for name, screen := range map[string]chromedp.Action{"desktop": desktop, "phone": phone} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, release := openWithoutModule(t, screen, "")
			s.Do(chromedp.SendKeys("[name=search]", "tea", chromedp.ByQuery))
			s.JS(`void (globalThis.painted = [...document.querySelectorAll(".brand, nav a, .hero, .grid a, .grid svg, .grid use")])`)
			const snapshot = `painted.map((element) => [element.textContent.replace(/\s/g, ""), element.getAttribute("class"),
				element.getAttribute("href"), element.matches("use") || element.getBoundingClientRect()])`
			before := s.JS(snapshot)
			assert.Contains(t, before, "EverydayMug$24.00")

			release()
			waitForText(s.Page, ".toolbar", "42 products")
			assert.Equal(t, before, s.JS(snapshot), "index.html has what Go renders")
			s.Do(chromedp.KeyEvent("pot" + kb.Enter))
			waitForText(s.Page, "h1", "Results for “teapot”")
		})
	}
}

func TestFailedDownloadCanBeRetried(t *testing.T) {
	t.Parallel()
	for _, file := range []string{".wasm", "webmcp.js"} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			var restored atomic.Bool
			s := newBlankShopper(t)
			s.Open(serveIntercepted(t, file, func(*http.Request) bool { return !restored.Load() }))
			s.Until(`document.body.innerText.includes("The shop could not be loaded")`)
			assert.NotContains(t, s.JS(`document.body.innerText`), "Opening the shop")
			s.saveScreenshot("failed")

			restored.Store(true)
			s.Click("#reload")
			s.Do(chromedp.WaitVisible("[name=sort]", chromedp.ByQuery))
			assert.NotContains(t, s.JS(`document.body.innerText`), "could not be loaded")
		})
	}
}
