// Package shapes holds the tools of the wide comparison, beyond the search tool.
package shapes

import (
	"context"
	"strconv"
	"time"
)

// Count is the result of the tools that only take arguments.
type Count struct {
	N int `json:"n"`
}

// An Order has many small objects.
type Order struct {
	Lines []struct {
		SKU   string   `json:"sku" jsonschema:"maxLength=20"`
		Qty   int      `json:"qty" jsonschema:"minimum=1"`
		Price float64  `json:"price"`
		Gift  bool     `json:"gift,omitempty"`
		Notes []string `json:"notes,omitempty"`
	} `json:"lines"`
}

// Loose has no schema to speak of.
type Loose struct {
	Data map[string]any `json:"data"`
}

// Text is one long string.
type Text struct {
	Body string `json:"body" jsonschema:"minLength=1"`
}

// Rows is a result full of nils, and of the kinds that the search tool lacks.
type Rows struct {
	Rows []Row `json:"rows"`
}

// A Row is one of Rows.
type Row struct {
	Tags   []string       `json:"tags"`
	Counts map[string]int `json:"counts"`
	Parent *string        `json:"parent"`
	Extra  any            `json:"extra"`
	Seen   time.Time      `json:"seen,omitzero"`
}

// TakeOrder counts the lines.
func TakeOrder(_ context.Context, in Order) (Count, error) { return Count{len(in.Lines)}, nil }

// TakeLoose counts the keys.
func TakeLoose(_ context.Context, in Loose) (Count, error) { return Count{len(in.Data)}, nil }

// Echo returns the text.
func Echo(_ context.Context, in Text) (Text, error) { return in, nil }

// Nils returns empty rows.
func Nils(_ context.Context, in Count) (Rows, error) { return Rows{make([]Row, in.N)}, nil }

var mixed []Row

// Mixed returns rows with maps, interfaces and times.
func Mixed(_ context.Context, in Count) (Rows, error) {
	for i := len(mixed); i < in.N; i++ {
		id := strconv.Itoa(i)
		mixed = append(mixed, Row{
			Tags:   []string{id},
			Counts: map[string]int{"a": i, "b": 2},
			Parent: &id,
			Extra:  map[string]any{"x": 1.0 / 3, "y": id},
			Seen:   time.Unix(1.8e9, 0).UTC(),
		})
	}
	return Rows{mixed[:in.N]}, nil
}

// Watchful looks at its context, as a handler that does I/O would.
func Watchful(ctx context.Context, in Count) (Count, error) {
	select {
	case <-ctx.Done():
		return in, ctx.Err()
	default:
		return in, nil
	}
}
