package ui

import (
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

// addListeners turns the user's input into calls of the shop's methods.
func (a *app) addListeners() {
	root := document.Call("getElementById", "shop")
	addListener(window, "storage", func(js.Value) { a.actions.enqueue(a.Refresh) })  // another tab
	addListener(window, "pageshow", func(js.Value) { a.actions.enqueue(a.Refresh) }) // another tab may have saved while this page was cached
	addListener(window, "popstate", func(js.Value) { a.enqueueAction("dismiss", "", 0) })
	var guard clickGuard
	addListener(root, "click", func(event js.Value) {
		if !guard.allows(event) {
			event.Call("preventDefault")
			if guard.clickCount > 2 { // more than a double click is deliberate
				go a.showNotice("The page changed under the pointer. Pause, and click again.")
			}
			return
		}
		if button := event.Get("target").Call("closest", "button[name]"); !button.IsNull() {
			a.enqueueAction(button.Get("name").String(), button.Get("value").String(), event.Get("timeStamp").Float())
		}
	})
	// Each key is saved. To wait for "change" would leave the total, and the agent, behind the screen.
	addListener(root, "input", func(event js.Value) {
		field := event.Get("target")
		name, value := field.Get("name").String(), field.Get("value").String()
		switch {
		case field.Call("matches", ".field > *").Bool():
			a.onFieldInput(name, value)
		case name != "search": // loading.js submits it
			a.enqueueAction(name, value, 0)
		}
	})
}

// enqueueAction queues the action of a control, and displays its error. timeStamp is the click's, or 0.
func (a *app) enqueueAction(name, value string, timeStamp float64) {
	a.actions.enqueue(func() {
		a.Alert("")
		err := a.runAction(name, value, timeStamp)
		if err != nil {
			a.Alert(err.Error())
		}
		a.Refresh()
	})
}

// runAction runs the action of the control with that name.
func (a *app) runAction(name, value string, timeStamp float64) (err error) {
	s := a.shop
	switch name {
	case "dismiss": // every action clears the alert
	case "skip":
		document.Call("getElementById", "main").Call("focus")
	case "sort":
		s.Navigate(shop.Route{View: shop.BrowseView, Subject: s.Route().Subject, Sort: shop.Sort(value)})
	case "variant":
		a.Redirect(shop.Route{View: shop.ProductView, Subject: value})
	case "add":
		err = a.addToCart(value)
	case "more":
		_, err = s.AddToCart(value, 1)
	case "fewer":
		_, err = s.AddToCart(value, -1)
	case "remove":
		_, err = s.UpdateCart(shop.CartItem{VariantID: value})
	case "empty":
		_, err = s.EmptyCart()
	case "checkout":
		_, err = s.BeginCheckout()
	case "method":
		_, err = s.SelectMethod(shop.PaymentMethod(value))
	case "pay":
		err = a.pay(timeStamp)
	}
	return err
}

func (a *app) addToCart(variantID string) error {
	_, err := a.shop.AddToCart(variantID, 1)
	notice := ""
	if err == nil {
		notice = "Added to your cart."
	}
	a.showNotice(notice)
	return err
}
