//go:build spelled

package main

import (
	"slices"
	"strings"
)

// A level's choices are constants, but their names are not there until this package is initialized.
type level int

var levels = strings.Fields("low high")

func (l level) MarshalText() ([]byte, error) { return []byte(levels[l]), nil }

func (l *level) UnmarshalText(text []byte) error {
	*l = level(slices.Index(levels, string(text)))
	return nil
}

func (level) Enum() []any { return []any{level(0), level(1)} }

func (level) WebMCPConstants() {}

func init() { echo[of[level]]("spelled", []string{`"High"`, `"none"`}) }
