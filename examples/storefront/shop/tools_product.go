package shop

import (
	"context"
	"strconv"
)

type productInput struct {
	ProductID string `json:"product_id,omitempty"` // From search_catalog or browse_store.
	Open      bool   `json:"open,omitempty"`       // Also show it on the page.
}

type variantOutput struct {
	ID    string `json:"id"`
	Color string `json:"color"`
	Size  string `json:"size,omitempty"`
	Price Cents  `json:"price"`
	Stock int    `json:"stock"`
}

func (st *State) describeVariant(v *Variant) variantOutput {
	return variantOutput{v.ID, v.Color, v.Size, v.Price, st.RemainingStock(v)}
}

type productOutput struct {
	ID          string          `json:"id"`
	Title       string          `json:"title"`
	Description string          `json:"description"`
	Variants    []variantOutput `json:"variants"`
	// The variant that is chosen, if this product is on the page.
	ChosenVariantID string   `json:"chosen_variant_id,omitempty"`
	Currency        string   `json:"currency"`
	Reviews         []Review `json:"reviews"`
}

func (s *Shop) getProduct(_ context.Context, in productInput) (productOutput, error) {
	p := FindProduct(in.ProductID)
	shown := s.selectedVariant()
	switch {
	case in.ProductID == "" && shown == nil:
		return productOutput{}, newError("no_product", "No product is open. Give a product_id from search_catalog.")
	case in.ProductID == "":
		p = shown.Product
	case p == nil:
		return productOutput{}, newError("not_found", "There is no product "+strconv.Quote(in.ProductID)+". search_catalog gives product IDs.")
	case in.Open && (shown == nil || shown.Product != p): // a product that is open keeps the shopper's choice
		s.Navigate(Route{View: ProductView, Subject: p.ID})
		shown = s.selectedVariant()
	}
	st := s.State()
	out := productOutput{ID: p.ID, Title: p.Title, Description: p.Description, Currency: Currency, Reviews: p.Reviews}
	for i := range p.Variants {
		out.Variants = append(out.Variants, st.describeVariant(&p.Variants[i]))
	}
	if shown != nil && shown.Product == p {
		out.ChosenVariantID = shown.ID
	}
	return out, nil
}

type variantInput struct {
	VariantID string `json:"variant_id"` // From get_product, or a default_variant_id.
}

func (s *Shop) showVariant(_ context.Context, in variantInput) (variantOutput, error) {
	v := FindVariant(in.VariantID)
	if v == nil {
		return variantOutput{}, newUnknownVariantError(in.VariantID)
	}
	s.Navigate(Route{View: ProductView, Subject: v.ID})
	return s.State().describeVariant(v), nil
}
