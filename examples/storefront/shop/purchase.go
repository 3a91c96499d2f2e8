package shop

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Purchase is all that a buyer approves. Amounts are in cents.
type Purchase struct {
	Cart
	Discount Cents `json:"discount"`
	Shipping Cents `json:"shipping"`
	Total    Cents `json:"total"`

	// The oldest orders have no details, and nothing about payment.
	Details       *Details          `json:"details"`
	PaymentMethod PaymentMethod     `json:"payment_method,omitempty"`
	PaymentForm   map[string]string `json:"payment_form,omitempty"`
}

const welcomeCode = "WELCOME10"

// Purchase prices the cart with the checkout's choices.
func (st *State) Purchase() Purchase {
	details, payment := st.Checkout.Details, st.Checkout.Payment
	details.Delivery = cmp.Or(details.Delivery, Standard)
	p := Purchase{Cart: st.PricedCart(), Details: &details, PaymentMethod: payment.Form().ID, PaymentForm: payment.Values}
	if slices.Contains(details.DiscountCodes, welcomeCode) {
		p.Discount = p.Subtotal / 10
	}
	switch {
	case details.Delivery == Express:
		p.Shipping = 1500
	case p.Subtotal < 7500:
		p.Shipping = 600
	}
	p.Total = p.Subtotal - p.Discount + p.Shipping
	return p
}

// A Row is a label and a value that describe a purchase. The checkout, the dialog, the receipt and
// the order history all show the same rows.
type Row struct{ Label, Value string }

// ChargeRows returns the rows that add up to the total. The discount always has
// one, so that nothing moves while a code is typed.
func (p Purchase) ChargeRows() (rows []Row) {
	for _, line := range p.Lines {
		rows = append(rows, Row{strconv.Itoa(line.Quantity) + " × " + line.Title, line.Total.String()})
	}
	discount := Row{"Discount", "None"}
	if p.Discount > 0 {
		discount.Value = "−" + p.Discount.String()
	}
	delivery := Row{"Delivery", p.Shipping.String()}
	if p.Details != nil {
		delivery.Label += " (" + p.Details.Delivery.Title() + ")"
	}
	return append(rows, discount, delivery)
}

// DetailRows returns the rows that say where the goods go, and how they are paid for.
func (p Purchase) DetailRows() []Row {
	d := p.Details
	if d == nil {
		return nil
	}
	address := []string{d.Name, d.Street, d.City, d.Region, d.PostalCode, string(d.Country)}
	address = slices.DeleteFunc(address, func(part string) bool { return part == "" })
	rows := []Row{
		{"Deliver to", strings.Join(address, ", ")},
		{"Email", d.Email},
	}
	if p.Discount > 0 {
		rows = append(rows, Row{"Discount code", strings.Join(d.DiscountCodes, ", ")})
	}
	method := findMethod(p.PaymentMethod)
	rows = append(rows, Row{"Payment", method.Title})
	for _, field := range method.Fields {
		rows = append(rows, Row{field.Label, p.PaymentForm[field.Name]})
	}
	return rows
}

// hasSameRows reports whether two purchases show the buyer the same rows.
func (p Purchase) hasSameRows(other Purchase) bool {
	return slices.Equal(p.ChargeRows(), other.ChargeRows()) && slices.Equal(p.DetailRows(), other.DetailRows())
}
