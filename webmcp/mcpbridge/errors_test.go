//go:build !js

package mcpbridge_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

var errSecret = errors.New("dial postgres://admin:secret@db")

func TestAddToolsLogsAndRedactsAPlainError(t *testing.T) {
	logged := captureLog(t)
	server := newServer()
	fail := func(context.Context, number) ([]int, error) { return nil, errSecret }
	require.NoError(t, mcpbridge.AddTools(server, tool("fail", webmcp.Annotations{}, fail)))
	result, err := connect(t, newPipeDialer(server), "", nil).CallTool(t.Context(), &mcp.CallToolParams{Name: "fail", Arguments: number{1}})
	require.NoError(t, err)
	sent, err := json.Marshal(result)
	require.NoError(t, err)
	assert.NotContains(t, string(sent), "secret")
	assert.Contains(t, string(sent), siteFault)
	assert.Contains(t, logged.String(), errSecret.Error())
}

func TestRedactionOfAnSDKToolsFailure(t *testing.T) {
	failing := func(err error) mcp.ToolHandler {
		return func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, err }
	}
	badDate := &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "The date is past."}
	for name, c := range map[string]struct {
		handler       mcp.ToolHandler
		code, message string
		logged        string
	}{
		"a plain error": {failing(errSecret), webmcp.CodeInternal, siteFault, "secret"},
		"a plain error around a protocol error": {
			failing(fmt.Errorf("secret: %w", badDate)), webmcp.CodeInternal, siteFault, "secret",
		},
		"an error of encoding/json": {
			failing(json.Unmarshal([]byte(`{"n":"x"}`), &number{})), webmcp.CodeInternal, siteFault, "cannot unmarshal",
		},
		"a panic": {
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { panic("secret") },
			webmcp.CodeInternal, siteFault, "panic: secret",
		},
		"Goexit": {
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				runtime.Goexit()
				return nil, nil
			},
			webmcp.CodeInternal, siteFault, "Goexit",
		},
		"a webmcp.Error": {
			failing(fmt.Errorf("secret: %w", &webmcp.Error{Code: "sold_out", Message: "None left."})), "sold_out", "None left.", "",
		},
		"a webmcp.Error that may have run": {
			failing(&webmcp.Error{Message: "The bank is slow.", MayHaveRun: true}), webmcp.CodeToolError, "The bank is slow. " + mayHaveRun, "",
		},
		"a result that the handler built": {
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return &mcp.CallToolResult{IsError: true, Content: text("None left.")}, nil
			},
			webmcp.CodeToolError, "None left.", "",
		},
		"its own words beside SetError": {
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				result := &mcp.CallToolResult{Content: text("Try later.")}
				result.SetError(errSecret)
				return result, nil
			},
			webmcp.CodeToolError, "Try later.", "",
		},
		"invalid params": {failing(badDate), webmcp.CodeInvalidInput, "The date is past.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			untyped := newServer()
			untyped.AddTool(&mcp.Tool{Name: "sdk", InputSchema: map[string]any{"type": "object"}}, c.handler)
			for _, server := range []*mcp.Server{addSDKTool(newServer(), c.handler), untyped} {
				logged := captureLog(t)
				_, err := bridge(t, mcpbridge.Local(server), "sdk").Call(t.Context(), nil)
				assertFailure(t, err, c.code, c.message)
				assert.Contains(t, logged.String(), c.logged)
				assert.Equal(t, c.logged == "", logged.Len() == 0)
			}
		})
	}
}

func TestArgumentsThatOnlyTheSDKRejects(t *testing.T) {
	type booking struct {
		Day time.Time `json:"day"`
	}
	server := newServer()
	book := func(context.Context, *mcp.CallToolRequest, booking) (*mcp.CallToolResult, any, error) {
		return nil, nil, nil
	}
	mcp.AddTool(server, &mcp.Tool{Name: "book"}, book)
	bridged := bridge(t, mcpbridge.Local(server), "book")
	_, err := bridged.Call(t.Context(), []byte(`{"day":"tomorrow"}`))
	assertFailure(t, err, webmcp.CodeInvalidInput, "day: cannot be read as time.Time")

	// The tool changes after it was listed.
	mcp.AddTool(server, &mcp.Tool{Name: "book", InputSchema: json.RawMessage(`{"type":"object","required":["room"]}`)}, book)
	_, err = bridged.Call(t.Context(), []byte(`{"day":"2030-01-01T00:00:00Z"}`))
	assertFailure(t, err, webmcp.CodeInvalidInput, `validating root: required: missing properties: ["room"]`)

	server.RemoveTools("book")
	_, err = bridged.Call(t.Context(), []byte(`{"day":"2030-01-01T00:00:00Z"}`))
	assertFailure(t, err, webmcp.CodeUnavailable, "This tool is no longer offered; list the tools again. Nothing ran.")
}

func TestLocalDoesNotAffectOtherClients(t *testing.T) {
	server := addSDKTool(newServer(), func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, errors.New("as the SDK sends it")
	})
	bridge(t, mcpbridge.Local(server), "sdk")
	output, _ := callOverMCP(t, connect(t, newPipeDialer(server), "", nil), "sdk", nil)
	assert.Equal(t, "as the SDK sends it", output)
}

func TestLocalWrapsAServerOnce(t *testing.T) {
	var depths []int
	server := addSDKTool(newServer(), func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		depths = append(depths, runtime.Callers(0, make([]uintptr, 100)))
		return nil, nil
	})
	for range 2 {
		bridge(t, mcpbridge.Local(server), "sdk")
		_, err := connect(t, newPipeDialer(server), "", nil).CallTool(t.Context(), &mcp.CallToolParams{Name: "sdk"})
		require.NoError(t, err)
	}
	assert.Equal(t, depths[0], depths[1])
}

func TestRemotesLoggerGetsWhatLocalRedacts(t *testing.T) {
	server := addSDKTool(newServer(), func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, errSecret })
	handler, err := remote.NewHandler(bridge(t, mcpbridge.Local(server), "sdk"))
	require.NoError(t, err)
	var logged bytes.Buffer
	handler.Logger = slog.New(slog.NewTextHandler(&logged, nil))
	page := webmcptest.WithBackend(t, handler)
	tools, err := remote.Tools(page.Context(), "/")
	require.NoError(t, err)
	_, err = tools[0].Call(page.Context(), nil)
	assertFailure(t, err, webmcp.CodeInternal, siteFault)
	assert.Equal(t, 1, strings.Count(logged.String(), "secret"))
}
