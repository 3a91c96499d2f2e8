package shop_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

func (f *fixture) list(tool, arguments string) (list shop.Listing) {
	f.t.Helper()
	require.NoError(f.t, json.Unmarshal([]byte(f.call(tool, arguments)), &list))
	return list
}

func searchTitles(query string) (titles []string) {
	for _, p := range shop.Search(query) {
		titles = append(titles, p.Title)
	}
	return titles
}

func TestSearchMatchesPartsOfWords(t *testing.T) {
	for query, title := range map[string]string{
		"tea": "Round Teapot", "pot": "Round Teapot", "book": "Pocket Notebook",
		"sk": "Cast Iron Skillet", "can": "Fig Candle", " CUSH ": "Floor Cushion",
	} {
		assert.Contains(t, searchTitles(query), title, query)
	}
	assert.Equal(t, "Tea Cup and Saucer", searchTitles("tea")[0], "a whole word ranks first")
	assert.Len(t, searchTitles(" "), len(shop.Catalog))
	assert.Empty(t, searchTitles("???"))
}

func TestOneCallFindsTheMostExpensiveProduct(t *testing.T) {
	f := newFixture(t)
	for _, tool := range []string{"search_catalog", "browse_store"} {
		list := f.list(tool, `{"sort":"price_high"}`)
		assert.Equal(t, "wool-throw", list.Products[0].ID, tool)
		assert.Equal(t, len(shop.Catalog), list.Matches, tool)
	}
	assert.Equal(t, "camp-mug", f.list("search_catalog", `{"query":"mug","sort":"price_low"}`).Products[0].ID)
	assert.Equal(t, "everyday-mug", shop.Catalog[0].ID, "sorting leaves the catalogue's order")
}

func TestEveryListedProductCanGoStraightToTheCart(t *testing.T) {
	f := newFixture(t)
	for page := 1; page != 0; {
		list := f.list("browse_store", fmt.Sprintf(`{"page":%d}`, page))
		for _, p := range list.Products {
			cart := f.call("update_cart", `{"lines":[{"variant_id":"`+p.DefaultVariantID+`","quantity":1}]}`)
			assert.Contains(t, cart, fmt.Sprintf(`"subtotal":%d,`, p.Price))
			f.call("cancel_cart", `{}`)
		}
		page = list.NextPage
	}
	assert.Contains(t, f.call("search_catalog", `{"query":"skillet"}`), `"price":6400,"max_price":8200`)
}

func TestAnEmptyListSuggestsWhatToTry(t *testing.T) {
	f := newFixture(t)
	assert.Contains(t, f.list("search_catalog", `{"query":"zeppelin"}`).Suggestion, "leave out query")
	assert.Contains(t, f.list("search_catalog", `{"query":"mug","max_price":500}`).Suggestion, "camp-mug-sky, at $16.00")
	assert.Equal(t, "The last page is 2.", f.list("browse_store", `{"collection":"table","page":3}`).Suggestion)
	assert.Empty(t, f.list("search_catalog", `{"query":"mug"}`).Suggestion)
}

func TestPolicySearchReturnsOnlyRelatedEntries(t *testing.T) {
	f := newFixture(t)
	findTitles := func(question string) (titles []string) {
		var out struct {
			Answers    []shop.Policy
			Suggestion string
		}
		require.NoError(t, json.Unmarshal([]byte(f.call("search_shop_policies_and_faqs", `{"query":"`+question+`"}`)), &out))
		assert.Equal(t, len(out.Answers) == 0, out.Suggestion != "", question)
		for _, answer := range out.Answers {
			titles = append(titles, answer.Title)
		}
		return titles
	}
	for _, question := range []string{"Do you gift wrap orders?", "Is there a warranty on cast iron?", "Which days is the shop open?"} {
		assert.Empty(t, findTitles(question), question)
	}
	assert.Equal(t, []string{"Canceling an order"}, findTitles("Can I cancel my order?"))
	for _, policy := range shop.Policies {
		assert.Equal(t, []string{policy.Title}, findTitles(policy.Title))
	}
}

func TestTheOrderHistoryHasLines(t *testing.T) {
	f := newReadyCheckout(t)
	_, err := f.tryCall(withAnswer(t, true), "complete_checkout", `{"expected_total":5400}`)
	require.NoError(t, err)
	assert.Contains(t, f.call("manage_orders", `{}`), `"lines":[{"variant_id":"everyday-mug-moss","title":"Everyday Mug (Moss)","quantity":2`)
}

func TestTheFirstMessagesNameEveryRequiredField(t *testing.T) {
	f := newFixture(t)
	f.call("update_cart", `{"lines":[{"variant_id":"camp-mug-sky","quantity":1}]}`)
	var status shop.CheckoutStatus
	require.NoError(t, json.Unmarshal([]byte(f.call("proceed_to_checkout", `{}`)), &status))
	var fields []string
	for _, message := range status.Messages {
		fields = append(fields, message.Field)
	}
	assert.Equal(t, []string{"name", "email", "street", "city", "postal_code", "country", "cardholder", "card"}, fields)
}

func TestTheRegionIsPartOfTheAddress(t *testing.T) {
	f := newReadyCheckout(t)
	assert.Contains(t, f.call("update_checkout", `{"region":"Oregon"}`), `"region":"Oregon"`)
	assert.Equal(t, "Test Buyer, 1 Test Street, Portland, Oregon, 97201, US", f.State().Purchase().DetailRows()[0].Value)
}
