//go:build e2e && !js

package main_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

func TestUserShopsByKeyboardOnAPhoneWithoutWebMCP(t *testing.T) {
	t.Parallel()
	plain, err := browser.Launch(t.Context(), browser.Options{NoWebMCP: true})
	require.NoError(t, err)
	t.Cleanup(plain.Close)
	p := e2e.In(t, plain).Do(phone).Open(serveShop(t))
	press := func(selector, heading string) {
		t.Helper()
		p.Do(chromedp.Focus(selector, chromedp.ByQuery), chromedp.KeyEvent(kb.Enter))
		waitForText(p, "h1", heading)
		assert.Equal(t, "true", p.JS(`document.documentElement.scrollWidth <= innerWidth`), "no overflow on %s", heading)
	}
	waitForText(p, "#panel", "chrome://flags/#enable-webmcp-testing")
	press(".grid a", "Everyday Mug")
	press("[name=add]", "Everyday Mug")
	waitForText(p, ".badge", "1")
	press(".cart-link", "Your cart")
	press("[name=checkout]", "Checkout")
	press("[name=pay]", "Checkout")
	waitForText(p, ".problem", "Enter a name.")
	p.Until(`document.activeElement.id === "name"`)
	p.Do(chromedp.KeyEvent("Test Buyer\tbuyer@example.com\t1 Test Street\tPortland\tOregon\t97201\tU\t\t\t\tTest Buyer\tO\t"))
	s := &shopper{Page: p, t: t}
	s.dispatchInput(input.CommandDispatchKeyEvent, afterReviewDelay(), map[string]any{"type": "keyDown", "key": "Enter", "text": "\r"})
	waitForText(p, "h1", "Thank you")
	p.Until(`(await webmcpGo.callTool("get_checkout", {}).catch(() => ({}))).status === "completed"`)
}

func TestADoubleClickOnCheckoutDoesNotPay(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.call("navigate_to_storefront", `{}`)
	s.openCart(twoMugs)
	at, first := s.findCenter("[name=checkout]"), time.Now()
	s.clickAt(at, 1, first)
	waitForText(s.Page, "h1", "Checkout")
	// Whether Pay lands under the pointer depends on the window and its fonts, so put it there.
	s.JS(`Object.assign(document.querySelector("[name=pay]").style, {position: "fixed", inset: "0"})`)
	s.clickAt(at, 2, first.Add(150*time.Millisecond))
	assert.Contains(t, s.call("get_checkout", `{}`), `"status":"ready"`)

	assert.Empty(t, getText(s.Page, ".alert"), "the second click did nothing at all")

	s.clickAt(at, 1, afterReviewDelay())
	waitForText(s.Page, "h1", "Thank you")
}

func TestADoubleTapAffectsOneLine(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	s.Do(phone)
	s.JS(`void addEventListener("click", () => globalThis.taps++)`)
	when := time.Now()
	for _, drift := range []float64{0, 18, -18} {
		s.call("cancel_cart", `{}`)
		s.openCart(threeLines).JS(`globalThis.taps = 0`)
		at := s.findCenter("[name=remove]")
		when = when.Add(time.Minute)
		s.tapAt(at, when)
		s.Until(`document.querySelectorAll(".lines li").length === 2`)
		s.tapAt(point{at.X + drift, at.Y}, when.Add(200*time.Millisecond))
		s.Until(`taps === 2`)
		assert.Equal(t, "camp-mug-sky espresso-cup-ink", s.cartVariantIDs(), "with a drift of %v px", drift)
	}
}

func TestSeparateClicksOnRemoveEachRemoveALine(t *testing.T) {
	t.Parallel()
	s := newShopper(t).openCart(threeLines)
	s.call("update_cart", `{"lines":[{"variant_id":"herb-pot-sky","quantity":1},
		{"variant_id":"bud-vase-sky","quantity":1},{"variant_id":"milk-jug-rose","quantity":1}]}`)
	at, when := s.findCenter("[name=remove]"), afterReviewDelay()
	for i := range 5 {
		s.clickAt(at, 1, when.Add(time.Duration(i)*800*time.Millisecond))
		require.Len(t, strings.Fields(s.cartVariantIDs()), 5-i)
	}
	s.clickAt(at, 2, when.Add(5*800*time.Millisecond))
	assert.Equal(t, "milk-jug-rose", s.cartVariantIDs(), "a slow double click is one gesture")
}

