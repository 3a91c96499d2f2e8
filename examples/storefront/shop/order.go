package shop

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// An Order is a purchase that has been paid for.
type Order struct {
	ID     string    `json:"id"`
	Placed time.Time `json:"placed"`
	Purchase
}

// LocalTime returns Placed in the visitor's time zone, for every displayed date.
func (o Order) LocalTime() time.Time { return o.Placed.Local() }

// FindOrder returns nil for an unknown ID.
func (st *State) FindOrder(id string) *Order {
	for _, order := range st.Orders {
		if order.ID == id {
			return &order
		}
	}
	return nil
}

// findJustPlaced returns the latest order until the cart next changes, and otherwise nil.
func (st *State) findJustPlaced() *Order {
	if !st.Paid || len(st.Orders) == 0 {
		return nil
	}
	return &st.Orders[len(st.Orders)-1]
}

// findReceipt returns the order that the checkout's tools describe: the one whose
// receipt is open, or else the one just placed. It is nil while a checkout is in progress.
func (s *Shop) findReceipt(st *State) *Order {
	if route := s.page.Route(); route.View == CheckoutView {
		return cmp.Or(st.FindOrder(route.Subject), st.findJustPlaced())
	}
	return st.findJustPlaced()
}

// PlaceOrder pays, if approve returns nil and the purchase does not change meanwhile.
// The page then shows the receipt or the error, whichever route is open.
// Once the order is placed, a repeat places nothing and reports placed as false.
func (s *Shop) PlaceOrder(ctx context.Context, expected Cents, approve func(Purchase) error) (st *State, placed bool, err error) {
	select {
	case s.paymentLock <- struct{}{}:
		defer func() { <-s.paymentLock }()
	case <-ctx.Done():
		return nil, false, ctx.Err()
	}
	shown := s.State()
	if s.findReceipt(shown) != nil {
		return shown, false, nil
	}
	if err := shown.checkReady(expected); err != nil {
		return nil, false, prefixNoOrder(err)
	}
	s.page.Alert("") // clears the error of an earlier attempt
	s.page.Refresh()
	if err := approve(shown.Purchase()); err != nil {
		return nil, false, err
	}
	st, err = s.save(func(now *State) error {
		placed = !now.Paid
		if now.Paid { // in another tab
			return nil
		}
		return now.pay(shown)
	})
	if err != nil {
		err = prefixNoOrder(err)
		s.page.Alert(err.Error())
		s.page.Refresh()
		return nil, false, err
	}
	s.Route() // redirects an open checkout, so that the receipt replaces it in the history
	s.Navigate(st.resolve(Route{View: CheckoutView}))
	return st, placed, nil
}

func (st *State) checkReady(expected Cents) error {
	if fieldErrors := st.Validate(); fieldErrors != nil {
		return newError("not_ready", "The checkout is incomplete. "+fieldErrors[0].Message)
	}
	if total := st.Purchase().Total; total != expected {
		cents := strconv.Itoa(int(total))
		return newError("total_changed", "The total is "+total.String()+" ("+cents+" cents), not "+expected.String()+", and needs approval.")
	}
	return nil
}

// pay turns the cart into an order, if it is still the one that was approved.
func (st *State) pay(approved *State) error {
	purchase := st.Purchase()
	switch {
	case len(st.Orders) != len(approved.Orders):
		return newError("checkout_changed", "Another tab placed one during approval.")
	case len(purchase.Lines) == 0:
		return newError("checkout_changed", "The cart was emptied during approval.")
	case !purchase.hasSameRows(approved.Purchase()):
		return newError("checkout_changed", "The cart or the checkout changed during approval. The total is now "+purchase.Total.String()+".")
	case Card(purchase.PaymentForm["card"]) == Declines:
		return newError("payment_declined", "The test card was declined. Choose the one that approves, or another method.")
	}
	id := "BK-" + strconv.Itoa(1001+len(st.Orders))
	st.Orders = append(st.Orders, Order{id, time.Now().UTC().Truncate(time.Second), purchase})
	st.Cart = nil
	st.Checkout.DiscountCodes = nil
	st.Paid = true
	return nil
}

// prefixNoOrder starts the message of a *webmcp.Error with "No order was placed.".
func prefixNoOrder(err error) error {
	if toolError, ok := errors.AsType[*webmcp.Error](err); ok {
		return newError(toolError.Code, "No order was placed. "+toolError.Message)
	}
	return err
}
