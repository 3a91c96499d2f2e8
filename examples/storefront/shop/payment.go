package shop

import "slices"

// A PaymentMethod is the ID of a [Method].
type PaymentMethod string

// The payment methods.
const (
	TestCard PaymentMethod = "test_card"
	Wallet   PaymentMethod = "wallet"
	Invoice  PaymentMethod = "invoice"
)

// A Card is one of the test cards.
type Card string

// The test cards.
const (
	Approves Card = "approves"
	Declines Card = "declines"
)

// Payment is the chosen method and what has been entered for it.
type Payment struct {
	Method PaymentMethod
	Values map[string]string
}

// A Method is a simulated way to pay, and its form.
type Method struct {
	ID     PaymentMethod
	Title  string
	Fields []Field
}

// A Field is one input of a payment form.
type Field struct {
	Name, Label string
	Choices     []string
	Email       bool
}

func (f Field) accepts(value string) bool {
	switch {
	case f.Choices != nil:
		return slices.Contains(f.Choices, value)
	case f.Email:
		return isEmail(value)
	}
	return value != ""
}

// Methods lists every payment method. The first is the default.
var Methods = []*Method{
	{TestCard, "Test card", []Field{
		{Name: "cardholder", Label: "Name on the card"},
		{Name: "card", Label: "Test card to use", Choices: []string{string(Approves), string(Declines)}},
	}},
	{Wallet, "Test wallet", []Field{
		{Name: "wallet_email", Label: "Wallet email address", Email: true},
	}},
	{Invoice, "Invoice", []Field{
		{Name: "company", Label: "Company name"},
		{Name: "reference", Label: "Purchase reference"},
	}},
}

func findMethod(id PaymentMethod) *Method {
	for _, method := range Methods {
		if method.ID == id {
			return method
		}
	}
	return Methods[0]
}

// Form returns the chosen method.
func (p Payment) Form() *Method { return findMethod(p.Method) }

// SelectMethod chooses how to pay. Another method starts with an empty form.
func (s *Shop) SelectMethod(id PaymentMethod) (*State, error) {
	return s.editCheckout(func(c *Checkout) error {
		if id != c.Payment.Form().ID {
			c.Payment = Payment{Method: id}
		}
		return nil
	})
}

// ErrCardNumber rejects text that contains the number of a real card.
var ErrCardNumber = newError("card_number", "That looks like a card number, and was not saved. Payment here is simulated and takes none.")

// FillPayment fills fields of the chosen method's form.
func (s *Shop) FillPayment(values map[string]string) (*State, error) {
	return s.editCheckout(func(c *Checkout) error {
		method := c.Payment.Form()
		if c.Payment.Values == nil {
			c.Payment.Values = map[string]string{}
		}
		for name, value := range values {
			if !slices.ContainsFunc(method.Fields, func(f Field) bool { return f.Name == name }) {
				return newError("method_changed", "The payment method is now "+string(method.ID)+", which has other fields.")
			}
			value = collapseWhitespace(value)
			if containsCardNumber(value) {
				return ErrCardNumber
			}
			c.Payment.Values[name] = value
		}
		return nil
	})
}
