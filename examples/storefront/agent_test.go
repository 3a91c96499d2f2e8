//go:build e2e && !js

package main_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAgentBuysWithApproval(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	assert.Equal(t, []string{
		"browse_store", "cancel_cart", "get_cart", "get_product", "manage_orders", "proceed_to_checkout",
		"search_catalog", "search_shop_policies_and_faqs", "show_variant", "update_cart",
	}, s.toolNames())
	assert.Contains(t, s.call("search_catalog", `{"query":"mug"}`), "everyday-mug")
	s.call("update_cart", twoMugs)
	assert.Equal(t, "2", getText(s.Page, ".badge"), "the page redraws before the result")
	s.call("show_variant", `{"variant_id":"everyday-mug-moss"}`)
	assert.Equal(t, "Everyday Mug", getText(s.Page, "h1"))

	s.fillCheckout()
	assert.Equal(t, []string{
		"complete_checkout", "fill_payment_form", "get_checkout", "get_order_summary",
		"navigate_to_storefront", "select_payment_method", "update_checkout",
	}, s.toolNames())
	assert.Equal(t, "Portland", s.JS(`city.value`))
	payment := s.startPayment()
	require.NoError(t, s.Approve())
	assert.Contains(t, s.waitForResult(payment), `"placed":true`)
	assert.Equal(t, "Thank you", getText(s.Page, "h1"))
	assert.Contains(t, s.call("complete_checkout", expectedTotal), `"placed":false`)

	s.call("navigate_to_storefront", `{}`)
	assert.Contains(t, s.call("manage_orders", `{}`), "BK-1001")
	assert.Equal(t, 4, s.listChanges, "the first list, checkout, the payment form, and back")
	assert.Empty(t, s.Console())

	s.Do(chromedp.Reload())
	waitForText(s.Page, "main", "Order BK-1001")
}

func TestPaymentsThatPlaceNoOrder(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	assert.Equal(t, "total_changed", s.failureCode(s.call("complete_checkout", `{"expected_total":4800}`)))

	payment := s.startPayment()
	s.JS(`task(600).then(() => document.querySelector(".webmcp-confirm-approve").click())`) // after the dialog's input guard
	s.Click(".webmcp-confirm-decline")
	assert.Equal(t, "declined", s.failureCode(s.waitForResult(payment)), "a scripted click does not count")

	require.NoError(t, s.startPayment().Cancel())
	s.Until(`!document.querySelector("dialog")`)

	payment = s.startPayment()
	s.call("update_checkout", `{"delivery":"express"}`)
	require.NoError(t, s.Approve())
	assert.Equal(t, "checkout_changed", s.failureCode(s.waitForResult(payment)))
	assert.Equal(t, "0", s.orderCount())
}

func TestADoubleSubmitPlacesOneOrder(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	first := s.startPayment()
	assert.Equal(t, "pending", s.failureCode(s.call("complete_checkout", expectedTotal)), "a repeat while the buyer is being asked")
	require.NoError(t, s.Approve())
	assert.Contains(t, s.waitForResult(first), `"placed":true`)
	assert.Contains(t, s.call("complete_checkout", expectedTotal), `"placed":false`, "a repeat afterwards")
	assert.Equal(t, "1", s.orderCount())
}

func TestASoldOutVariant(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	assert.Equal(t, "sold_out", s.failureCode(s.call("update_cart", `{"lines":[{"variant_id":"everyday-mug-slate","quantity":1}]}`)))
	assert.Equal(t, "empty_cart", s.failureCode(s.call("proceed_to_checkout", `{}`)))
	s.call("show_variant", `{"variant_id":"everyday-mug-slate"}`)
	assert.Equal(t, "true", s.JS(`document.querySelector("[name=add]").disabled`))
}

func TestMarkupStaysText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x id=injected>`
	s := newShopper(t)
	s.call("show_variant", `{"variant_id":"everyday-mug-moss"}`)
	assert.Contains(t, getText(s.Page, "blockquote"), "<b>just</b>")
	s.Do(chromedp.SendKeys("[name=search]", markup+kb.Enter, chromedp.ByQuery))
	waitForText(s.Page, "h1", markup)
	s.call("search_catalog", `{"query":"`+markup+`"}`)
	assert.Contains(t, getText(s.Page, ".calls"), markup)
	s.fillCheckout().call("update_checkout", `{"name":"`+markup+`"}`)
	s.startPayment()
	assert.Contains(t, getText(s.Page, "dialog"), markup)
	assert.Equal(t, "null", s.JS(`document.querySelector("#injected, blockquote b")`))
}

func TestBackAndReloadKeepTheCartAndTheMatchingTools(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.Do(chromedp.Reload())
	s.Until(`(await names()).length === 7 && globalThis.city?.value === "Portland"`)
	s.JS(`history.back()`)
	s.Until(`(await names()).length === 10`)
	assert.Equal(t, "2", getText(s.Page, ".badge"))
}
