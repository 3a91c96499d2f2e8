//go:build engine

package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"time"
)

// policy needs the options of encoding/json, since those of version 2 reject a duration.
type policy struct{ Limit int }

func (p policy) MarshalJSONTo(e *jsontext.Encoder) error {
	return json.MarshalEncode(e, struct{ Limit time.Duration }{time.Duration(p.Limit)})
}

func init() { echo[of[policy]]("engine", []string{`{"Limit":5}`}) }
