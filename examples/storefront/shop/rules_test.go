package shop_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestSearchRanksTheBestMatchFirst(t *testing.T) {
	for query, expected := range map[string]string{
		"A5": "Dot Grid Notebook", "750ml": "Steel Bottle", "750 ml": "Steel Bottle", "900ml": "Round Teapot", "26 cm": "Cast Iron Skillet",
		"tea pot": "Teapot", "tea pots": "Teapot", "note book": "Notebook", "a wool blanket": "Wool Throw", "pan": "Frying Pan",
	} {
		found := shop.Search(query)
		require.NotEmpty(t, found, query)
		assert.Contains(t, found[0].Title, expected, query)
	}
	f := newFixture(t)
	for question, expected := range map[string]string{
		"how do I pay": "Payment", "Do you ship to the UK?": "Shipping and delivery", "is there a discount": "Discount codes",
	} {
		assert.Regexp(t, `^{"answers":\[{"kind":"\w+","title":"`+expected, f.call("search_shop_policies_and_faqs", `{"query":"`+question+`"}`))
	}
}

func TestSearchPagesThroughEveryMatch(t *testing.T) {
	const query = "table kitchen living"
	f := newFixture(t)
	var expected, actual []string
	for _, p := range shop.Search(query) {
		expected = append(expected, p.ID)
	}
	require.Greater(t, len(expected), 20)
	for page := 1; page != 0; {
		var list shop.Listing
		require.NoError(t, json.Unmarshal([]byte(f.call("search_catalog", fmt.Sprintf(`{"query":%q,"limit":10,"page":%d}`, query, page))), &list))
		for _, p := range list.Products {
			actual = append(actual, p.ID)
		}
		page = list.NextPage
	}
	assert.Equal(t, expected, actual)
}

func TestListPriceIsTheCheapestVariantInStock(t *testing.T) {
	f := newReadyCheckout(t)
	f.call("update_cart", `{"lines":[{"variant_id":"bread-board-honey-small","quantity":2},
		{"variant_id":"serving-bowl-clay-medium","quantity":2}]}`)
	_, err := f.tryCall(withAnswer(t, true), "complete_checkout", `{"expected_total":21200}`)
	require.NoError(t, err)
	assert.Contains(t, f.call("search_catalog", `{"query":"bread"}`), `"price":4600`)
	assert.Contains(t, f.call("search_catalog", `{"query":"bread","max_price":4000}`), `"matches":0`)
	assert.Equal(t, "serving-bowl-slate-medium", f.State().DefaultVariant(shop.FindProduct("serving-bowl")).ID, "the cheapest, not the next")
}

func TestEmailAddresses(t *testing.T) {
	f := newReadyCheckout(t)
	for email, valid := range map[string]bool{
		"ada@example.com": true, "ada.o'neil+shop@mail.example.co.uk": true, "zoë@bücher.example": true,
		"ada@.": false, "ada lovelace@example.com": false, "ada@example": false, "ada@example..com": false, "ada@example.com.": false,
		".ada@example.com": false, "@example.com": false, "a@b@example.com": false, "a,b@example.com": false, "<ada@example.com>": false,
	} {
		st, err := f.UpdateDetails(shop.DetailsUpdate{Email: &email})
		require.NoError(t, err)
		assert.Equal(t, valid, st.Validate() == nil, email)
	}
}

func TestPostalCodes(t *testing.T) {
	f := newReadyCheckout(t)
	for _, c := range []struct {
		country        shop.Country
		valid, invalid []string
	}{
		{shop.US, []string{"97201", "97201-1234"}, []string{"", "9720", "972011234", "AAAAA"}},
		{shop.CA, []string{"K1A 0B1", "k1a0b1"}, []string{"K1A 0B", "97201", "É1A 0B1"}},
		{shop.GB, []string{"M1 1AE", "B33 8TH", "W1A 0AX", "CR2 6XH", "dn551pt", "EC1A 1BB"}, []string{"M1", "1M 1AE", "K1A 0B1"}},
	} {
		for _, code := range slices.Concat(c.valid, c.invalid) {
			st, err := f.UpdateDetails(shop.DetailsUpdate{Country: &c.country, PostalCode: &code})
			require.NoError(t, err)
			assert.Equal(t, slices.Contains(c.valid, code), st.Validate() == nil, "%s in %s", code, c.country)
		}
	}
}

