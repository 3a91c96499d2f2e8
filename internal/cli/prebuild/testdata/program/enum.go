//go:build enum

package main

import "strings"

type colour string

// colours is empty until this package is initialized.
var colours = strings.Fields("red blue")

func (colour) Enum() (choices []any) {
	for _, name := range colours {
		choices = append(choices, name)
	}
	return choices
}

func init() { echo[of[[]colour]]("enum", []string{`["Blue"]`, `["green"]`}) }
