//go:build !js

package mcpbridge_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

type number struct {
	N int `json:"n"`
}

func Example() {
	ctx := context.Background()
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1"}, nil)

	// A webmcp.Tool joins an MCP server...
	err := mcpbridge.AddTools(server, webmcp.Tool{
		Name: "double", Description: "Doubles a number.",
		Handler: webmcp.Func(func(_ context.Context, in number) (number, error) { return number{2 * in.N}, nil }),
	})
	if err != nil {
		log.Fatal(err)
	}
	// ...and an MCP server's tool becomes a webmcp.Tool, for remote.NewHandler.
	tools, err := mcpbridge.Tools(ctx, mcpbridge.Local(server), "double")
	if err != nil {
		log.Fatal(err)
	}
	result, err := tools[0].Call(ctx, []byte(`{"n":4}`))
	fmt.Println(string(result), err)
	// Output: {"n":8} <nil>
}

func TestToolsSurviveTheRoundTrip(t *testing.T) {
	list := func(_ context.Context, in number) ([]int, error) {
		switch in.N {
		case 1:
			return nil, &webmcp.Error{Code: "odd", Message: "Not one."}
		case 3:
			return nil, errors.New("not three")
		}
		return []int{in.N}, nil
	}
	tools := []webmcp.Tool{
		tool("a", webmcp.Annotations{}, list),
		tool("b", webmcp.Annotations{ReadOnlyHint: true, UntrustedContentHint: true}, list),
		tool("z", webmcp.Annotations{ConsequentialHint: true, Debugging: true}, list),
	}
	server := newServer()
	require.NoError(t, mcpbridge.AddTools(server, append(tools, tool("hidden", webmcp.Annotations{}, list))...))
	back, err := mcpbridge.Tools(t.Context(), mcpbridge.Local(server), "a", "b", "z")
	require.NoError(t, err)
	expected, _ := webmcp.Manifest(tools...)
	actual, _ := webmcp.Manifest(back...)
	assert.JSONEq(t, string(expected), string(actual))

	out, err := webmcptest.Call[[]int](t, back[0], number{2})
	require.NoError(t, err)
	assert.Equal(t, []int{2}, out)
	_, err = webmcptest.Call[[]int](t, back[0], number{1})
	assertFailure(t, err, "odd", "Not one.")
	_, err = webmcptest.Call[[]int](t, back[0], number{3})
	assertFailure(t, err, webmcp.CodeInternal, siteFault)

	_, err = mcpbridge.Tools(t.Context(), mcpbridge.Local(server))
	require.ErrorContains(t, err, "name the tools")
	_, err = mcpbridge.Tools(t.Context(), mcpbridge.Local(server), "a", "missing")
	require.ErrorContains(t, err, `no tool "missing"; it has: a, b, hidden, z`)
	assert.ErrorContains(t, mcpbridge.AddTools(server, webmcp.Tool{Name: "c"}), "description is blank")
}

func TestToolsWrittenForTheSDK(t *testing.T) {
	server := newServer()
	mcp.AddTool(server, &mcp.Tool{Name: "say"}, func(_ context.Context, _ *mcp.CallToolRequest, in number) (*mcp.CallToolResult, any, error) {
		content := []mcp.Content{&mcp.TextContent{Text: "42"}, &mcp.ImageContent{MIMEType: "image/png", Data: []byte("x")}}
		return &mcp.CallToolResult{Content: content[:in.N]}, nil, nil
	})
	tools, err := mcpbridge.Tools(t.Context(), mcpbridge.Local(server), "say")
	require.NoError(t, err)
	assert.Equal(t, webmcp.Annotations{ConsequentialHint: true, UntrustedContentHint: true}, tools[0].Annotations)
	for n, expected := range map[int]string{
		1: `{"result":"42"}`,
		2: `{"content":[{"type":"text","text":"42"},{"type":"image","mimeType":"image/png","data":"eA=="}]}`,
	} {
		out, err := webmcptest.Call[json.RawMessage](t, tools[0], number{n})
		require.NoError(t, err)
		assert.JSONEq(t, expected, string(out))
	}
}

