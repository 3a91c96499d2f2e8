package shop_test

import (
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// A fixture is a shop whose store and page are in memory.
type fixture struct {
	*shop.Shop
	t *testing.T

	mu            sync.Mutex
	saved         []byte
	route         shop.Route
	alert         string
	isStorageFull bool
	beforeSave    func() // runs just before the next save
}

// A fakeBrowser is a fixture's shop.Store and shop.Page.
type fakeBrowser struct{ *fixture }

func (p fakeBrowser) Load() *shop.State {
	p.mu.Lock()
	defer p.mu.Unlock()
	st := &shop.State{}
	assert.NoError(p.t, json.Unmarshal(p.saved, st))
	return st
}

func (p fakeBrowser) Save(st *shop.State) (err error) {
	if beforeSave := p.beforeSave; beforeSave != nil {
		p.beforeSave = nil
		beforeSave()
	}
	if p.Load().Revision != st.Revision-1 {
		return shop.ErrStale
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isStorageFull {
		return errors.New("quota exceeded")
	}
	p.saved, err = json.Marshal(st)
	return err
}

func (p fakeBrowser) Route() shop.Route         { return p.route }
func (p fakeBrowser) Navigate(route shop.Route) { p.route = route }
func (p fakeBrowser) Redirect(route shop.Route) { p.route = route }
func (p fakeBrowser) Alert(message string)      { p.alert = message }
func (p fakeBrowser) Refresh()                  {}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, saved: []byte(`{}`)}
	f.Shop = f.newTab()
	return f
}

func (f *fixture) newTab() *shop.Shop { return shop.New(fakeBrowser{f}, fakeBrowser{f}) }

func (f *fixture) tryCall(t testing.TB, name, arguments string) (string, error) {
	for _, tool := range append(f.StorefrontTools(), f.CheckoutTools(f.State().Checkout.Payment.Form().ID)...) {
		if tool.Name == name {
			result, err := webmcptest.Call[json.RawMessage](t, tool, json.RawMessage(arguments))
			if !strings.Contains(arguments, `"limit":10`) { // ten products with their descriptions take about 2,200 bytes
				assert.LessOrEqual(t, len(result), 1500, "Chrome's budget for a result")
			}
			return string(result), err
		}
	}
	panic("no tool " + name)
}

func (f *fixture) call(name, arguments string) string {
	f.t.Helper()
	result, err := f.tryCall(f.t, name, arguments)
	require.NoError(f.t, err)
	return result
}

// assertFails also asserts that the call changes nothing.
func (f *fixture) assertFails(t testing.TB, name, arguments, code string) {
	f.t.Helper()
	saved, route := string(f.saved), f.route
	_, err := f.tryCall(t, name, arguments)
	var failure *webmcp.Error
	require.ErrorAs(f.t, err, &failure)
	assert.Equal(f.t, code, failure.Code, failure.Message)
	assert.Equal(f.t, saved, string(f.saved))
	assert.Equal(f.t, route, f.route)
}

func newReadyCheckout(t *testing.T) *fixture {
	f := newFixture(t)
	f.call("update_cart", `{"lines":[{"variant_id":"everyday-mug-moss","quantity":2}]}`)
	f.call("proceed_to_checkout", `{}`)
	f.call("update_checkout", `{"name":"Test Buyer","email":"buyer@example.com",
		"street":"1 Test Street","city":"Portland","postal_code":"97201","country":"US"}`)
	assert.Contains(t, f.call("fill_payment_form", `{"cardholder":"Test Buyer","card":"approves"}`), `"status":"ready"`)
	return f
}

func withAnswer(t *testing.T, approve bool) testing.TB {
	return webmcptest.WithAnswer(t, func(webmcp.Prompt) bool { return approve })
}

func TestToolsMatchTheManifestAndTheBudgets(t *testing.T) {
	f := newFixture(t)
	webmcptest.CheckManifest(t, "../tools.json", f.StorefrontTools()...)
	assert.Empty(t, webmcptest.Lint(t, f.StorefrontTools()...))
	for _, method := range shop.Methods {
		assert.Empty(t, webmcptest.Lint(t, f.CheckoutTools(method.ID)...))
	}
}

func TestCatalogTools(t *testing.T) {
	f := newFixture(t)
	require.GreaterOrEqual(t, len(shop.Catalog), 40)
	for _, p := range shop.Catalog {
		assert.Contains(t, f.call("get_product", `{"product_id":"`+p.ID+`"}`), p.Variants[0].ID)
	}
	assert.JSONEq(t, `{"products":[{"id":"camp-mug","title":"Camp Mug","description":"Light enamel mug for picnics and campfires.",
		"price":1600,"max_price":1600,"available":true,"default_variant_id":"camp-mug-sky"}],"matches":1,"currency":"USD"}`,
		f.call("search_catalog", `{"query":"Mugs","max_price":2000}`))
	assert.Contains(t, f.call("search_catalog", `{"query":"table kitchen","limit":10}`), `"matches":2`)
	assert.Contains(t, f.call("search_catalog", `{"query":"zeppelin"}`), `"products":[]`)
	assert.Contains(t, f.call("browse_store", `{}`), `{"id":"garden","title":"Garden"}`)
	secondPage := f.call("browse_store", `{"collection":"table","sort":"price_low","limit":8,"page":2,"open":true}`)
	assert.Contains(t, secondPage, `"products":[{"id":"serving-bowl"`)
	assert.Equal(t, shop.Route{View: "browse", Subject: "table", Sort: shop.PriceLow}, f.Route())
	assert.Contains(t, f.call("search_shop_policies_and_faqs", `{"query":"Can I get a refund?"}`), `[{"kind":"returns"`)
	assert.Contains(t, f.call("search_shop_policies_and_faqs", `{"query":"refund","kinds":["privacy"]}`), `"answers":[]`)

	f.assertFails(t, "get_product", `{}`, "no_product")
	f.assertFails(t, "show_variant", `{"variant_id":"camp-mug"}`, "not_found")
	f.call("show_variant", `{"variant_id":"camp-mug-rust"}`)
	assert.Contains(t, f.call("get_product", `{}`), `"id":"camp-mug"`)
}

