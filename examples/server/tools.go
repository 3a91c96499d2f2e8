//go:build !js

package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// allowTool gives each page the tools that suit it, and an MCP client all of them.
// The page's name comes from the visitor, so only the session decides what needs a sign-in.
func allowTool(r *http.Request, tool webmcp.Tool) bool {
	signedIn := userFromContext(r.Context()) != ""
	isMCP := r.URL.Path == "/mcp"
	page := r.URL.Query().Get("page")
	switch tool.Name {
	case "search_products", "open_product":
		return true
	case "buy_product":
		return signedIn && (isMCP || page == "product")
	}
	return signedIn && (isMCP || page == "orders")
}

func newTools(s *store) []webmcp.Tool {
	t := tools{s}
	// The results are trusted, since they hold only the shop's own data.
	readOnly := webmcp.Annotations{ReadOnlyHint: true, TrustedContentHint: true}
	navigates := webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true}
	consequential := webmcp.Annotations{ConsequentialHint: true, TrustedContentHint: true}
	return []webmcp.Tool{{
		Name:        "search_products",
		Description: "Find products by name, with their IDs and prices.",
		Annotations: readOnly,
		Handler:     webmcp.Func(t.searchProducts),
	}, {
		Name:        "open_product",
		Description: "Open a product's page, where a person who has signed in can buy it.",
		Annotations: navigates,
		Handler:     webmcp.Func(t.openProduct),
	}, {
		Name:        "buy_product",
		Description: "Buy one of a product, once the person has approved its price, and open their orders.",
		Annotations: consequential,
		Handler:     webmcp.Func(t.buyProduct),
	}, {
		Name:        "list_orders",
		Description: "List the person's orders.",
		Annotations: readOnly,
		Handler:     webmcp.Func(t.listOrders),
	}, {
		Name:        "cancel_order",
		Description: "Cancel one of the person's orders for good, once they have approved.",
		Annotations: consequential,
		Handler:     webmcp.Func(t.cancelOrder),
	}}
}

type tools struct{ store *store }

type searchInput struct {
	Query string `json:"query,omitempty" jsonschema_description:"Part of a product's name. Leave it out for all."`
}

type productInput struct {
	Product string `json:"product" jsonschema_description:"A product's ID, from search_products."`
}

type orderInput struct {
	Order int `json:"order" jsonschema_description:"An order's number, from list_orders."`
}

var (
	errNoProduct = &webmcp.Error{Code: "not_found", Message: "There is no such product. Find its ID with search_products."}
	errNoOrder   = &webmcp.Error{Code: "not_found", Message: "The person has no such order. Find its number with list_orders."}
)

func (t tools) searchProducts(_ context.Context, in searchInput) ([]product, error) {
	return t.store.searchProducts(in.Query), nil
}

func (t tools) openProduct(ctx context.Context, in productInput) (product, error) {
	p, found := t.store.findProduct(in.Product)
	if !found {
		return product{}, errNoProduct
	}
	return p, webmcp.Navigate(ctx, "/products/"+p.ID)
}

// buyProduct only reads before Confirm, since that part runs again after the approval.
func (t tools) buyProduct(ctx context.Context, in productInput) (order, error) {
	p, found := t.store.findProduct(in.Product)
	if !found {
		return order{}, errNoProduct
	}
	prompt := webmcp.Prompt{Title: fmt.Sprintf("Pay $%d?", p.Dollars), Message: p.Name, Approve: "Pay"}
	if err := webmcp.Confirm(ctx, prompt); err != nil {
		return order{}, err
	}
	placed := t.store.placeOrder(userFromContext(ctx), p, webmcp.CallID(ctx))
	return placed, webmcp.Navigate(ctx, "/orders")
}

func (t tools) listOrders(ctx context.Context, _ struct{}) ([]order, error) {
	return t.store.listOrders(userFromContext(ctx)), nil
}

func (t tools) cancelOrder(ctx context.Context, in orderInput) (order, error) {
	o, found := t.store.findOrder(userFromContext(ctx), in.Order)
	if !found {
		return order{}, errNoOrder
	}
	if o.Canceled {
		return o, nil
	}
	prompt := webmcp.Prompt{Title: fmt.Sprintf("Cancel order %d?", o.Number), Message: o.Product, Approve: "Cancel it", Decline: "Keep it"}
	if err := webmcp.Confirm(ctx, prompt); err != nil {
		return order{}, err
	}
	return t.store.cancelOrder(o.Number), nil
}
