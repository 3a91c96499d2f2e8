//go:build generated

package main

type counted struct {
	V size `json:"v"`
}

type size string

const small, large size = "small", "large"

// These three are as "webmcp generate" writes them.

func (*counted) WebMCPDocs() (any, map[string]string) {
	return (*counted)(nil), map[string]string{"V": "How much."}
}

func (size) Enum() []any { return []any{small, large} }

func (size) WebMCPConstants() {}

func init() { echo[counted]("generated", []string{`"Small"`, `"huge"`}) }