func TestCartTools(t *testing.T) {
	f := newFixture(t)
	f.assertFails(t, "proceed_to_checkout", `{}`, "empty_cart")
	const mug = `{"variant_id":"everyday-mug-moss","quantity":2}`
	f.assertFails(t, "update_cart", `{"lines":[`+mug+`,{"variant_id":"everyday-mug-slate","quantity":1}]}`, "sold_out")
	f.assertFails(t, "update_cart", `{"lines":[{"variant_id":"everyday-mug-moss","quantity":99}]}`, "not_enough_stock")
	f.assertFails(t, "update_cart", `{"lines":[`+mug+`,`+mug+`]}`, "repeated_variant")
	assert.Contains(t, f.call("update_cart", `{"lines":[`+mug+`,{"variant_id":"camp-mug-sky","quantity":1}]}`), `"subtotal":6400`)
	assert.Contains(t, f.call("update_cart", `{"lines":[{"variant_id":"camp-mug-sky","quantity":0}]}`), `"subtotal":4800`)
	f.isStorageFull = true
	f.assertFails(t, "cancel_cart", `{}`, "storage_failed")
	f.isStorageFull = false
	assert.JSONEq(t, `{"lines":[],"subtotal":0,"currency":"USD"}`, f.call("cancel_cart", `{}`))
}

func TestValidationErrorsAreMessages(t *testing.T) {
	f := newReadyCheckout(t)
	assert.Contains(t, f.call("update_checkout", `{"postal_code":"ABC"}`), `"status":"incomplete","messages":[{"field":"postal_code"`)
	f.assertFails(t, "complete_checkout", `{"expected_total":5400}`, "not_ready")
	corrected := f.call("update_checkout", `{"postal_code":"97201","delivery":"express","discount_codes":["welcome10"]}`)
	assert.Contains(t, corrected, `"total":5820`)
}

func TestThePaymentFormFollowsTheMethod(t *testing.T) {
	f := newReadyCheckout(t)
	f.assertFails(t, "fill_payment_form", `{"cardholder":"4242 4242 4242 4242","card":"approves"}`, "card_number")
	assert.Contains(t, f.call("select_payment_method", `{"method":"invoice"}`), `"field":"company"`)
	f.assertFails(t, "fill_payment_form", `{"cardholder":"Test Buyer","card":"approves"}`, webmcp.CodeInvalidInput)
	assert.Contains(t, f.call("fill_payment_form", `{"company":"Test Co","reference":"1"}`), `"status":"ready"`)
}

func TestNoOrderIsPlacedWithoutApproval(t *testing.T) {
	f := newReadyCheckout(t)
	f.assertFails(withAnswer(t, true), "complete_checkout", `{"expected_total":4800}`, "total_changed")
	f.assertFails(withAnswer(t, false), "complete_checkout", `{"expected_total":5400}`, webmcp.CodeDeclined)

	_, err := f.tryCall(webmcptest.WithAnswer(t, func(p webmcp.Prompt) bool {
		f.call("update_cart", `{"lines":[{"variant_id":"everyday-mug-moss","quantity":0},{"variant_id":"everyday-mug-clay","quantity":2}]}`)
		return p.Approve == "Pay $54.00"
	}), "complete_checkout", `{"expected_total":5400}`)
	require.ErrorContains(t, err, "changed during approval", "even at the same total")

	f.call("fill_payment_form", `{"cardholder":"Test Buyer","card":"declines"}`)
	f.assertFails(withAnswer(t, true), "complete_checkout", `{"expected_total":5400}`, "payment_declined")
	assert.Contains(t, f.alert, "No order was placed.")
	assert.Empty(t, f.State().Orders)
}

func TestConcurrentCallsPlaceOneOrder(t *testing.T) {
	f, promptCount := newReadyCheckout(t), 0
	buyer := webmcptest.WithAnswer(t, func(webmcp.Prompt) bool {
		promptCount++
		return true
	})
	var calls sync.WaitGroup
	for range 5 {
		calls.Go(func() {
			result, err := f.tryCall(buyer, "complete_checkout", `{"expected_total":5400}`)
			if failure, ok := errors.AsType[*webmcp.Error](err); ok && failure.Code == webmcp.CodePending {
				return
			}
			assert.NoError(t, err)
			assert.Contains(t, result, `"receipt":{"id":"BK-1001"`)
		})
	}
	calls.Wait()
	assert.Equal(t, 1, promptCount)
	assert.Len(t, f.State().Orders, 1)
	assert.Contains(t, f.call("get_order_summary", `{}`), `"total":5400`)
	f.assertFails(t, "update_checkout", `{"city":"Salem"}`, "already_completed")
	assert.Contains(t, f.call("manage_orders", `{}`), "BK-1001")
	mug := shop.FindVariant("everyday-mug-moss")
	assert.Equal(t, mug.Stock-2, f.State().RemainingStock(mug))
}
