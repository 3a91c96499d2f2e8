// Package catalog is the search tool that every contestant serves.
package catalog

import (
	"context"
	"strconv"
)

// The tool's name and description.
const (
	Name        = "search"
	Description = "Find products by keyword."
)

// Input is the tool's arguments.
type Input struct {
	Query    string  `json:"query" jsonschema:"minLength=1" jsonschema_description:"Words to look for."`
	Category string  `json:"category,omitempty" jsonschema:"enum=mugs,enum=tea"`
	MaxPrice float64 `json:"max_price,omitempty" jsonschema:"minimum=0"`
	Limit    int     `json:"limit,omitempty" jsonschema:"minimum=1,maximum=1000"`
}

// A Product is one hit.
type Product struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Price       int      `json:"price"`
	Rating      float64  `json:"rating"`
	InStock     bool     `json:"in_stock"`
	Tags        []string `json:"tags"`
}

// Output is the tool's result.
type Output struct {
	Query    string    `json:"query"`
	Products []Product `json:"products"`
}

var products []Product

// Search returns the first Limit products.
func Search(_ context.Context, in Input) (Output, error) {
	for i := len(products); i < in.Limit; i++ {
		n := strconv.Itoa(i)
		products = append(products, Product{
			ID:          "p" + n,
			Title:       "Mug " + n,
			Description: "A stoneware mug with a wide handle.",
			Price:       1200 + i,
			Rating:      float64(30+i%20) / 10,
			InStock:     i%3 > 0,
			Tags:        []string{"mugs", "gifts"},
		})
	}
	return Output{in.Query, products[:in.Limit]}, nil
}
