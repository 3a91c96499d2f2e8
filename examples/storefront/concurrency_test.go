//go:build e2e && !js

package main_test

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheFocusStaysWithItsLine(t *testing.T) {
	t.Parallel()
	const removeFirst = `{"lines":[{"variant_id":"everyday-mug-moss","quantity":0}]}`
	for who, call := range map[string]func(*shopper){
		"an agent":    func(s *shopper) { s.call("update_cart", removeFirst) },
		"another tab": func(s *shopper) { s.openOtherTab().call("update_cart", removeFirst) },
	} {
		t.Run(who, func(t *testing.T) {
			t.Parallel()
			s := newShopper(t).openCart(threeLines)
			s.Do(chromedp.Focus(".lines li:nth-child(2) [name=remove]", chromedp.ByQuery))
			call(s)
			s.Until(`document.querySelectorAll(".lines li").length === 2`)
			assert.Equal(t, "Remove Camp Mug (Sky)", s.focusedName())
			s.Do(chromedp.KeyEvent(kb.Enter))
			assert.Equal(t, "espresso-cup-ink", s.cartVariantIDs())
		})
	}
}

func TestTwoTabsLoseNoUpdate(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	other := s.openOtherTab()
	// Each tab calls when it receives the signal.
	const onSignal = `void (new BroadcastChannel("go").onmessage = async () => {
		globalThis.result = JSON.stringify(await run("update_cart", JSON.stringify({lines: [{variant_id: %s, quantity: 1}]})));
	})`
	const result = `until(() => globalThis.result).then(() => [globalThis.result, delete globalThis.result][0])`
	s.JS(onSignal, "everyday-mug-moss")
	require.NoError(t, other.Eval(nil, onSignal, "camp-mug-sky"))
	for range 30 {
		s.JS(`new BroadcastChannel("go").postMessage("")`)
		var there string
		require.NoError(t, other.Eval(&there, result))
		require.Contains(t, s.JS(result)+there, "4000", "the later of the two has both lines")
		waitForText(s.Page, ".badge", "2")
		s.call("cancel_cart", `{}`)
	}
}

func TestThePageSaysThatAnApprovedOrderWasNotPlaced(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.call("select_payment_method", `{"method":"test_card"}`)
	s.call("fill_payment_form", `{"cardholder":"Test Buyer","card":"declines"}`)
	payment := s.startPayment()
	require.NoError(t, s.Approve())
	assert.Equal(t, "payment_declined", s.failureCode(s.waitForResult(payment)))
	assert.Contains(t, getText(s.Page, ".alert"), "No order was placed. The test card was declined.")
	s.Click("[name=dismiss]")
	s.Until(`!document.querySelector(".alert")`)

	other := s.openOtherTab()
	payment = s.startPayment()
	other.call("cancel_cart", `{}`)
	waitForText(s.Page, "h1", "Your cart is empty")
	require.NoError(t, s.Approve())
	assert.Equal(t, "checkout_changed", s.failureCode(s.waitForResult(payment)))
	s.call("show_variant", `{"variant_id":"camp-mug-sky"}`)
	assert.Contains(t, getText(s.Page, ".alert"), "No order was placed. The cart was emptied", "the agent cannot move the user past it")
	assert.True(t, s.isUncovered(".alert"))
}

func TestApprovingAfterBackShowsTheReceipt(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	payment := s.startPayment()
	s.JS(`history.back()`)
	waitForText(s.Page, "h1", "Useful things")
	require.NoError(t, s.Approve())
	assert.Contains(t, s.waitForResult(payment), `"placed":true`)
	assert.Equal(t, "Thank you", getText(s.Page, "h1"))
	assert.Equal(t, "main", s.focusedName())
}

func TestTheDialogShowsWhatIsBeingTyped(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.retype("#street", "22 New Road")
	payment := s.startPayment()
	assert.Contains(t, getText(s.Page, "dialog"), "Test Buyer, 22 New Road, Portland")
	require.NoError(t, s.Approve())
	assert.Contains(t, s.waitForResult(payment), `"placed":true`)
	assert.Contains(t, getText(s.Page, ".order-details"), "22 New Road")
}