func TestRepeatedClicksAffectOneLine(t *testing.T) {
	t.Parallel()
	s := newShopper(t).openCart(threeLines)
	when := time.Now()
	clicks := func(selector string, counts ...int64) {
		when = when.Add(2 * time.Second)
		at := s.findCenter(selector)
		for _, nth := range counts {
			when = when.Add(400 * time.Millisecond)
			s.clickAt(at, nth, when)
			s.cartVariantIDs() // which waits for the render
		}
	}
	clicks("[name=more]", 1, 2)
	assert.Equal(t, "3", getText(s.Page, "output"), "both clicks on one button count")
	clicks("[name=fewer]", 1, 1, 1, 1, 1, 1, 1)
	assert.Equal(t, "camp-mug-sky espresso-cup-ink", s.cartVariantIDs())
	waitForText(s.Page, ".notice", "Pause, and click again.")
	clicks("[name=remove]", 1, 2)
	assert.Equal(t, "espresso-cup-ink", s.cartVariantIDs())
}

func TestRepeatedKeysAffectOneLine(t *testing.T) {
	t.Parallel()
	s := newShopper(t).openCart(threeLines)
	s.Do(chromedp.Focus("[name=fewer]", chromedp.ByQuery))
	for range 3 {
		s.Do(chromedp.KeyEvent(kb.Enter))
		assert.Equal(t, "camp-mug-sky espresso-cup-ink", s.cartVariantIDs())
	}
	assert.Equal(t, "main", s.focusedName())
}

func TestPayRejectsAClickBeforeTheTotalIsRendered(t *testing.T) {
	t.Parallel()
	for name, screen := range map[string]chromedp.Action{"desktop": desktop, "phone": phone} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newShopper(t).fillCheckout()
			s.Do(screen)
			s.retype("#discount_codes", "welcome10")
			waitForText(s.Page, "[name=pay]", "Pay $49.20")
			assert.Equal(t, "welcome10", s.JS(`discount_codes.value`), "typing is left as it is")
			const payOffset = `document.querySelector("[name=pay]").offsetTop`
			before, immediately := s.JS(payOffset), time.Now()

			s.retype("#discount_codes", "")
			s.clickAt(s.findCenter("[name=pay]"), 1, immediately)
			waitForText(s.Page, ".alert", "No order was placed: it had only just changed. The total is $54.00.")
			assert.Equal(t, "0", s.orderCount())
			assert.Equal(t, before, s.JS(payOffset), "Pay stays under the pointer")

			s.clickPay()
			waitForText(s.Page, "h1", "Thank you")
			assert.Equal(t, "Total$54.00", getText(s.Page, ".sum"))
		})
	}
}

func TestPayRejectsAClickJustAfterAnAgentsChange(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.call("navigate_to_storefront", `{}`)
	for i, step := range []struct{ tool, arguments string }{
		{"proceed_to_checkout", `{}`},
		{"update_checkout", `{"street":"9 Other Street"}`},
	} {
		// The page's clock jumps, so that the step before is outside the review delay.
		s.JS(`void (performance.now = ((now) => () => now() + 10000)(performance.now.bind(performance)))`)
		immediately := time.Now().Add(time.Duration(i+1) * 10 * time.Second)
		s.call(step.tool, step.arguments)
		s.clickAt(s.findCenter("[name=pay]"), 1, immediately)
		assert.Contains(t, s.call("get_checkout", `{}`), `"status":"ready"`, step.tool)
		assert.Contains(t, getText(s.Page, ".alert"), "only just changed")
	}
}

func TestADoubleClickAfterAnAgentsChangeDoesNotPay(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	at := s.findCenter("[name=pay]")
	changedAt := s.freezeClock()
	s.call("update_checkout", `{"delivery":"express"}`)
	s.clickAt(at, 1, changedAt.Add(800*time.Millisecond))
	waitForText(s.Page, ".alert", "only just changed")
	s.clickAt(at, 2, changedAt.Add(1100*time.Millisecond))
	assert.Contains(t, s.call("get_checkout", `{}`), `"status":"ready"`)
	assert.Contains(t, getText(s.Page, ".alert"), "The total is $63.00.")

	s.clickAt(at, 1, changedAt.Add(2500*time.Millisecond))
	waitForText(s.Page, "h1", "Thank you")
}

func TestPayAcceptsTheUsersOwnChange(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	typedAt := s.freezeClock()
	s.retype("#discount_codes", "WELCOME10")
	s.Do(chromedp.Focus("#delivery", chromedp.ByQuery), chromedp.KeyEvent("E"))
	waitForText(s.Page, "[name=pay]", "Pay $58.20")
	s.clickAt(s.findCenter("[name=pay]"), 1, typedAt.Add(700*time.Millisecond))
	require.Contains(t, s.call("get_checkout", `{}`), `"status":"completed"`)
	assert.Equal(t, "Total$58.20", getText(s.Page, ".sum"))
}

