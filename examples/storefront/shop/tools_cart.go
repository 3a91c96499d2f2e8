package shop

import (
	"context"
	"slices"
	"time"
)

func toCart(st *State, err error) (Cart, error) {
	if err != nil {
		return Cart{}, err
	}
	return st.PricedCart(), nil
}

func (s *Shop) getCart(context.Context, noInput) (Cart, error) {
	return s.State().PricedCart(), nil
}

type cartInput struct {
	Lines []CartItem `json:"lines" jsonschema:"minItems=1,maxItems=10"` // The lines to change.
}

func (s *Shop) updateCart(_ context.Context, in cartInput) (Cart, error) {
	return toCart(s.UpdateCart(in.Lines...))
}

func (s *Shop) cancelCart(context.Context, noInput) (Cart, error) {
	return toCart(s.EmptyCart())
}

func (s *Shop) proceedToCheckout(context.Context, noInput) (CheckoutStatus, error) {
	return s.toStatus(s.BeginCheckout())
}

type orderSummary struct {
	ID    string `json:"id"`
	Date  string `json:"date" jsonschema:"format=date"` // In the shopper's time zone.
	Lines []Line `json:"lines"`
	Total Cents  `json:"total"` // With the discount and shipping.
}

type ordersOutput struct {
	Orders   []orderSummary `json:"orders"`
	Currency string         `json:"currency"`
}

func (s *Shop) manageOrders(context.Context, noInput) (ordersOutput, error) {
	const maxOrders = 10
	s.Navigate(Route{View: OrdersView})
	orders := s.State().Orders
	slices.Reverse(orders)
	out := ordersOutput{Currency: Currency}
	for _, order := range orders[:min(maxOrders, len(orders))] {
		out.Orders = append(out.Orders, orderSummary{order.ID, order.LocalTime().Format(time.DateOnly), order.Lines, order.Total})
	}
	return out, nil
}
