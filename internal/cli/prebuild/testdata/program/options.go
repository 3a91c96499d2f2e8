//go:build options

package main

import (
	"database/sql"
	"errors"
	"strconv"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type cents int

type order struct {
	V    []cents        `json:"v"`
	Note sql.NullString `json:"note"`
	Done chan bool      `json:"done"`
}

func init() {
	asText := webmcp.WithCodec(
		func(c cents) (string, error) { return strconv.Itoa(int(c)) + "c", nil },
		func(text string) (cents, error) {
			if text != "5c" {
				return 0, errors.New("it is not 5c")
			}
			return 5, nil
		})
	without := []webmcp.Option{webmcp.WithInput("done", nil), webmcp.WithOutput("done", nil)}
	echo[order]("codec", []string{`["5c"]`, `["6c"]`}, append(without, asText, webmcp.WithInput("v[]", map[string]any{"pattern": "c$"}))...)
	echo[order]("nocodec", []string{`["5"]`, `["5c"]`}, append(without, webmcp.WithInput("v", map[string]any{"items": nil}))...)

	// A tag's definition error holds only for the handler that keeps the field.
	type misspelled struct {
		V     int `json:"v"`
		Limit int `json:"limit" jsonschema:"minimun=1"`
	}
	echo[misspelled]("removed", []string{`1`}, webmcp.WithInput("limit", nil), webmcp.WithOutput("limit", nil))
	echo[misspelled]("kept", []string{`1`}, webmcp.WithInput("v", nil))
	tools = tools[:len(tools)-1] // its error would replace the manifest
}
