// App prints the schemas of its tools.
package main

import (
	"context"
	"database/sql"
	"log"
	"os"

	"example.com/app/kit"
	"example.com/app/model"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// An order is what
// is bought.
//
// TODO: fix this,
// some day.
//
//nolint:all
type order struct {
	paging
	// Above wins.
	Note string `json:"note"` // Beside loses.
	// Both share "this".
	From, To int
	Gift     bool `json:"gift"` // Beside.
	// A private remark.
	Tagged string `json:"tagged" jsonschema_description:"The tag wins."`
	// A private remark.
	Hidden settings `json:"-"`
	Size   size     `json:"size"`
	// The address.
	// +optional
	Address *struct {
		// The city.
		City string `json:"city"`
	} `json:"address"`
	Lines lines            `json:"lines"`
	Buyer model.Buyer      `json:"buyer"`
	Card  sql.Null[card]   `json:"card"`
	Pairs pair[bool, card] `json:"pairs"`
}

type (
	paging struct {
		Page int `json:"page"` // From 1.
	}
	lines []struct {
		SKU string `json:"sku"` // The product.
	}
	// A card pays.
	card struct{}
	// A pair holds two.
	pair[_, B any] struct {
		Second B `json:"second"` // The latter.
	}
)

// A private remark.
type settings struct {
	Key string `json:"key"` // A private remark.
}

type size string

const (
	small       size = "s"
	large       size = "l"
	defaultSize      = small
)

func main() {
	buy := func(context.Context, order) (struct{}, error) { return struct{}{}, nil }
	manifest, err := webmcp.Manifest(
		webmcp.Tool{Name: "buy", Description: "Buy things.", Handler: webmcp.Func(buy)},
		kit.NewStore(model.Receipt{}).Tool(),
	)
	if err != nil {
		log.Fatal(err)
	}
	os.Stdout.Write(manifest)
}