func TestAnOrderUsesTheReferenceThatIsOnScreen(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.call("select_payment_method", `{"method":"invoice"}`)
	s.call("fill_payment_form", `{"company":"Test Co","reference":"previous"}`)

	const card = "4242 4242 4242 4242"
	s.retype("#reference", card)
	s.clickPay()
	assert.Equal(t, "not_ready", s.failureCode(s.call("complete_checkout", expectedTotal)))
	assert.Equal(t, card, s.JS(`reference.value`))
	assert.Contains(t, getText(s.Page, "#reference + .problem"), "looks like a card number")
	assert.NotContains(t, s.JS(`localStorage.storefront`), "4242")

	s.retype("#reference", "20270108-000006")
	s.clickPay()
	waitForText(s.Page, ".order-details", "Purchase reference20270108-000006")
}

func TestValidationErrorFocusesItsField(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.Do(phone)
	for _, email := range []string{"ada@.", "ada lovelace@example.com"} {
		s.retype("#email", email)
		s.clickPay()
		assert.Contains(t, s.call("get_checkout", `{}`), `"status":"incomplete"`)
		assert.Equal(t, "email", s.focusedName())
		assert.True(t, s.isUncovered("#email"))
		assert.True(t, s.isUncovered("#email + .problem"))
		assert.Equal(t, "0", s.orderCount())
	}

	s.retype("#email", "ada@example.com")
	s.clickPay()
	waitForText(s.Page, "h1", "Thank you")
	assert.Equal(t, "main", s.focusedName())
	assert.True(t, s.isUncovered("h1"))
}

func TestRemovingTheLastLineFocusesMain(t *testing.T) {
	t.Parallel()
	s := newShopper(t).openCart(twoMugs)
	s.Do(chromedp.EmulateViewport(375, 300), chromedp.Focus("[name=remove]", chromedp.ByQuery), chromedp.KeyEvent(kb.Enter))
	waitForText(s.Page, "h1", "Your cart is empty")
	assert.Equal(t, "main 0", s.focusedName()+" "+s.JS(`scrollY`))
	s.Do(chromedp.KeyEvent(kb.Tab))
	assert.Equal(t, "Keep shopping", s.JS(`document.activeElement.textContent`))
}

func TestTypingKeepsItsCaret(t *testing.T) {
	t.Parallel()
	s := newShopper(t).fillCheckout()
	s.retype("#street", "  2 Road "+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+"Long  ")
	s.call("update_checkout", `{"city":"Salem"}`)
	s.Do(chromedp.KeyEvent("Mill "))
	assert.Contains(t, s.call("get_checkout", `{}`), `"street":"2 Long Mill Road"`)
	assert.Equal(t, "  2 Long  Mill Road ", s.JS(`street.value`))

	s.call("update_checkout", `{"street":"3 Other Street"}`)
	assert.Equal(t, "3 Other Street", s.JS(`street.value`), "the screen has what the order would use")
}

func TestSearchBox(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	for _, search := range []struct{ query, heading, expected string }{
		{"tea", "Results for “tea”", "Round Teapot"},
		{" cush", "Results for “cush”", "Floor Cushion"},
		{"", "All products", "42 products"},
	} {
		s.retype("[name=search]", search.query+kb.Enter)
		waitForText(s.Page, "h1", search.heading)
		assert.Contains(t, getText(s.Page, "main"), search.expected)
	}
}

func TestEachReceiptKeepsItsURL(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	for _, id := range []string{"BK-1001", "BK-1002"} {
		s.fillCheckout().clickPay()
		waitForText(s.Page, ".card", "Order "+id)
		s.Click("main .button")
		waitForText(s.Page, "h1", "Useful things")
		s.call("get_cart", `{}`)
	}
	assertReceipt := func(id string) {
		t.Helper()
		waitForText(s.Page, "h1", "Thank you")
		assert.Equal(t, "Order "+id, getText(s.Page, ".card h2"))
		assert.Equal(t, "#/checkout/"+id, s.JS(`location.hash`))
		s.Until(`(await names()).includes("get_checkout")`)
		assert.Contains(t, s.JS(`run("get_checkout")`), `"receipt":{"id":"`+id)
	}
	for _, id := range []string{"BK-1002", "BK-1001"} {
		s.JS(`history.back()`)
		assertReceipt(id)
		s.JS(`history.back()`)
		waitForText(s.Page, "h1", "Useful things")
	}
	s.JS(`location.hash = "#/checkout/BK-1001"`)
	s.Do(chromedp.Reload())
	assertReceipt("BK-1001")
}

func TestLinks(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	for _, link := range []struct{ fragment, heading string }{
		{"#/product/camp-mug", "Camp Mug"},
		{"#/browse/attic", "We could not find that page"},
		{"#/search/50%25%2F", "Results for “50%/”"},
		{"#/product/zeppelin", "We could not find that page"},
		{"#/search/%E0", "Results for “%E0”"},
		{"#/checkout/BK-9999", "We could not find that page"},
		{"#/checkout", "Your cart is empty"},
	} {
		s.JS(`location.hash = %s`, link.fragment)
		waitForText(s.Page, "h1", link.heading)
	}
}
