//go:build !js

package mcpbridge_test

import (
	"context"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestNavigateOverMCP(t *testing.T) {
	server := newServer()
	open := tool("open", webmcp.Annotations{}, func(ctx context.Context, _ number) ([]int, error) {
		return []int{7}, webmcp.Navigate(ctx, "/orders/7")
	})
	require.NoError(t, mcpbridge.AddTools(server, open))

	result, err := connect(t, newPipeDialer(server), "", nil).CallTool(t.Context(), &mcp.CallToolParams{Name: "open", Arguments: number{1}})
	require.NoError(t, err)
	assert.False(t, result.IsError)
	response := text("No page was opened, since this client has none. The person can go to: /orders/7")
	assert.Equal(t, append(text(`{"result":[7]}`), response...), result.Content)

	var went string
	page := webmcptest.WithNavigation(t, func(url string) { went = url })
	_, err = webmcptest.Call[[]int](page, bridge(t, mcpbridge.Local(server), "open"), number{1})
	require.NoError(t, err)
	assert.Equal(t, "/orders/7", went, "through Local, the caller has a page")
}
