package ui

import (
	"slices"
	"strconv"

	"github.com/webmcpgo/webmcp-go/examples/storefront/dom"
	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

func renderCart(st *shop.State) *node {
	priced := st.PricedCart()
	if len(priced.Lines) == 0 {
		return e("section.narrow", e("h1", "Your cart is empty"), renderHomeLink())
	}
	return e("section.narrow", e("h1", "Your cart"),
		e("ul.lines", dom.Each(priced.Lines, renderCartLine)),
		e("dl.totals", renderTotalRow("Subtotal", priced.Subtotal)),
		e("div.toolbar",
			renderButton("button.secondary", "empty", "", "Empty the cart"),
			renderButton("button.primary", "checkout", "", "Go to checkout")))
}

// renderCartLine gives the line a key, so that the focus stays with its product when another line is removed.
func renderCartLine(line shop.Line) *node {
	id := line.VariantID
	stepper := e("div.stepper",
		renderButton("button", "fewer", id, attrs{"aria-label": "One fewer " + line.Title}, "−"),
		e("output", strconv.Itoa(line.Quantity)),
		renderButton("button", "more", id, attrs{"aria-label": "One more " + line.Title}, "+"),
		renderButton("button.secondary", "remove", id, attrs{"aria-label": "Remove " + line.Title}, "Remove"))
	return e("li", attrs{"data-key": id},
		renderIllustration(shop.FindVariant(id)),
		e("div", renderLink("a.name", shop.Route{View: shop.ProductView, Subject: id}, line.Title), stepper),
		e("span", line.Total))
}

func renderRow(r shop.Row) *node { return e("div", e("dt", r.Label), e("dd", r.Value)) }

func renderTotalRow(label string, amount shop.Cents) *node {
	return e("div.sum", e("dt", label), e("dd", amount))
}

func renderCharges(p shop.Purchase) *node {
	return e("dl.totals", dom.Each(p.ChargeRows(), renderRow), renderTotalRow("Total", p.Total))
}

func renderOrderCard(order shop.Order) *node {
	return e("article.card", attrs{"data-key": order.ID},
		e("h2", "Order "+order.ID),
		e("p.muted", order.LocalTime().Format("January 2, 2006")),
		renderCharges(order.Purchase),
		dom.If(order.Details != nil, e("dl.order-details", dom.Each(order.DetailRows(), renderRow))))
}

func renderReceipt(order shop.Order) *node {
	return e("section.narrow", e("h1", "Thank you"),
		e("p", "Your order is placed, and cannot be canceled. The payment was simulated, so nothing was charged."),
		renderOrderCard(order), renderHomeLink())
}

func renderOrders(st *shop.State) *node {
	cards := dom.Each(st.Orders, renderOrderCard)
	slices.Reverse(cards)
	return e("section.narrow", e("h1", "Your orders"), dom.If(len(cards) == 0, e("p.muted", "None yet.")), cards)
}
