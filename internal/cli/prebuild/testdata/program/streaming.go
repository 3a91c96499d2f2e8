//go:build streaming

package main

import (
	"context"
	"encoding/json/jsontext"

	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

type secret string

func (secret) MarshalJSONTo(e *jsontext.Encoder) error { return e.WriteToken(jsontext.String("***")) }

// No tool mentions secret, which reaches the codec only inside an interface.
func init() {
	calls = append(calls, func() (jsontext.Value, error) {
		return fetch.Post[jsontext.Value](context.Background(), "/echo", of[[]any]{[]any{secret("hunter2")}})
	})
}