func TestCancellationPropagates(t *testing.T) {
	server := newServer()
	started, ended := make(chan struct{}), make(chan struct{}, 1)
	require.NoError(t, mcpbridge.AddTools(server, tool("wait", webmcp.Annotations{}, func(ctx context.Context, _ number) ([]int, error) {
		started <- struct{}{}
		select {
		case <-ctx.Done():
			ended <- struct{}{}
		case <-time.After(15 * time.Second):
		}
		return nil, ctx.Err()
	})))
	for name, dial := range map[string]mcpbridge.Dialer{"local": mcpbridge.Local(server), "HTTP": newHTTPDialer(t, server, false)} {
		tools, err := mcpbridge.Tools(t.Context(), dial, "wait")
		require.NoError(t, err)
		for range 20 { // the notice races with the end of the session
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				<-started
				cancel()
			}()
			_, err = tools[0].Call(ctx, []byte(`{"n":1}`))
			require.ErrorIs(t, err, context.Canceled)
			select {
			case <-ended:
			case <-time.After(10 * time.Second):
				require.FailNow(t, "the handler was not told", name)
			}
		}
	}
}

func TestNoHintIsClaimedThatTheAuthorDidNotSet(t *testing.T) {
	server := newServer()
	require.NoError(t, mcpbridge.AddTools(server,
		tool("bare", webmcp.Annotations{}, returnNil),
		tool("read", webmcp.Annotations{ReadOnlyHint: true}, returnNil),
		tool("mild", webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true}, returnNil),
		tool("both", webmcp.Annotations{ReadOnlyHint: true, ConsequentialHint: true}, returnNil),
		tool("risky", webmcp.Annotations{ConsequentialHint: true, UntrustedContentHint: true}, returnNil),
	))
	actual := map[string]*mcp.ToolAnnotations{}
	for listed, err := range connect(t, newPipeDialer(server), "", nil).Tools(t.Context(), nil) {
		require.NoError(t, err)
		actual[listed.Name] = listed.Annotations
	}
	assert.Equal(t, map[string]*mcp.ToolAnnotations{
		"bare":  nil,
		"read":  {ReadOnlyHint: true},
		"mild":  {DestructiveHint: new(false), OpenWorldHint: new(false)},
		"both":  {DestructiveHint: new(true)},
		"risky": {DestructiveHint: new(true), OpenWorldHint: new(true)},
	}, actual)
}

func headerTool(header string) webmcp.Tool {
	schema := fmt.Appendf(nil, `{"type":"object","properties":{"region":{"type":"string","x-mcp-header":%q}}}`, header)
	echo := func(_ context.Context, arguments json.RawMessage) (json.RawMessage, error) { return arguments, nil }
	return webmcp.Tool{Name: "routed", Description: "Echoes.", Handler: webmcp.RawFunc(schema, nil, echo)}
}

func TestAnInvalidHeaderAnnotationAddsNoTool(t *testing.T) {
	server := newServer()
	err := mcpbridge.AddTools(server, tool("fine", webmcp.Annotations{}, returnNil), headerTool("no spaces"))
	require.ErrorContains(t, err, `tool "routed"`)
	require.ErrorContains(t, err, "x-mcp-header")
	_, err = mcpbridge.Tools(t.Context(), mcpbridge.Local(server), "fine")
	assert.ErrorContains(t, err, `no tool "fine"`)
}

func TestAHeaderAnnotationCrossesHTTP(t *testing.T) {
	server := newServer()
	require.NoError(t, mcpbridge.AddTools(server, headerTool("Region")))
	result, err := bridge(t, newHTTPDialer(t, server, true), "routed").Call(t.Context(), []byte(`{"region":"eu"}`))
	require.NoError(t, err)
	assert.JSONEq(t, `{"region":"eu"}`, string(result))
}
