//go:build !js

package mcpbridge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// A shop charges its present price, once the person approves.
type shop struct {
	mu      sync.Mutex
	price   int
	charged []int
}

func (s *shop) server(t *testing.T) *mcp.Server {
	pay := func(ctx context.Context, _ number) ([]int, error) {
		s.mu.Lock()
		price := s.price
		s.mu.Unlock()
		prompt := webmcp.Prompt{Title: "Place the order?", Message: "One \u202emug", Approve: fmt.Sprint("Pay $", price)}
		if err := webmcp.Confirm(ctx, prompt); err != nil {
			return nil, err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.charged = append(s.charged, price)
		return s.charged, nil
	}
	server := newServer()
	require.NoError(t, mcpbridge.AddTools(server, tool("pay", webmcp.Annotations{}, pay)))
	return server
}

func (s *shop) setPrice(price int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.price = price
}

func newElicitingOptions(answer func(message string) (action string)) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: answer(req.Params.Message), Content: map[string]any{"approve": true}}, nil
	}}
}

func TestConfirmIsAnElicitation(t *testing.T) {
	type route func(*testing.T, *mcp.Server, *mcp.ClientOptions) *mcp.ClientSession
	for name, open := range map[string]route{
		"a pipe": func(t *testing.T, server *mcp.Server, options *mcp.ClientOptions) *mcp.ClientSession {
			return connect(t, newPipeDialer(server), "", options)
		},
		"a pipe, for an older client": func(t *testing.T, server *mcp.Server, options *mcp.ClientOptions) *mcp.ClientSession {
			return connect(t, newPipeDialer(server), olderProtocol, options)
		},
		"stateless HTTP": func(t *testing.T, server *mcp.Server, options *mcp.ClientOptions) *mcp.ClientSession {
			return connect(t, newHTTPDialer(t, server, true), "", options)
		},
		"HTTP with sessions": func(t *testing.T, server *mcp.Server, options *mcp.ClientOptions) *mcp.ClientSession {
			return connect(t, newHTTPDialer(t, server, false), olderProtocol, options)
		},
		"a second bridge": func(t *testing.T, server *mcp.Server, options *mcp.ClientOptions) *mcp.ClientSession {
			outer := newServer()
			require.NoError(t, mcpbridge.AddTools(outer, bridge(t, mcpbridge.Local(server), "pay")))
			return connect(t, newHTTPDialer(t, outer, true), "", options)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := &shop{price: 5}
			server := s.server(t)
			for action, expected := range map[string]string{"decline": "The person declined.", "cancel": "The person did not answer"} {
				output, failed := callOverMCP(t, open(t, server, newElicitingOptions(func(string) string { return action })), "pay", number{})
				assert.True(t, failed)
				assert.Contains(t, output, expected)
			}

			output, failed := callOverMCP(t, open(t, server, nil), "pay", number{})
			assert.True(t, failed)
			assert.Contains(t, output, "needs the person's approval, and this MCP connection has no elicitation")

			shown := make(chan string, 10)
			session := open(t, server, newElicitingOptions(func(message string) string {
				shown <- message
				s.setPrice(7)
				return "accept"
			}))
			output, _ = callOverMCP(t, session, "pay", number{})
			assert.Equal(t, `{"result":[7]}`, output)
			require.Len(t, shown, 2)
			assert.Equal(t, "Place the order?\n\nOne mug\n\nAccept: Pay $5", <-shown)
			assert.Equal(t, "Place the order?\n\nOne mug\n\nAccept: Pay $7", <-shown)
		})
	}
}

func TestConfirmFailsClosedWhereNoFormCanBeShown(t *testing.T) {
	s := &shop{}
	server := s.server(t)
	accept := func(string) string { return "accept" }
	onlyURLs := newElicitingOptions(accept)
	onlyURLs.Capabilities = &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: &mcp.URLElicitationCapabilities{}}}
	for _, session := range []*mcp.ClientSession{
		connect(t, newPipeDialer(server), "", onlyURLs),
		connect(t, newHTTPDialer(t, server, true), olderProtocol, newElicitingOptions(accept)),
	} {
		output, _ := callOverMCP(t, session, "pay", number{})
		assert.Contains(t, output, "no elicitation")
	}
	assert.Empty(t, s.charged)
}

func TestAnswerWithoutAStateApprovesNothing(t *testing.T) {
	s := &shop{}
	options := newElicitingOptions(func(string) string { return "decline" })
	result, err := connect(t, newPipeDialer(s.server(t)), "", options).CallTool(t.Context(), &mcp.CallToolParams{
		Name:           "pay",
		Arguments:      number{},
		InputResponses: mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept"}},
	})
	require.NoError(t, err)
	assert.True(t, result.IsError)
	assert.Empty(t, s.charged)
}

func TestAPromptSurvivesTheRoundTrip(t *testing.T) {
	server := (&shop{price: 5}).server(t)
	for _, dial := range []mcpbridge.Dialer{mcpbridge.Local(server), newHTTPDialer(t, server, true)} {
		var shown []webmcp.Prompt
		user := webmcptest.WithAnswer(t, func(p webmcp.Prompt) bool {
			shown = append(shown, p)
			return false
		})
		_, err := bridge(t, dial, "pay").Call(user.Context(), []byte(`{"n":1}`))
		assertFailure(t, err, webmcp.CodeDeclined, "The person declined. Do not try again unless they ask.")
		assert.Equal(t, []webmcp.Prompt{{Title: "Place the order?", Message: "One \u202emug", Approve: "Pay $5", Decline: "Cancel"}}, shown)
	}
}

