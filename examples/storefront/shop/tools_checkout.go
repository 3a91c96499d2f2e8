package shop

import (
	"cmp"
	"context"
	"strings"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A Status is the stage of a checkout.
type Status string

// The statuses.
const (
	Incomplete Status = "incomplete"
	Ready      Status = "ready"
	Completed  Status = "completed"
)

// CheckoutStatus is the checkout and what it still needs, or its receipt.
type CheckoutStatus struct {
	Status        Status        `json:"status"`
	Messages      []FieldError  `json:"messages,omitempty"`
	Details       *Details      `json:"details"` // Once the order is placed, they are in the receipt.
	PaymentMethod PaymentMethod `json:"payment_method"`
	Total         Cents         `json:"total"`
	Currency      string        `json:"currency"`
	Receipt       *Order        `json:"receipt"`
}

func (s *Shop) toStatus(st *State, err error) (CheckoutStatus, error) {
	if err != nil {
		return CheckoutStatus{}, err
	}
	p := st.Purchase()
	if receipt := s.findReceipt(st); receipt != nil {
		receipt.Placed = receipt.LocalTime()
		method := cmp.Or(receipt.PaymentMethod, p.PaymentMethod) // an order in format 1 has none
		return CheckoutStatus{Status: Completed, PaymentMethod: method, Total: receipt.Total, Currency: Currency, Receipt: receipt}, nil
	}
	c := CheckoutStatus{Status: Ready, Details: p.Details, PaymentMethod: p.PaymentMethod, Total: p.Total, Currency: Currency}
	c.Messages = st.Validate()
	if c.Messages != nil {
		c.Status = Incomplete
	}
	return c, nil
}

func (s *Shop) getCheckout(context.Context, noInput) (CheckoutStatus, error) {
	return s.toStatus(s.State(), nil)
}

func (s *Shop) updateCheckout(_ context.Context, in DetailsUpdate) (CheckoutStatus, error) {
	return s.toStatus(s.UpdateDetails(in))
}

func (s *Shop) getOrderSummary(context.Context, noInput) (Purchase, error) {
	st := s.State()
	if receipt := s.findReceipt(st); receipt != nil {
		return receipt.Purchase, nil
	}
	return st.Purchase(), nil
}

type methodInput struct {
	Method PaymentMethod `json:"method"` // How to pay.
}

func (s *Shop) selectPaymentMethod(_ context.Context, in methodInput) (CheckoutStatus, error) {
	return s.toStatus(s.SelectMethod(in.Method))
}

// newPaymentHandler returns the handler whose schema has just the fields that are on screen.
func (s *Shop) newPaymentHandler(method PaymentMethod) webmcp.Handler {
	switch method {
	case Wallet:
		return webmcp.Func(s.fillWallet)
	case Invoice:
		return webmcp.Func(s.fillInvoice)
	}
	return webmcp.Func(s.fillCard)
}

type cardInput struct {
	Cardholder string `json:"cardholder" jsonschema:"minLength=1,maxLength=80"` // The name on the card.
	Card       Card   `json:"card"`                                             // The test card to use.
}

func (s *Shop) fillCard(_ context.Context, in cardInput) (CheckoutStatus, error) {
	return s.toStatus(s.FillPayment(map[string]string{"cardholder": in.Cardholder, "card": string(in.Card)}))
}

type walletInput struct {
	Email string `json:"wallet_email" jsonschema:"format=email,maxLength=80"` // The wallet's email address.
}

func (s *Shop) fillWallet(_ context.Context, in walletInput) (CheckoutStatus, error) {
	return s.toStatus(s.FillPayment(map[string]string{"wallet_email": in.Email}))
}

type invoiceInput struct {
	Company   string `json:"company" jsonschema:"minLength=1,maxLength=80"`   // The company's name.
	Reference string `json:"reference" jsonschema:"minLength=1,maxLength=80"` // Its reference for the purchase.
}

func (s *Shop) fillInvoice(_ context.Context, in invoiceInput) (CheckoutStatus, error) {
	return s.toStatus(s.FillPayment(map[string]string{"company": in.Company, "reference": in.Reference}))
}

type completeInput struct {
	ExpectedTotal Cents `json:"expected_total" jsonschema:"minimum=0"` // The total that the buyer agreed to, in cents.
}

type completeOutput struct {
	Placed bool `json:"placed"` // False if the order had been placed already.
	CheckoutStatus
}

func (s *Shop) completeCheckout(ctx context.Context, in completeInput) (completeOutput, error) {
	confirm := func(p Purchase) error { return webmcp.Confirm(ctx, newPaymentPrompt(p)) }
	st, placed, err := s.PlaceOrder(ctx, in.ExpectedTotal, confirm)
	status, err := s.toStatus(st, err)
	return completeOutput{placed, status}, err
}

func newPaymentPrompt(p Purchase) webmcp.Prompt {
	total := p.Total.String()
	return webmcp.Prompt{
		Title:   "Let the agent place this order?",
		Message: formatRows(p.ChargeRows()) + "Total: " + total + "\n\n" + formatRows(p.DetailRows()) + "\nPayment is simulated.",
		Approve: "Pay " + total,
	}
}

// formatRows gives each row one line, so that a value from an agent cannot imitate another row.
func formatRows(rows []Row) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(row.Label + ": " + collapseWhitespace(row.Value) + "\n")
	}
	return text.String()
}

func (s *Shop) navigateToStorefront(context.Context, noInput) (Cart, error) {
	s.Navigate(Route{View: BrowseView})
	return s.State().PricedCart(), nil
}
