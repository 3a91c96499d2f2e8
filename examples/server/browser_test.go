//go:build e2e && !js

package main

import (
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
)

var screenshots = flag.String("screenshots", "", "a `directory` in which to save screenshots of the site")

func submitSignIn(t *testing.T, p *e2e.Page, name string) {
	t.Helper()
	waitForPage(t, p, "Sign in", publicTools)
	p.Do(chromedp.SendKeys("main input", name+kb.Enter, chromedp.ByQuery))
	waitForPage(t, p, "Products", publicTools)
}

// openOrders signs in as ada, who has one order.
func openOrders(t *testing.T, s *store, site http.Handler) dialogsuite.Person {
	t.Helper()
	s.placeOrder("ada", s.products[1], "key")
	p := e2e.NewPage(t).Open(e2e.Serve(t, site) + "/sign-in")
	submitSignIn(t, p, "ada")
	p.Click(`[href="/orders"]`)
	return waitForPage(t, p, "Orders", orderTools)
}

func waitForAlert(p *e2e.Page, text string) {
	p.Until(`document.querySelector("[role=alert]").innerText.includes(%s)`, text)
}

func TestBackAfterSignOutShowsNothingOfThePreviousUser(t *testing.T) {
	t.Parallel()
	s := newStore()
	p := openOrders(t, s, newTestSite(t, s)).Page
	p.Click(`[href="/connect"]`)
	p.Click(`[action="/connect"] button`)
	p.Do(chromedp.WaitVisible("li code", chromedp.ByQuery))
	p.Click("nav button")
	p.Click(`[href="/sign-in"]`)
	submitSignIn(t, p, "grace")

	var headings []string
	for !slices.Contains(headings, "Orders") {
		p.JS(`void (document.body.dataset.left = "", setTimeout(() => history.back()))`)
		var heading string
		require.Eventually(t, func() bool { // evaluation fails during a navigation
			const ready = `document.readyState === "complete" && document.querySelector("body:not([data-left]) h1").textContent`
			return p.Eval(&heading, ready) == nil
		}, 30*time.Second, 10*time.Millisecond, "after %v", headings)
		headings = append(headings, heading)
		assert.NotRegexp(t, `ada|Bearer|Order 1`, p.JS(`document.body.innerText`), heading)
	}
	assert.Equal(t, []string{"Sign in", "Products", "MCP clients", "Orders"}, slices.Compact(headings))
}

func TestThePageSaysWhenItCannotShowACancellation(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		status   int // of the refresh: 0 drops the connection, and 200 ends the session first
		expected string
	}{
		"server error":       {http.StatusBadGateway, "could not be updated"},
		"dropped connection": {0, "could not be updated"},
		"ended session":      {http.StatusOK, "Your session has ended"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStore()
			site := newTestSite(t, s)
			var isFailing atomic.Bool
			p := openOrders(t, s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch {
				case r.URL.Path != "/orders" || !isFailing.Load():
					site.ServeHTTP(w, r)
				case test.status == 0:
					panic(http.ErrAbortHandler)
				case test.status == http.StatusOK:
					s.endSession(readSession(r))
					site.ServeHTTP(w, r)
				default:
					w.WriteHeader(test.status)
				}
			}))
			isFailing.Store(true)
			p.JS(`void run("cancel_order", '{"order":1}')`)
			p.Until(`$()`)
			p.ClickOn("-approve", dialogsuite.Late, 1)
			waitForAlert(p.Page, test.expected)
			assert.True(t, s.listOrders("ada")[0].Canceled)
			saveScreenshot(t, p.Page, "refresh")
		})
	}
}

// saveScreenshot does nothing without the flag -screenshots.
func saveScreenshot(t *testing.T, p *e2e.Page, name string) {
	if *screenshots == "" {
		return
	}
	_, subtest, _ := strings.Cut(t.Name(), "/")
	for _, scheme := range []string{"dark", "light"} {
		var png []byte
		p.Do(emulateColorScheme(scheme), chromedp.CaptureScreenshot(&png))
		require.NoError(t, os.WriteFile(filepath.Join(*screenshots, name+"-"+subtest+"-"+scheme+".png"), png, 0o666))
	}
}

func emulateColorScheme(scheme string) chromedp.Action {
	return emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}})
}

func TestEveryPageFitsWithALongUserName(t *testing.T) {
	t.Parallel()
	for screen, viewport := range map[string]chromedp.Action{
		"desktop": chromedp.EmulateViewport(1280, 800),
		"phone":   chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch),
	} {
		t.Run(screen, func(t *testing.T) {
			t.Parallel()
			origin := e2e.Serve(t, newTestSite(t, newStore()))
			p := e2e.NewPage(t).Do(viewport).Open(origin + "/sign-in")
			width := p.JS(`innerWidth`)
			assertPage := func(name, title string) {
				t.Helper()
				p.Do(chromedp.WaitReady(`//h1[text()="` + title + `"]`))
				p.Until(`document.readyState === "complete"`)
				assert.Equal(t, title+" · Corner shop", p.JS(`document.title`))
				assert.Equal(t, "[]", p.JS(`[...document.querySelectorAll("body *")]
					.filter((element) => element.getBoundingClientRect().right > %s).map((element) => element.localName)`, json.Number(width)), name)
				assert.Equal(t, "[]", p.JS(`[...document.querySelectorAll("a, button, input")]
					.filter((element) => element.offsetWidth < 44 || element.offsetHeight < 44).map((element) => element.outerHTML)`), name)
				saveScreenshot(t, p, name)
			}
			p.Do(chromedp.SendKeys("main input", "   "+kb.Enter, chromedp.ByQuery))
			p.Do(chromedp.WaitReady(`//p[starts-with(text(), "Enter a name")]`))
			assertPage("sign-in", "Sign in")
			submitSignIn(t, p, strings.Repeat("w", 59))
			assertPage("home", "Products")
			p.Open(origin + "/products/zeppelin")
			assertPage("not-found", "Page not found")
			p.Click(`[href="/connect"]`)
			p.Click(`[action="/connect"] button`)
			p.Do(chromedp.WaitVisible("li code", chromedp.ByQuery))
			assertPage("connect", "MCP clients")
			p.Click("li button")
			p.Do(chromedp.WaitReady(`//li[text()="No tokens"]`))
			p.Open(origin + "/products/cap")
			assertPage("product", "Wool cap")

			person := waitForPage(t, p, "Wool cap", "buy_product,"+publicTools)
			p.JS(`void run("buy_product", '{"product":"cap"}')`)
			p.Until(`$()`)
			assertPage("dialog", "Wool cap")
			for scheme, background := range map[string]string{"dark": "rgb(18, 18, 18)", "light": "rgb(255, 255, 255)"} {
				assert.Equal(t, background, p.Do(emulateColorScheme(scheme)).JS(`getComputedStyle($()).backgroundColor`))
			}
			person.ClickOn("-approve", dialogsuite.Late, 1)
			assertPage("orders", "Orders")
		})
	}
}
