// Package model has types, and no tools.
package model

// A Buyer buys.
type Buyer struct{}

type Receipt struct {
	Total int `json:"total"` // In cents.
}

// A private remark.
type Ledger struct{ Rows int }
