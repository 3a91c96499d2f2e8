package shop

import (
	"context"
	"slices"
	"strconv"
)

type productSummary struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Price       Cents  `json:"price"`     // Of the default variant.
	MaxPrice    Cents  `json:"max_price"` // Of the most expensive variant in stock.
	Available   bool   `json:"available"`
	// The cheapest variant in stock, for update_cart. Left out if the product is sold out.
	DefaultVariantID string `json:"default_variant_id,omitempty"`
}

func (st *State) summarize(p *Product) productSummary {
	v := st.DefaultVariant(p)
	summary := productSummary{ID: p.ID, Title: p.Title, Description: p.Description, Price: v.Price, MaxPrice: st.maxPrice(p)}
	if st.RemainingStock(v) > 0 {
		summary.Available = true
		summary.DefaultVariantID = v.ID
	}
	return summary
}

// A Listing is one page of products.
type Listing struct {
	Products   []productSummary `json:"products"`
	Matches    int              `json:"matches"`              // How many there are on all pages.
	NextPage   int              `json:"next_page,omitempty"`  // Left out on the last page.
	Suggestion string           `json:"suggestion,omitempty"` // What to try when there are no products.
	Currency   string           `json:"currency"`
}

type listOptions struct {
	// The order of the list. In a search, featured puts the best match first.
	Sort Sort `json:"sort" jsonschema:"default=featured"`
	// How many products a page has.
	Limit int `json:"limit" jsonschema:"minimum=1,maximum=10,default=5"`
	// For more, give the next_page of the last result.
	Page int `json:"page" jsonschema:"minimum=1,maximum=1000,default=1"`
}

func (st *State) listProducts(products []*Product, options listOptions) Listing {
	list := Listing{Matches: len(products), Currency: Currency}
	start := min((options.Page-1)*options.Limit, len(products))
	end := min(options.Page*options.Limit, len(products))
	for _, p := range st.SortProducts(products, options.Sort)[start:end] {
		list.Products = append(list.Products, st.summarize(p))
	}
	switch {
	case end < len(products):
		list.NextPage = options.Page + 1
	case start == end:
		list.Suggestion = "The last page is " + strconv.Itoa((len(products)-1)/options.Limit+1) + "."
	}
	return list
}

type searchInput struct {
	// Words or parts of words, such as "wool blanket". Leave out for all products.
	Query string `json:"query,omitempty" jsonschema:"maxLength=200"`
	// The highest price, in cents.
	MaxPrice *Cents `json:"max_price" jsonschema:"minimum=0"`
	listOptions
}

func (s *Shop) searchCatalog(_ context.Context, in searchInput) (Listing, error) {
	st := s.State()
	matches := Search(in.Query)
	affordable := slices.DeleteFunc(slices.Clone(matches), func(p *Product) bool {
		return in.MaxPrice != nil && st.DefaultVariant(p).Price > *in.MaxPrice
	})
	list := st.listProducts(affordable, in.listOptions)
	switch {
	case len(matches) == 0:
		list.Suggestion = "No product matches. The shop sells tableware, cookware, home textiles, lamps, candles, planters, " +
			"bags, bottles and notebooks. Try another word, or leave out query to list everything."
	case len(affordable) == 0:
		cheapest := st.DefaultVariant(st.SortProducts(matches, PriceLow)[0])
		list.Suggestion = "Every match costs more than max_price. The cheapest is " + cheapest.ID + ", at " + cheapest.Price.String() + "."
	}
	return list, nil
}

type browseInput struct {
	// Leave out for all products, and the list of collections.
	Collection Category `json:"collection,omitempty"`
	listOptions
	// Also show it on the page.
	Open bool `json:"open,omitempty"`
}

type browseOutput struct {
	Collections []Collection `json:"collections,omitempty"`
	Listing
}

func (s *Shop) browseStore(_ context.Context, in browseInput) (browseOutput, error) {
	if in.Open {
		s.Navigate(Route{BrowseView, string(in.Collection), in.Sort})
	}
	out := browseOutput{Listing: s.State().listProducts(Browse(in.Collection), in.listOptions)}
	if in.Collection == "" {
		out.Collections = Collections
	}
	return out, nil
}
