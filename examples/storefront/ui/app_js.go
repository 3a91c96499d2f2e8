// Package ui is the storefront's page.
package ui

import (
	"strconv"
	"sync"

	"github.com/webmcpgo/webmcp-go/examples/storefront/dom"
	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

// An app is the shop.Page of a browser.
type app struct {
	shop    *shop.Shop
	actions *queue
	tools   *toolRegistry
	render  func(...any)

	mu          sync.Mutex
	page        string // the key of the rendered page
	alert       string // an error message, which stays until the user's next action
	notice      string // a status message, which fades
	noticeCount int    // keys the notice, so that a repeated one is shown again
	form        form
}

// Start renders the shop, and returns once its tools are registered or rejected.
func Start() {
	a := &app{actions: newQueue(), render: dom.Mount(document.Call("getElementById", "shop"))}
	a.shop = shop.New(newStore(), a)
	a.tools = newToolRegistry(a.shop, a.actions)
	a.addListeners()
	a.Refresh()
}

func (a *app) Alert(message string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.alert = message
}

func (a *app) showNotice(message string) {
	a.update(func() {
		a.notice = message
		a.noticeCount++
	})
}

func (a *app) Refresh() {
	a.update(func() {})
	a.tools.sync()
}

// update runs change under the lock, and renders the page.
func (a *app) update(change func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	change()
	route, st := a.shop.Route(), a.shop.State()
	page := getPageKey(route, st)
	navigated := a.page != "" && page != a.page
	a.page = page
	if navigated {
		a.notice = ""
		a.form = form{}
	}
	focused := document.Get("activeElement")
	title, content := a.renderView(route, st)
	document.Set("title", title+" · Burrow & Kiln")
	a.render(renderHeader(route, st), e("main", attrs{"id": "main", "tabindex": -1, "data-key": page}, content), a.renderMessages())
	switch {
	case navigated && focused.Call("matches", "#panel *").Bool(): // the focus stays in the panel
		window.Call("scrollTo", 0, 0)
	case navigated:
		document.Call("getElementById", "shop").Call("scrollIntoView")
		focusMain()
	case !focused.Get("isConnected").Bool():
		focusMain()
	}
}

func focusMain() {
	document.Call("getElementById", "main").Call("focus", map[string]any{"preventScroll": true})
}

// getPageKey identifies a page. Selecting a variant or a sort order keeps the key.
func getPageKey(route shop.Route, st *shop.State) string {
	v := shop.FindVariant(route.Subject)
	switch {
	case route.View == shop.ProductView && v != nil:
		return route.View + "/" + v.Product.ID
	case route.View == shop.CartView && len(st.Lines()) == 0:
		return route.View + "/empty"
	}
	return route.View + "/" + route.Subject
}

// renderMessages floats the alert and the notice over the page, so that they move nothing under the pointer.
func (a *app) renderMessages() *node {
	alert := e("p.alert", e("span", a.alert), renderButton("button", "dismiss", "", "Dismiss"))
	notice := e("p.notice", attrs{"data-key": strconv.Itoa(a.noticeCount)}, a.notice)
	return e("div.messages",
		e("div", attrs{"role": "alert"}, dom.If(a.alert != "", alert)),
		e("div", attrs{"role": "status"}, dom.If(a.notice != "", notice)))
}