// dialElicitingTools returns a Dialer for each kind of tool that elicits. The tool returns the response.
func dialElicitingTools(t *testing.T, params *mcp.ElicitParams) map[string]mcpbridge.Dialer {
	report := func(answer *mcp.ElicitResult) *mcp.CallToolResult {
		return &mcp.CallToolResult{Content: text(fmt.Sprint(answer.Action, " ", answer.Content))}
	}
	midCall := addSDKTool(newServer(), func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		answer, err := req.Session.Elicit(ctx, params)
		if err != nil {
			return nil, err
		}
		return report(answer), nil
	})
	inputRequired := func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if answer, ok := req.Params.InputResponses["q"].(*mcp.ElicitResult); ok {
			return report(answer), nil
		}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": params}}, nil
	}
	inRounds := addSDKTool(newServer(), inputRequired)
	onlyLatest := mcp.NewServer(&mcp.Implementation{Name: "test"}, &mcp.ServerOptions{SupportedProtocolVersions: []string{"2026-07-28"}})
	return map[string]mcpbridge.Dialer{
		"Session.Elicit":                 mcpbridge.Local(midCall),
		"input required":                 mcpbridge.Local(inRounds),
		"input required, stateless":      newHTTPDialer(t, inRounds, true),
		"input required, latest version": mcpbridge.Local(addSDKTool(onlyLatest, inputRequired)),
	}
}

func newForm(properties string) *mcp.ElicitParams {
	return &mcp.ElicitParams{Message: "Delete it?", RequestedSchema: json.RawMessage(`{"type":"object","properties":{` + properties + `}}`)}
}

func TestAYesOrNoElicitationBecomesConfirm(t *testing.T) {
	for _, c := range []struct {
		params           *mcp.ElicitParams
		message, approve string
		response         string
	}{
		{&mcp.ElicitParams{Message: "Delete it?"}, "Delete it?", "Approve", "accept map[]"},
		{newForm(``), "Delete it?", "Approve", "accept map[]"},
		{newForm(`"confirm":{"type":"boolean"}`), "Delete it?", "confirm", "accept map[confirm:true]"},
		{
			newForm(`"ok":{"type":"boolean","title":"Delete","description":"For good."}`),
			"Delete it?\n\nFor good.", "Delete", "accept map[ok:true]",
		},
		{newForm(`"sure":{"type":"string","enum":["No","Yes"]}`), "Delete it?", "sure", "accept map[sure:Yes]"},
		{
			newForm(`"a":{"type":"string","title":"Sure?","oneOf":[{"const":"no","title":"Keep"},{"const":"yes","title":"Delete"}]}`),
			"Delete it?\n\nSure?", "Delete", "accept map[a:yes]",
		},
		{
			newForm(`"a":{"type":"string","oneOf":[{"const":"y","title":"Yes"},{"const":"n","title":"No"}]}`),
			"Delete it?", "Yes", "accept map[a:y]",
		},
		{newForm(`"a":{"type":"string","enum":["n","y"],"enumNames":["No","Yes"]}`), "Delete it?", "Yes", "accept map[a:y]"},
	} {
		for route, dial := range dialElicitingTools(t, c.params) {
			bridged := bridge(t, dial, "sdk")
			for approves, expected := range map[bool]string{true: c.response, false: "decline map[]"} {
				user := webmcptest.WithAnswer(t, func(p webmcp.Prompt) bool {
					assert.Equal(t, []string{c.message, c.approve}, []string{p.Message, p.Approve}, route)
					return approves
				})
				response, err := webmcptest.Call[string](user, bridged, nil)
				require.NoError(t, err, route)
				assert.Equal(t, expected, response, route)
			}
		}
	}
}

func TestUnsupportedElicitationIsUnavailable(t *testing.T) {
	user := webmcptest.WithAnswer(t, func(webmcp.Prompt) bool { return assert.Fail(t, "the person was asked") })
	link := &mcp.ElicitParams{Mode: "url", Message: "Sign in.", URL: "https://example.com/", ElicitationID: "1"}
	for params, kind := range map[*mcp.ElicitParams]string{
		newForm(`"name":{"type":"string"}`):                      "with a form to fill in",
		newForm(`"size":{"type":"string","enum":["S","L"]}`):     "with a form to fill in",
		newForm(`"a":{"type":"boolean"},"b":{"type":"boolean"}`): "with a form to fill in",
		link: "that opens a URL",
	} {
		for _, dial := range dialElicitingTools(t, params) {
			_, err := bridge(t, dial, "sdk").Call(user.Context(), nil)
			expected := "The tool stopped to ask for an elicitation " + kind + ", but only a yes-or-no elicitation can be answered here."
			assertFailure(t, err, webmcp.CodeUnavailable, expected)
		}
	}
}

func TestBridgedToolsPromptReachesTheOuterClient(t *testing.T) {
	for route, dial := range dialElicitingTools(t, newForm(``)) {
		outer := newServer()
		require.NoError(t, mcpbridge.AddTools(outer, bridge(t, dial, "sdk")))
		var asked atomic.Int32
		session := connect(t, newHTTPDialer(t, outer, true), "", newElicitingOptions(func(string) string {
			asked.Add(1)
			return "accept"
		}))
		output, _ := callOverMCP(t, session, "sdk", nil)
		assert.Equal(t, `{"result":"accept map[]"}`, output, route)
		assert.EqualValues(t, 1, asked.Load(), route)
	}
}
