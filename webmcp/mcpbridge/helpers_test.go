//go:build !js

package mcpbridge_test

import (
	"bytes"
	"context"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
)

const (
	olderProtocol = "2025-06-18"
	mayHaveRun    = "The action may have taken place; check before repeating it."
	siteFault     = "The tool failed because of a fault in the site. " + mayHaveRun
)

func newServer() *mcp.Server {
	return mcp.NewServer(&mcp.Implementation{Name: "test", Version: "0"}, &mcp.ServerOptions{PageSize: 2})
}

func tool(name string, hints webmcp.Annotations, fn func(context.Context, number) ([]int, error)) webmcp.Tool {
	return webmcp.Tool{Name: name, Title: "Title", Description: "A tool.", Annotations: hints, Handler: webmcp.Func(fn)}
}

func returnNil(context.Context, number) ([]int, error) { return nil, nil }

// addSDKTool adds the tool "sdk", which has no arguments and no output schema.
func addSDKTool(server *mcp.Server, fn mcp.ToolHandler) *mcp.Server {
	typed := func(ctx context.Context, req *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		result, err := fn(ctx, req)
		return result, nil, err
	}
	mcp.AddTool(server, &mcp.Tool{Name: "sdk"}, typed)
	return server
}

func text(s string) []mcp.Content { return []mcp.Content{&mcp.TextContent{Text: s}} }

// newPipeDialer dials as a client over stdio does, with no part played by Local.
func newPipeDialer(server *mcp.Server) mcpbridge.Dialer {
	return func(context.Context) (mcp.Transport, error) {
		client, serverSide := mcp.NewInMemoryTransports()
		_, err := server.Connect(context.Background(), serverSide, nil)
		return client, err
	}
}

func newHTTPDialer(t *testing.T, server *mcp.Server, stateless bool) mcpbridge.Dialer {
	options := &mcp.StreamableHTTPOptions{Stateless: stateless}
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options))
	t.Cleanup(func() {
		_ = site.Listener.Close()
		site.CloseClientConnections()
		site.Close()
	})
	return func(context.Context) (mcp.Transport, error) {
		return &mcp.StreamableClientTransport{Endpoint: site.URL}, nil
	}
}

// connect is a plain MCP client. An empty protocol is the latest.
func connect(t *testing.T, dial mcpbridge.Dialer, protocol string, options *mcp.ClientOptions) *mcp.ClientSession {
	transport, err := dial(t.Context())
	require.NoError(t, err)
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "0"}, options)
	session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// callOverMCP returns the text of a tool's result, and whether it failed.
func callOverMCP(t *testing.T, session *mcp.ClientSession, name string, arguments any) (output string, failed bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments})
	require.NoError(t, err)
	require.Len(t, result.Content, 1)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func bridge(t *testing.T, dial mcpbridge.Dialer, name string) webmcp.Tool {
	t.Helper()
	tools, err := mcpbridge.Tools(t.Context(), dial, name)
	require.NoError(t, err)
	return tools[0]
}

func assertFailure(t *testing.T, err error, code, message string) {
	t.Helper()
	var failure *webmcp.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, code, failure.Code)
	assert.Equal(t, message, failure.Message)
}

// captureLog collects what slog's default logger gets.
func captureLog(t *testing.T) *bytes.Buffer {
	var logged bytes.Buffer
	before := log.Writer()
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(before) })
	return &logged
}
