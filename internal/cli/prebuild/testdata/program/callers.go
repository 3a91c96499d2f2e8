//go:build callers

package main

import (
	"context"
	"encoding/json/jsontext"
	"time"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

func init() {
	calls = append(calls, func() (jsontext.Value, error) {
		ctx := context.Background()
		_, _ = remote.Tools(ctx, "/tools")
		_, _ = webmcp.ExecuteTool[of[time.Time]](ctx, webmcp.RegisteredTool{}, of[time.Duration]{})
		got, err := fetch.Post[of[time.Time]](ctx, "/echo", of[time.Time]{time.Unix(0, 0).UTC()})
		return []byte(got.V.String()), err
	})
}
