//go:build key

package main

import "strings"

// An upper converts itself, and is only ever a map's key.
type upper struct{ text string }

func (u upper) MarshalText() ([]byte, error) { return []byte(u.text), nil }

func (u *upper) UnmarshalText(text []byte) error {
	u.text = strings.ToUpper(string(text))
	return nil
}

func init() { echo[of[map[upper]int]]("key", []string{`{"a":1}`}) }
