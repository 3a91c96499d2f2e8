//go:build !js

package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func newTestSite(t *testing.T, s *store) http.Handler {
	site, err := newSite(s)
	require.NoError(t, err)
	return site
}

func signIn(t *testing.T, site http.Handler, name string) testing.TB {
	visitor := webmcptest.WithBackend(t, site)
	_, err := fetch.Post[fetch.Response](visitor.Context(), "/sign-in", fetch.Form{"name": {name}})
	require.NoError(t, err)
	return visitor
}

func TestBuyingConfirmsAndThenOpensTheOrders(t *testing.T) {
	t.Parallel()
	visitor := signIn(t, newTestSite(t, newStore()), "ada")
	var seen []string
	visitor = webmcptest.WithNavigation(visitor, func(url string) { seen = append(seen, url) })
	visitor = webmcptest.WithAnswer(visitor, func(p webmcp.Prompt) bool {
		seen = append(seen, p.Title)
		return true
	})

	page := webmcptest.Visit(visitor, "/products/cap")
	placed, err := webmcptest.Call[order](visitor, page.Tool("buy_product"), productInput{"cap"})
	require.NoError(t, err)
	assert.Equal(t, order{Number: 1, Product: "Wool cap", Dollars: 22}, placed)
	assert.Equal(t, []string{"Pay $22?", "/orders"}, seen)
}

func TestToolListDependsOnUserAndPage(t *testing.T) {
	t.Parallel()
	site := newTestSite(t, newStore())
	anonymous, ada := webmcptest.WithBackend(t, site), signIn(t, site, "ada")
	assert.Equal(t, []string{"open_product", "search_products"}, webmcptest.Visit(anonymous, "/products/cap").Names())
	assert.Equal(t, []string{"buy_product", "open_product", "search_products"}, webmcptest.Visit(ada, "/products/cap").Names())
	assert.Equal(t, []string{"cancel_order", "list_orders", "open_product", "search_products"}, webmcptest.Visit(ada, "/orders").Names())
	assert.Empty(t, webmcptest.Lint(t, newTools(newStore())...))
}

func TestUserCannotCancelAnotherUsersOrder(t *testing.T) {
	t.Parallel()
	s := newStore()
	s.placeOrder("ada", s.products[0], "key")
	other := signIn(t, newTestSite(t, s), "grace")
	_, err := webmcptest.Call[order](other, webmcptest.Visit(other, "/orders").Tool("cancel_order"), orderInput{1})
	assert.EqualError(t, err, errNoOrder.Message)
}

func TestAnApprovalDoesNotCarryOverToAnotherUser(t *testing.T) {
	t.Parallel()
	s := newStore()
	ada := signIn(t, newTestSite(t, s), "ada")
	visitor := webmcptest.WithAnswer(ada, func(webmcp.Prompt) bool {
		postForm(t, ada, "/sign-in", fetch.Form{"name": {"grace"}}) // as from another tab
		return true
	})
	_, err := webmcptest.Call[order](visitor, webmcptest.Visit(visitor, "/products/cap").Tool("buy_product"), productInput{"cap"})
	require.Error(t, err)
	assert.Empty(t, s.orders)
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func TestTheSameToolsOverMCP(t *testing.T) {
	t.Parallel()
	s := newStore()
	site := newTestSite(t, s)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	var prompt string
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "0"}, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			prompt = req.Params.Message
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}, nil
		},
	})
	connect := func(token string) (*mcp.ClientSession, error) {
		transport := &mcp.StreamableClientTransport{Endpoint: server.URL + "/mcp", HTTPClient: &http.Client{Transport: bearer(token)}}
		return client.Connect(t.Context(), transport, nil)
	}
	_, err := connect("unknown")
	require.Error(t, err)

	session, err := connect(createToken(t, signIn(t, site, "ada")))
	require.NoError(t, err)
	defer session.Close()
	list, err := session.ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Len(t, list.Tools, len(newTools(s)))
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "buy_product", Arguments: productInput{"mug"}})
	require.NoError(t, err)
	assert.False(t, result.IsError)
	assert.Contains(t, prompt, "Pay $14?")
	assert.Len(t, s.listOrders("ada"), 1)
}
