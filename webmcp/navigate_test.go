package webmcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func newActionTool(run func(ctx context.Context) error) webmcp.Tool {
	return webmcp.Tool{Name: "do", Description: "Does it.", Handler: webmcp.Func(func(ctx context.Context, _ struct{}) (bool, error) {
		return true, run(ctx)
	})}
}

// recordNavigations calls a tool, and returns where the page would go.
func recordNavigations(t *testing.T, run func(ctx context.Context) error) (urls []string, err error) {
	watched := webmcptest.WithNavigation(t, func(url string) { urls = append(urls, url) })
	_, err = webmcptest.Call[bool](watched, newActionTool(run), nil)
	return urls, err
}

func TestNavigateTakesARelativeOrAnHTTPSURL(t *testing.T) {
	for _, url := range []string{
		"/", "/a b?c=//d#e", "/é", "/.//a", "cart", "../cart", "?a=b:c", "#a:b",
		"https://pay.example", "HTTPS://pay.example:8443/a@b?c#d",
	} {
		urls, err := recordNavigations(t, func(ctx context.Context) error { return webmcp.Navigate(ctx, url) })
		require.NoError(t, err, url)
		assert.Equal(t, []string{url}, urls)
	}
	for _, url := range []string{
		"", " /a", " //other.example", "a:b", "//other.example", "/\\other.example", "/\t/other.example", "/\n/other.example",
		"javascript:alert(1)", "javascript://https://a/%0aalert(1)", "data:text/html,a", "http://pay.example", "https:pay.example",
		"https://", "https:///a", "https://shop.example@other.example", "https://a:b/",
	} {
		urls, err := recordNavigations(t, func(ctx context.Context) error { return webmcp.Navigate(ctx, url) })
		assert.ErrorContains(t, err, "webmcp: Navigate to", url)
		assert.Empty(t, urls)
	}
}

func TestOnlyACallThatSucceedsNavigates(t *testing.T) {
	errNo := errors.New("no")
	inner := func(outcome error) webmcp.Tool {
		return newActionTool(func(ctx context.Context) error { return errors.Join(webmcp.Navigate(ctx, "/inner"), outcome) })
	}
	for _, c := range []struct {
		inner, outer error
		expected     []string
	}{
		{nil, nil, []string{"/inner"}},
		{errNo, nil, []string{"/outer"}},
		{nil, errNo, nil},
	} {
		urls, _ := recordNavigations(t, func(ctx context.Context) error {
			assert.NoError(t, webmcp.Navigate(ctx, "/outer"))
			_, _ = inner(c.inner).Call(ctx, nil)
			return c.outer
		})
		assert.Equal(t, c.expected, urls)
	}
}

func TestNavigateNeedsARunningCall(t *testing.T) {
	assert.ErrorContains(t, webmcp.Navigate(t.Context(), "/"), "needs the context that a handler")
	var kept context.Context
	urls, _ := recordNavigations(t, func(ctx context.Context) error {
		kept = ctx
		return nil
	})
	assert.ErrorContains(t, webmcp.Navigate(kept, "/"), "the call is over")
	assert.Empty(t, urls)
}

func TestEachCallHasAnIDOfItsOwn(t *testing.T) {
	assert.Empty(t, webmcp.CallID(t.Context()))
	var ids []string
	inner := newActionTool(func(ctx context.Context) error {
		ids = append(ids, webmcp.CallID(ctx))
		return nil
	})
	outer := newActionTool(func(ctx context.Context) error {
		_, _ = inner.Call(ctx, nil)
		_, _ = inner.Call(ctx, nil)
		ids = append(ids, webmcp.CallID(ctx))
		return nil
	})
	for range 2 {
		_, err := outer.Call(t.Context(), nil)
		require.NoError(t, err)
	}
	assert.Equal(t, []string{ids[2] + ".1", ids[2] + ".2"}, ids[:2])
	assert.NotEqual(t, ids[2], ids[5])
}

func ExampleNavigate() {
	type product struct {
		ID int `json:"id"`
	}
	_ = webmcp.Tool{
		Name:        "open_product",
		Description: "Open a product's page.",
		Handler: webmcp.Func(func(ctx context.Context, in product) (string, error) {
			path := fmt.Sprint("/products/", in.ID)
			return "Opening " + path, webmcp.Navigate(ctx, path)
		}),
	}

	fmt.Println(webmcp.Navigate(context.Background(), "//other.example"))
	// Output: webmcp: Navigate to "//other.example": give a relative URL such as "/orders" or "?page=2", or a full https URL with no user name
}

func ExampleCallID() {
	charged := map[string]bool{} // on a site: a unique column, or the payment provider's idempotency key
	charge := webmcp.Tool{
		Name:        "charge",
		Description: "Charge the saved card.",
		Handler: webmcp.Func(func(ctx context.Context, _ struct{}) (int, error) {
			charged[webmcp.CallID(ctx)] = true
			return len(charged), nil
		}),
	}
	for range 2 {
		result, _ := charge.Call(context.Background(), json.RawMessage(`{}`))
		fmt.Println(string(result))
	}
	// Output:
	// {"result":1}
	// {"result":2}
}
