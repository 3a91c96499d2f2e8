package shop

import (
	"slices"
	"strings"
)

// Checkout holds the values of the checkout form.
type Checkout struct {
	Details
	Payment Payment
}

// A Country is one that the shop delivers to.
type Country string

// The countries.
const (
	US Country = "US"
	CA Country = "CA"
	GB Country = "GB"
)

// A DeliverySpeed is a shipping option.
type DeliverySpeed string

// The speeds.
const (
	Standard DeliverySpeed = "standard"
	Express  DeliverySpeed = "express"
)

// Title says how long the delivery takes.
func (s DeliverySpeed) Title() string {
	if s == Express {
		return "Express, 1 to 2 days"
	}
	return "Standard, 3 to 5 days"
}

// Details are the buyer, the delivery and the discounts.
type Details struct {
	Name          string        `json:"name,omitempty"`
	Email         string        `json:"email,omitempty"`
	Street        string        `json:"street,omitempty"`
	City          string        `json:"city,omitempty"`
	Region        string        `json:"region,omitempty"`
	PostalCode    string        `json:"postal_code,omitempty"`
	Country       Country       `json:"country,omitempty"`
	Delivery      DeliverySpeed `json:"delivery,omitempty"`
	DiscountCodes []string      `json:"discount_codes,omitempty"`
}

// A DetailsUpdate holds the details to change. Omitted fields keep their values.
type DetailsUpdate struct {
	Name          *string        `json:"name" jsonschema:"maxLength=80"`                      // The buyer's full name.
	Email         *string        `json:"email" jsonschema:"maxLength=120"`                    // Where the receipt goes.
	Street        *string        `json:"street" jsonschema:"maxLength=120"`                   // With the house number.
	City          *string        `json:"city" jsonschema:"maxLength=80"`                      // The city to deliver to.
	Region        *string        `json:"region" jsonschema:"maxLength=80"`                    // The state or province, if any.
	PostalCode    *string        `json:"postal_code" jsonschema:"maxLength=12"`               // The postal or ZIP code.
	Country       *Country       `json:"country"`                                             // The country to deliver to.
	Delivery      *DeliverySpeed `json:"delivery"`                                            // How fast to ship.
	DiscountCodes *[]string      `json:"discount_codes" jsonschema:"maxItems=3,maxLength=20"` // Replaces the codes applied so far.
}

// A FieldError is a missing or invalid field of the checkout.
type FieldError struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

// Validate returns an error for each missing or invalid field.
func (st *State) Validate() (fieldErrors []FieldError) {
	c := &st.Checkout
	addErrorIf := func(invalid bool, field, message string) {
		if invalid {
			fieldErrors = append(fieldErrors, FieldError{field, message})
		}
	}
	addErrorIf(len(st.Lines()) == 0, "cart", "The cart is empty.")
	addErrorIf(c.Name == "", "name", "Enter a name.")
	addErrorIf(!isEmail(c.Email), "email", "Enter a valid email address.")
	addErrorIf(c.Street == "", "street", "Enter a street address.")
	addErrorIf(c.City == "", "city", "Enter a city.")
	hasCountry := postalFormats[c.Country] != nil
	if hasCountry {
		addErrorIf(!isPostalCode(c.PostalCode, c.Country), "postal_code", "Enter a valid "+string(c.Country)+" postal code.")
	} else {
		addErrorIf(c.PostalCode == "", "postal_code", "Enter a postal code.")
	}
	addErrorIf(!hasCountry, "country", "Choose a country.")
	for _, code := range c.DiscountCodes {
		addErrorIf(code != welcomeCode, "discount_codes", code+" is not a valid code.")
	}
	for _, field := range c.Payment.Form().Fields {
		addErrorIf(!field.accepts(c.Payment.Values[field.Name]), field.Name, "Give the "+strings.ToLower(field.Label)+".")
	}
	return fieldErrors
}

// BeginCheckout goes to the checkout, if there is something to buy.
func (s *Shop) BeginCheckout() (*State, error) {
	st := s.State()
	if len(st.Lines()) == 0 {
		return nil, newError("empty_cart", "The cart is empty. Add something before going to checkout.")
	}
	s.Navigate(Route{View: CheckoutView})
	return st, nil
}

func (s *Shop) editCheckout(edit func(*Checkout) error) (*State, error) {
	return s.update(func(st *State) error {
		if s.findReceipt(st) != nil {
			return newError("already_completed", "The order has been placed and cannot be changed. Go back to the storefront to start another.")
		}
		return edit(&st.Checkout)
	})
}

// UpdateDetails saves invalid values too; [State.Validate] reports them.
func (s *Shop) UpdateDetails(u DetailsUpdate) (*State, error) {
	return s.editCheckout(func(c *Checkout) error {
		setIfPresent(&c.Name, u.Name)
		setIfPresent(&c.Email, u.Email)
		setIfPresent(&c.Street, u.Street)
		setIfPresent(&c.City, u.City)
		setIfPresent(&c.Region, u.Region)
		setIfPresent(&c.PostalCode, u.PostalCode)
		setIfPresent(&c.Country, u.Country)
		setIfPresent(&c.Delivery, u.Delivery)
		if u.DiscountCodes != nil {
			c.DiscountCodes = normalizeCodes(*u.DiscountCodes)
		}
		return nil
	})
}

func setIfPresent[T ~string](field, value *T) {
	if value != nil {
		*field = T(collapseWhitespace(string(*value)))
	}
}

func normalizeCodes(entries []string) (codes []string) {
	for _, code := range strings.Fields(strings.ToUpper(strings.Join(entries, " "))) {
		if !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	return codes
}
