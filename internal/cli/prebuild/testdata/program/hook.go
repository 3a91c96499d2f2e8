//go:build hook

package main

type documented struct {
	V string `json:"v" validate:"e164"`
}

func (documented) GetFieldDocString(string) string { return "Known only at run time." }

func init() { echo[documented]("hook", nil) }
