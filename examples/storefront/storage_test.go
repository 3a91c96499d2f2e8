//go:build e2e && !js

package main_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// openSavedState opens the shop on what a release wrote to localStorage. Format 1
// is that of commit 38de180, and format 2 that of b15ffd2.
func openSavedState(t *testing.T, file, fragment string) *shopper {
	saved, err := os.ReadFile("testdata/" + file)
	require.NoError(t, err)
	s, url := newBlankShopper(t), serveShop(t)
	s.Open(url+"/style.css").JS(`localStorage.storefront = %s`, string(saved))
	return s.openShop(url + "/" + fragment)
}

func TestReleasedCartsAndOrdersOpenWhole(t *testing.T) {
	t.Parallel()
	t.Run("format 1", func(t *testing.T) {
		t.Parallel()
		assertOpensWhole(t, openSavedState(t, "saved-1-cart.json", "#/checkout"), "Delivery")
	})
	t.Run("format 2", func(t *testing.T) {
		t.Parallel()
		s := openSavedState(t, "saved-2-cart.json", "#/checkout")
		assertOpensWhole(t, s, "Delivery (Express, 1 to 2 days)")
		assert.Equal(t, "Deliver toZoë <Test> Buyer, 1 Test Street, Portland, 97201, USEmailbuyer@example.comDiscount codeWELCOME10"+
			"PaymentInvoiceCompany nameTest & CoPurchase referencePO-7", getText(s.Page, "[data-key=BK-1002] .order-details"))
		assert.Contains(t, getText(s.Page, "[data-key=BK-1001]"), "Test walletWallet email addressbuyer@example.com")
	})
}

func assertOpensWhole(t *testing.T, s *shopper, deliveryLabel string) {
	assert.Equal(t, "Zoë <Test> Buyer|buyer@example.com|1 Test Street|Portland||97201|US|express|WELCOME10|Test & Co|PO-7",
		s.JS(`[...document.querySelectorAll("main .field > [name]")].map((field) => field.value).join("|")`))
	assert.Equal(t, "Pay $58.20", getText(s.Page, "[name=pay]"))

	s.JS(`void (globalThis.before = JSON.parse(localStorage.storefront), delete before.Revision)`)
	s.call("update_checkout", `{}`)
	const isKept = `(function isKept(old, now) {
		return old instanceof Object ? Object.keys(old).every((key) => isKept(old[key], now?.[key])) : old === now;
	})(before, JSON.parse(localStorage.storefront))`
	assert.Equal(t, "true", s.JS(isKept), "saving again loses nothing")

	s.clickPay()
	waitForText(s.Page, ".card", "Order BK-1003")
	s.Click(`[href="#/orders"]`)
	waitForText(s.Page, "h1", "Your orders")
	assert.Equal(t, "1 × Bread Board (Honey, Small)$34.003 × Camp Mug (Sky)$48.00Discount−$8.20"+deliveryLabel+"$15.00Total$88.80",
		getText(s.Page, "[data-key=BK-1002] .totals"))
	assert.Contains(t, getText(s.Page, "[data-key=BK-1001]"), "Total$54.00")
}

func TestReleasedReceiptsOpen(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"saved-1-paid.json", "saved-2-paid.json"} {
		s := openSavedState(t, file, "#/checkout")
		assert.Contains(t, getText(s.Page, ".card"), "Order BK-1002", file)
		assert.Contains(t, s.JS(`run("get_checkout")`), `"status":"completed"`, file)
		s.JS(`location.hash = "#/checkout/BK-1001"`)
		waitForText(s.Page, ".card", "Order BK-1001")
	}
}

func TestFullOrCorruptStorage(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	for _, other := range []string{`{`, `7`, `null`, `{"Cart":"mug"}`, `{"Cart":[7]}`, `{"Cart":{}}`, `{"Orders":[{"total":"x"}]}`} {
		s.JS(`localStorage.storefront = %s`, other)
		assert.Contains(t, s.call("get_cart", `{}`), `"lines":[]`, other)
	}
	s.fillCheckout()
	s.JS(`void (Storage.prototype.setItem = () => { throw new DOMException("It is full", "QuotaExceededError") })`)
	assert.Equal(t, "storage_failed", s.failureCode(s.call("update_checkout", `{"city":"Salem"}`)))
	s.retype("#city", "Salem")
	waitForText(s.Page, "#city + .problem", "would not save")
}
