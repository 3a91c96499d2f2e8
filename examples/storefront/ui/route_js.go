package ui

import (
	"cmp"
	"strings"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

// formatFragment returns the URL fragment of route, such as "#/product/camp-mug".
// With fragments, Back and reloading work on any static host.
func formatFragment(route shop.Route) string {
	subject := window.Call("encodeURIComponent", route.Subject).String()
	return strings.TrimRight("#/"+route.View+"/"+subject+"/"+string(route.Sort), "/")
}

func (a *app) Route() shop.Route {
	var parts [4]string
	copy(parts[:], strings.Split(window.Get("location").Get("hash").String(), "/"))
	route := shop.Route{View: cmp.Or(parts[1], shop.BrowseView), Subject: parts[2], Sort: shop.Sort(parts[3])}
	_ = catchException(func() { // a malformed escape stays undecoded
		route.Subject = window.Call("decodeURIComponent", route.Subject).String()
	})
	return route
}

func (a *app) Navigate(route shop.Route) {
	if route != a.Route() {
		window.Get("history").Call("pushState", nil, "", formatFragment(route))
	}
}

func (a *app) Redirect(route shop.Route) {
	window.Get("history").Call("replaceState", nil, "", formatFragment(route))
}