func TestWhatIsApprovedIsShownAndStored(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.call("update_checkout", `{"delivery":"express","discount_codes":["WELCOME10"]}`)
	rows := `2 × Everyday Mug (Moss): $48.00
Discount: −$4.80
Delivery (Express, 1 to 2 days): $15.00
Total: $58.20

Deliver to: Test Buyer, 1 Test Street, Portland, 97201, US
Email: buyer@example.com
Discount code: WELCOME10
Payment: Test wallet
Wallet email address: buyer@example.com`
	const onPage = `[...document.querySelectorAll(".card dl")].map((list) =>
		[...list.children].map((row) => row.firstChild.textContent + ": " + row.lastChild.textContent).join("\n")).join("\n\n")`

	payment := s.startCall("complete_checkout", `{"expected_total":5820}`)
	waitForText(s.Page, "dialog", rows)
	require.NoError(t, s.Approve())
	s.waitForResult(payment)
	assert.Equal(t, rows, s.JS(onPage))

	s.call("navigate_to_storefront", `{}`)
	s.fillCheckout().call("update_checkout", `{"city":"Salem"}`)
	s.call("navigate_to_storefront", `{}`)
	s.call("manage_orders", `{}`)
	s.Do(chromedp.Reload())
	waitForText(s.Page, "h1", "Your orders")
	assert.Equal(t, rows, s.JS(onPage))
}

func TestTheScreenAndTheToolsAgreeOnAPrice(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.call("navigate_to_storefront", `{}`)
	s.call("update_cart", `{"lines":[{"variant_id":"bread-board-honey-small","quantity":2}]}`)
	s.call("proceed_to_checkout", `{}`)
	s.clickPay()
	waitForText(s.Page, "h1", "Thank you")
	s.call("navigate_to_storefront", `{}`)
	assert.Equal(t, "$46.00", getText(s.Page, "[data-key=bread-board] .muted"))
	assert.Contains(t, s.call("search_catalog", `{"query":"bread"}`), `"price":4600`)

	s.Do(chromedp.Focus("[name=sort]", chromedp.ByQuery), chromedp.KeyEvent(kb.ArrowDown))
	s.Until(`location.hash.endsWith("price_low")`)
	var prices []float64
	require.NoError(t, s.Eval(&prices, `[...document.querySelectorAll(".grid .muted")].map((price) => +price.textContent.slice(1))`))
	assert.Len(t, prices, 42)
	assert.IsNonDecreasing(t, prices)
}

func TestTheScreenAndTheToolsAgreeOnADate(t *testing.T) {
	t.Parallel()
	s := newBlankShopper(t)
	s.Do(emulation.SetTimezoneOverride("Pacific/Auckland"))
	evening := time.Date(2027, time.January, 4, 17, 0, 0, 0, time.UTC)
	require.NoError(t, s.Inject(`{
		const RealDate = Date, shift = Date.parse("`+evening.Format(time.RFC3339)+`") - Date.now();
		globalThis.Date = class extends RealDate { constructor() { super(RealDate.now() + shift) } };
	}`))
	s.openShop(serveShop(t)).fillCheckout().clickPay()
	waitForText(s.Page, ".card", "January 5, 2027")
	assert.Contains(t, s.call("get_checkout", `{}`), `"placed":"2027-01-05T06:0`)
	s.call("navigate_to_storefront", `{}`)
	assert.Contains(t, s.call("manage_orders", `{}`), `"date":"2027-01-05"`)
	assert.Contains(t, getText(s.Page, ".card"), "January 5, 2027")
}

func TestACheckoutThatWasEmptiedStaysAtTheCart(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.openOtherTab().call("cancel_cart", `{}`)
	s.Until(`(await names()).includes("update_cart")`)
	s.call("update_cart", twoMugs)
	assert.Equal(t, "Your cart", getText(s.Page, "h1"))
	assert.Contains(t, s.toolNames(), "update_cart")
}

func TestAgentSeesTheSelectedVariant(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	s.call("get_product", `{"product_id":"everyday-mug","open":true}`)
	s.Click("[value=everyday-mug-clay]")
	assert.Contains(t, s.call("get_product", `{}`), `"chosen_variant_id":"everyday-mug-clay"`)
	s.call("get_product", `{"product_id":"everyday-mug","open":true}`)
	assert.Equal(t, "everyday-mug-clay", s.JS(`document.querySelector("[name=variant]:checked").value`))
}
