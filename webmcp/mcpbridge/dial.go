//go:build !js

package mcpbridge

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Dialer returns a new transport to an MCP server, for the user in ctx.
// It adds that user's credentials.
type Dialer func(ctx context.Context) (mcp.Transport, error)

// lastVersionWithSessions is the last version of MCP in which a tool may call
// ServerSession.Elicit. The SDK serves input-required results over it too.
const lastVersionWithSessions = "2025-11-25"

func newImplementation() *mcp.Implementation {
	return &mcp.Implementation{Name: "webmcp-go", Version: "0"}
}

// connect opens a session in which the server can elicit. Over a pipe, the older
// protocol supports both kinds of elicitation. Over HTTP, the server's own choice does.
func connect(ctx context.Context, dial Dialer, options *mcp.ClientOptions) (*mcp.ClientSession, error) {
	client := mcp.NewClient(newImplementation(), options)
	transport, err := dial(ctx)
	if err != nil {
		return nil, err
	}
	if !isPipe(transport) {
		return client.Connect(ctx, transport, nil)
	}
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: lastVersionWithSessions})
	if _, rejected := errors.AsType[*jsonrpc.Error](err); !rejected {
		return session, err
	}
	transport, err = dial(ctx) // the server speaks only later versions
	if err != nil {
		return nil, err
	}
	return client.Connect(ctx, transport, nil)
}

func isPipe(transport mcp.Transport) bool {
	switch transport.(type) {
	case *mcp.InMemoryTransport, *mcp.CommandTransport, *mcp.IOTransport:
		return true
	}
	return false
}
