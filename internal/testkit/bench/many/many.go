// Package many gives the search tool as many pairs of types as there are tags,
// so that no contestant can share a schema between tools.
package many

import (
	"context"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
)

type (
	// Input is catalog.Input, as a new type for each Tag.
	Input[Tag any] catalog.Input
	// A Product is likewise.
	Product[Tag any] catalog.Product
	// Output is likewise.
	Output[Tag any] struct {
		Query    string         `json:"query"`
		Products []Product[Tag] `json:"products"`
	}
)

// Search is there to be defined, not called.
func Search[Tag any](context.Context, Input[Tag]) (Output[Tag], error) {
	return Output[Tag]{}, errors.ErrUnsupported
}

// A Tag is a new type for each A and B.
type Tag[A, B any] struct{}
