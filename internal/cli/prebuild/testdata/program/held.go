//go:build held

package main

import (
	"context"
	"encoding/json/jsontext"
	"time"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// Nothing in the types of this tool says that it sends a duration.
func init() {
	held := func(context.Context, struct{}) (any, error) { return []any{time.Minute, time.Time{}}, nil }
	tool := webmcp.Tool{Name: "held", Description: "Sends anything.", Handler: webmcp.Func(held)}
	calls = append(calls, func() (jsontext.Value, error) { return tool.Call(context.Background(), nil) })
}
