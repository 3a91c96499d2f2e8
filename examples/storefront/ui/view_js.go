package ui

import (
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/examples/storefront/dom"
	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

type (
	node  = dom.Node
	attrs = dom.Attrs
)

var e = dom.E

func (a *app) renderView(route shop.Route, st *shop.State) (title string, content *node) {
	variant := shop.FindVariant(route.Subject)
	order := st.FindOrder(route.Subject)
	collection := findCollectionTitle(route.Subject)
	switch {
	case route.View == shop.BrowseView && route.Subject == "":
		return "Home goods", renderBrowse(renderHero(), route, st)
	case route.View == shop.BrowseView && collection != "":
		return collection, renderBrowse(e("h1", collection), route, st)
	case route.View == shop.SearchView && strings.TrimSpace(route.Subject) == "":
		return "All products", renderResults("All products", "", st)
	case route.View == shop.SearchView:
		return "Search", renderResults("Results for “"+route.Subject+"”", route.Subject, st)
	case route.View == shop.ProductView && variant != nil:
		return variant.Product.Title, renderProduct(variant, st)
	case route.View == shop.CartView:
		return "Cart", renderCart(st)
	case route.View == shop.CheckoutView && order != nil:
		return "Order " + order.ID, renderReceipt(*order)
	case route.View == shop.CheckoutView && route.Subject == "":
		return "Checkout", renderCheckout(st, &a.form)
	case route.View == shop.OrdersView:
		return "Orders", renderOrders(st)
	case route.View == shop.PoliciesView:
		return "Policies", renderPolicies()
	}
	return "Not found", e("section.narrow", e("h1", "We could not find that page"), renderHomeLink())
}

// The header and the hero are in index.html too, so that they are painted before Go arrives.
func renderHeader(route shop.Route, st *shop.State) *node {
	items, query := 0, ""
	for _, line := range st.Lines() {
		items += line.Quantity
	}
	if route.View == shop.SearchView {
		query = route.Subject
	}
	tab := func(to shop.Route, title string) *node {
		if to.View == route.View && to.Subject == route.Subject {
			return renderLink("a", to, attrs{"aria-current": "page"}, title)
		}
		return renderLink("a", to, title)
	}
	collectionTab := func(c shop.Collection) *node {
		return tab(shop.Route{View: shop.BrowseView, Subject: string(c.ID)}, c.Title)
	}
	const hint = "Search the shop"
	return e("header",
		renderButton("button.skip", "skip", "", "Skip to content"),
		renderLink("a.brand", shop.Route{View: shop.BrowseView}, "Burrow & Kiln"),
		e("form", attrs{"role": "search"},
			e("input", attrs{"type": "search", "name": "search", "value": query, "placeholder": hint, "aria-label": hint})),
		renderLink("a.cart-link", shop.Route{View: shop.CartView}, "Cart ", e("span.badge", strconv.Itoa(items))),
		e("nav", attrs{"aria-label": "Shop"},
			dom.Each(shop.Collections, collectionTab),
			tab(shop.Route{View: shop.OrdersView}, "Orders"),
			tab(shop.Route{View: shop.PoliciesView}, "Policies")))
}

func renderHero() *node {
	return e("div.hero", e("h1", "Useful things, made slowly"), e("p", "Stoneware, linen and iron for every day. Free delivery from $75."))
}

func renderPolicies() *node {
	article := func(p *shop.Policy) *node { return e("article", e("h2", p.Title), e("p", p.Text)) }
	return e("section.narrow", e("h1", "Policies and questions"), dom.Each(shop.Policies, article))
}

func renderLink(name string, to shop.Route, parts ...any) *node {
	return e(name, append(parts, attrs{"href": formatFragment(to)})...)
}

func renderButton(name, action, value string, parts ...any) *node {
	return e(name, append(parts, attrs{"type": "button", "name": action, "value": value})...)
}

func renderOption[T ~string](value T, label string) *node {
	return e("option", attrs{"value": string(value)}, label)
}

func renderHomeLink() *node {
	return renderLink("a.button", shop.Route{View: shop.BrowseView}, "Keep shopping")
}

func formatCount(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
