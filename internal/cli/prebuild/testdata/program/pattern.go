//go:build pattern

package main

func init() {
	echo[struct {
		V string `json:"v" jsonschema:"pattern=(?i)^a+$"`
	}]("pattern", []string{`"aA"`, `"b"`})
}
