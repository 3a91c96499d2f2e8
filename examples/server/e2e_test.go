//go:build e2e && !js

package main

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
)

func TestMain(m *testing.M) { e2e.Main(m) }

const (
	publicTools = "open_product,search_products"
	orderTools  = "cancel_order,list_orders," + publicTools
)

// newRoundRobin alternates between two instances of the site, separately for calls and other requests.
func newRoundRobin(t *testing.T, s *store) http.Handler {
	instances := []http.Handler{newTestSite(t, s), newTestSite(t, s)}
	var calls, others atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		count := &others
		if r.Method == "POST" {
			count = &calls
		}
		instances[count.Add(1)%2].ServeHTTP(w, r)
	})
}

// waitForPage waits for the page with that heading, and for its tools.
func waitForPage(t *testing.T, p *e2e.Page, heading, tools string) dialogsuite.Person {
	t.Helper()
	p.Do(chromedp.WaitReady(`//h1[text()="` + heading + `"]`))
	p.Until(`(await names()).join() === %s`, tools)
	return dialogsuite.At(t, p)
}

func TestAgentBuysAndCancelsWithApproval(t *testing.T) {
	t.Parallel()
	s := newStore()
	p := e2e.NewPage(t).Open(e2e.Serve(t, newRoundRobin(t, s)) + "/sign-in")
	waitForPage(t, p, "Sign in", publicTools)
	p.Do(chromedp.SendKeys("input", "ada"+kb.Enter, chromedp.ByQuery))

	waitForPage(t, p, "Products", publicTools)
	assert.JSONEq(t, `{"result":[{"id":"cap","name":"Wool cap","dollars":22}]}`, p.JS(`run("search_products", '{"query":"cap"}')`))
	assert.Contains(t, p.JS(`run("open_product", '{"product":"cap"}')`), "Wool cap")

	person := waitForPage(t, p, "Wool cap", "buy_product,"+publicTools)
	p.JS(`void run("buy_product", '{"product":"cap"}').then((result) => sessionStorage.bought = result)`)
	p.Until(`$("-title")?.textContent === "Pay $22?"`)
	s.mu.Lock()
	s.products[1].Dollars = 25
	s.mu.Unlock()
	person.ClickOn("-approve", dialogsuite.Late, 1)
	p.Until(`$("-title")?.textContent === "Pay $25?"`)
	assert.Empty(t, s.listOrders("ada"))
	person.ClickOn("-approve", dialogsuite.Late, 1)

	person = waitForPage(t, p, "Orders", orderTools)
	assert.JSONEq(t, `{"number":1,"product":"Wool cap","dollars":25,"canceled":false}`, p.JS(`sessionStorage.bought`))
	cancel := func(button string) string {
		p.JS(`void (globalThis.outcome = run("cancel_order", '{"order":1}'))`)
		p.Until(`$()`)
		person.ClickOn(button, dialogsuite.Late, 1)
		return p.JS(`outcome`)
	}
	code, _ := e2e.Failure(t, cancel("-decline"))
	assert.Equal(t, "declined", code)
	assert.False(t, s.listOrders("ada")[0].Canceled)
	assert.Contains(t, cancel("-approve"), `"canceled":true`)
	p.Until(`document.querySelector("main").textContent.includes("Order 1: Wool cap, $25, canceled")`)

	s.mu.Lock()
	clear(s.sessions)
	s.mu.Unlock()
	_, text := e2e.Failure(t, p.JS(`run("list_orders")`))
	assert.Contains(t, text, "may need to sign in. Nothing ran.")
	assert.Equal(t, `["open_product","search_products"]`, p.JS(`names()`))
	waitForAlert(p, "Your session has ended")
	submitSignIn(t, p, "ada")
	assert.Empty(t, p.Console())
}