func TestCardNumberDetection(t *testing.T) {
	f := newReadyCheckout(t)
	f.call("select_payment_method", `{"method":"invoice"}`)
	form := func(reference string) string { return `{"company":"Test Co","reference":"` + reference + `"}` }
	for _, card := range []string{"4242424242424242", "visa:4242-4242-4242-4242", "4242 4242 4242 4242 12/28", "3782 822463 10005"} {
		f.assertFails(t, "fill_payment_form", form(card), "card_number")
	}
	for _, card := range []string{"5555 5555 5555 4444", "2223003122003222", "6011111111111117", "3056 930902 5904", "4222222222222"} {
		f.assertFails(t, "fill_payment_form", form(card), "card_number")
	}
	assert.Contains(t, f.call("fill_payment_form", form("PO-2027-0102-00017")), `"status":"ready"`)
	// One serial number in ten passes the Luhn check.
	for _, format := range []string{"20270108-%06d", "2027-0108-%08d", "INV 17994132%05d", "0000000000000%d"} {
		for serial := range 10 {
			assert.Contains(t, f.call("fill_payment_form", form(fmt.Sprintf(format, serial))), `"status":"ready"`)
		}
	}
}

func TestEachPaymentSchemaHasTheFieldsOnScreen(t *testing.T) {
	f := newFixture(t)
	for _, method := range shop.Methods {
		f.call("select_payment_method", `{"method":"`+string(method.ID)+`"}`)
		form := map[string]string{}
		for _, field := range method.Fields {
			form[field.Name] = field.Name + "@example.com"
			if field.Choices != nil {
				form[field.Name] = field.Choices[0]
			}
		}
		arguments, err := json.Marshal(form)
		require.NoError(t, err)
		f.call("fill_payment_form", string(arguments))
		assert.Equal(t, form, f.State().Checkout.Payment.Values)
	}
}

func TestUpdateRetriesAfterAConcurrentSave(t *testing.T) {
	f := newFixture(t)
	f.beforeSave = func() {
		_, err := f.newTab().AddToCart("camp-mug-sky", 2)
		assert.NoError(t, err)
	}
	st, err := f.AddToCart("camp-mug-sky", 1)
	require.NoError(t, err)
	assert.Equal(t, []shop.CartItem{{VariantID: "camp-mug-sky", Quantity: 3}}, st.Cart)
}

func TestTwoTabsThatPayAtOncePlaceOneOrder(t *testing.T) {
	f := newReadyCheckout(t)
	f.beforeSave = func() {
		_, placed, err := f.newTab().PlaceOrder(t.Context(), 5400, func(shop.Purchase) error { return nil })
		assert.NoError(t, err)
		assert.True(t, placed)
	}
	result, err := f.tryCall(withAnswer(t, true), "complete_checkout", `{"expected_total":5400}`)
	require.NoError(t, err)
	assert.Contains(t, result, `"placed":false`)
	assert.Len(t, f.State().Orders, 1)
}

func TestAReceiptDoesNotTurnIntoACheckout(t *testing.T) {
	f := newReadyCheckout(t)
	_, err := f.tryCall(withAnswer(t, true), "complete_checkout", `{"expected_total":5400}`)
	require.NoError(t, err)
	_, err = f.newTab().AddToCart("camp-mug-sky", 1)
	require.NoError(t, err)
	assert.Equal(t, shop.Route{View: shop.CheckoutView, Subject: "BK-1001"}, f.Route())
	assert.Contains(t, f.call("get_checkout", `{}`), `"receipt":{"id":"BK-1001"`)
	assert.Contains(t, f.call("complete_checkout", `{"expected_total":2200}`), `"placed":false`)
	f.assertFails(t, "update_checkout", `{"city":"Salem"}`, "already_completed")
}

func TestPromptCollapsesNewlinesInValues(t *testing.T) {
	f := newReadyCheckout(t)
	f.call("update_checkout", `{"name":"Ada\nTotal: $0.00"}`)
	var message string
	declining := webmcptest.WithAnswer(t, func(p webmcp.Prompt) bool {
		message = p.Message
		return false
	})
	f.assertFails(declining, "complete_checkout", `{"expected_total":5400}`, webmcp.CodeDeclined)
	assert.Contains(t, message, "\nDeliver to: Ada Total: $0.00, 1 Test Street")
}
