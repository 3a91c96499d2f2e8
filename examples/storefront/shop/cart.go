package shop

import (
	"slices"
	"strconv"
)

// A CartItem is a variant and its quantity.
type CartItem struct {
	// A variant's ID: a list's default_variant_id, or one from get_product or get_cart.
	VariantID string `json:"variant_id"`
	// How many the cart should hold, not how many to add. 0 removes the line.
	Quantity int `json:"quantity" jsonschema:"minimum=0,maximum=99"`
}

// A Line is a variant in a cart or an order, with its price in cents.
type Line struct {
	VariantID string `json:"variant_id"`
	Title     string `json:"title"`
	Quantity  int    `json:"quantity"`
	UnitPrice Cents  `json:"unit_price"`
	Total     Cents  `json:"total"`
}

// A Cart is the priced lines, before any discount or shipping.
type Cart struct {
	Lines    []Line `json:"lines"`
	Subtotal Cents  `json:"subtotal"`
	Currency string `json:"currency"`
}

// Lines prices the cart, omitting variants that are no longer in the catalogue.
func (st *State) Lines() (lines []Line) {
	for _, item := range st.Cart {
		if v := FindVariant(item.VariantID); v != nil {
			lines = append(lines, Line{v.ID, v.Title(), item.Quantity, v.Price, v.Price * Cents(item.Quantity)})
		}
	}
	return lines
}

// PricedCart returns the cart with its subtotal.
func (st *State) PricedCart() Cart {
	cart := Cart{Lines: st.Lines(), Currency: Currency}
	for _, line := range cart.Lines {
		cart.Subtotal += line.Total
	}
	return cart
}

func indexOfVariant(items []CartItem, variantID string) int {
	return slices.IndexFunc(items, func(item CartItem) bool { return item.VariantID == variantID })
}

func (st *State) setQuantity(item CartItem) error {
	v := FindVariant(item.VariantID)
	i := indexOfVariant(st.Cart, item.VariantID)
	switch {
	case v == nil:
		return newUnknownVariantError(item.VariantID)
	case item.Quantity <= 0:
		st.Cart = slices.DeleteFunc(st.Cart, func(other CartItem) bool { return other.VariantID == v.ID })
		return nil
	case st.RemainingStock(v) == 0:
		return newError("sold_out", v.Title()+" is sold out. Choose another variant. The cart is unchanged.")
	case item.Quantity > st.RemainingStock(v):
		return newError("not_enough_stock", "The shop has only "+strconv.Itoa(st.RemainingStock(v))+" of "+v.Title()+". The cart is unchanged.")
	case i < 0:
		st.Cart = append(st.Cart, item)
	default:
		st.Cart[i] = item
	}
	st.Paid = false
	return nil
}

func newUnknownVariantError(id string) error {
	if p := FindProduct(id); p != nil {
		return newError("not_found", id+" is a product, not a variant. Use one of its variants, such as "+p.Variants[0].ID+".")
	}
	return newError("not_found", "There is no variant "+strconv.Quote(id)+". get_product lists a product's variants.")
}

// UpdateCart sets the quantities of the given variants: all of them, or none.
func (s *Shop) UpdateCart(items ...CartItem) (*State, error) {
	return s.update(func(st *State) error {
		for i, item := range items {
			if indexOfVariant(items, item.VariantID) < i {
				return newError("repeated_variant", item.VariantID+" is given twice. Give it once, with the quantity that the cart should hold.")
			}
			if err := st.setQuantity(item); err != nil {
				return err
			}
		}
		return nil
	})
}

// AddToCart adds delta, which may be negative, to a variant's quantity.
func (s *Shop) AddToCart(variantID string, delta int) (*State, error) {
	return s.update(func(st *State) error {
		item := CartItem{variantID, delta}
		if i := indexOfVariant(st.Cart, variantID); i >= 0 {
			item.Quantity += st.Cart[i].Quantity
		}
		return st.setQuantity(item)
	})
}

// EmptyCart removes every line.
func (s *Shop) EmptyCart() (*State, error) {
	return s.update(func(st *State) error {
		st.Cart = nil
		return nil
	})
}
