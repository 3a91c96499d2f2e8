package shop

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Cents is an amount of US dollars, in minor units.
type Cents int

func (c Cents) String() string {
	return "$" + strconv.Itoa(int(c/100)) + "." + strconv.Itoa(int(c/10%10)) + strconv.Itoa(int(c%10))
}

// Currency is the currency of every price.
const Currency = "USD"

// A Product is one entry of the catalogue.
type Product struct {
	ID, Title, Description string
	Collection             Category
	SymbolID               string // the ID of its illustration in art.svg
	Variants               []Variant
	Reviews                []Review
}

// A Variant is a product in one color and size.
type Variant struct {
	ID, Color, Size string
	Price           Cents
	Stock           int // before this visitor's orders; see State.RemainingStock
	Product         *Product
}

// Label returns the color and size, which distinguish the variant from the product's others.
func (v *Variant) Label() string {
	color := strings.ToUpper(v.Color[:1]) + v.Color[1:]
	if v.Size == "" {
		return color
	}
	return color + ", " + v.Size
}

// Title names the product and the variant.
func (v *Variant) Title() string { return v.Product.Title + " (" + v.Label() + ")" }

// A Review is a customer's rating and comment.
type Review struct {
	Stars int    `json:"stars"`
	Text  string `json:"text"`
}

// A Category is the ID of a collection.
type Category string

// The categories.
const (
	Table    Category = "table"
	Kitchen  Category = "kitchen"
	Living   Category = "living"
	Garden   Category = "garden"
	Everyday Category = "everyday"
)

// A Collection is a named group of products.
type Collection struct {
	ID    Category `json:"id"`
	Title string   `json:"title"`
}

// Collections lists every collection.
var Collections = []Collection{{Table, "Table"}, {Kitchen, "Kitchen"}, {Living, "Living"}, {Garden, "Garden"}, {Everyday, "Everyday"}}

var variants = indexVariants()

func indexVariants() map[string]*Variant {
	byID := map[string]*Variant{}
	for _, p := range Catalog {
		for i := range p.Variants {
			v := &p.Variants[i]
			v.Product = p
			byID[v.ID] = v
		}
	}
	return byID
}

// FindProduct returns nil for an unknown ID.
func FindProduct(id string) *Product {
	for _, p := range Catalog {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// FindVariant returns nil for an unknown ID.
func FindVariant(id string) *Variant { return variants[id] }

// RemainingStock returns v.Stock less the quantities in the visitor's orders.
func (st *State) RemainingStock(v *Variant) int {
	remaining := v.Stock
	for _, order := range st.Orders {
		for _, line := range order.Lines {
			if line.VariantID == v.ID {
				remaining -= line.Quantity
			}
		}
	}
	return max(remaining, 0)
}

// DefaultVariant returns the variant that represents p in every list: the
// cheapest in stock, or the first if p is sold out.
func (st *State) DefaultVariant(p *Product) *Variant {
	cheapest := &p.Variants[0]
	for i := range p.Variants {
		v := &p.Variants[i]
		if st.RemainingStock(v) > 0 && (st.RemainingStock(cheapest) == 0 || v.Price < cheapest.Price) {
			cheapest = v
		}
	}
	return cheapest
}

// maxPrice returns the highest price among p's variants in stock, or the default variant's if p is sold out.
func (st *State) maxPrice(p *Product) Cents {
	price := st.DefaultVariant(p).Price
	for _, v := range p.Variants {
		if st.RemainingStock(&v) > 0 {
			price = max(price, v.Price)
		}
	}
	return price
}

// A Sort is a sort order for products.
type Sort string

// The sort orders.
const (
	Featured  Sort = "featured"
	PriceLow  Sort = "price_low"
	PriceHigh Sort = "price_high"
	ByTitle   Sort = "title"
)

// Browse returns a collection's products, or all for "".
func Browse(collection Category) (products []*Product) {
	for _, p := range Catalog {
		if collection == "" || p.Collection == collection {
			products = append(products, p)
		}
	}
	return products
}

// SortProducts sorts products in place, and returns them. [Featured] keeps their order.
func (st *State) SortProducts(products []*Product, sort Sort) []*Product {
	slices.SortStableFunc(products, func(a, b *Product) int {
		switch sort {
		case PriceLow:
			return cmp.Compare(st.DefaultVariant(a).Price, st.DefaultVariant(b).Price)
		case PriceHigh:
			return cmp.Compare(st.DefaultVariant(b).Price, st.DefaultVariant(a).Price)
		case ByTitle:
			return cmp.Compare(a.Title, b.Title)
		}
		return 0
	})
	return products
}
