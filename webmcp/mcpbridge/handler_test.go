//go:build !js

package mcpbridge_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

func ExampleNewHandler() {
	handler, err := remote.NewHandler(tool("list_orders", webmcp.Annotations{}, returnNil), tool("refund", webmcp.Annotations{}, returnNil))
	if err != nil {
		log.Fatal(err)
	}
	handler.Allow = func(_ *http.Request, tool webmcp.Tool) bool { return tool.Name != "refund" }
	site := httptest.NewServer(mcpbridge.NewHandler(handler, &mcp.Implementation{Name: "shop"}))
	defer site.Close()

	ctx := context.Background()
	client := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil)
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: site.URL}, nil)
	if err != nil {
		panic(err)
	}
	defer session.Close()
	list, err := session.ListTools(ctx, nil)
	if err != nil {
		panic(err)
	}
	for _, tool := range list.Tools {
		fmt.Println(tool.Name)
	}
	// Output: list_orders
}

// userTransport sends a user's name in the header X-User, as a proxy would.
type userTransport string

func (u userTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("X-User", string(u))
	return http.DefaultTransport.RoundTrip(r)
}

// serveMCP serves the tools with NewHandler. dialAs returns a Dialer for a user.
func serveMCP(t *testing.T, tools ...webmcp.Tool) (handler *remote.Handler, url string, dialAs func(string) mcpbridge.Dialer) {
	handler, err := remote.NewHandler(tools...)
	require.NoError(t, err)
	handler.User = func(r *http.Request) string { return r.Header.Get("X-User") }
	site := httptest.NewServer(mcpbridge.NewHandler(handler, &mcp.Implementation{Name: "shop"}))
	t.Cleanup(site.Close)
	return handler, site.URL, func(user string) mcpbridge.Dialer {
		return func(context.Context) (mcp.Transport, error) {
			return &mcp.StreamableClientTransport{Endpoint: site.URL, HTTPClient: &http.Client{Transport: userTransport(user)}}, nil
		}
	}
}

// A register records the call ID of each round, and counts the approved payments.
type register struct {
	mu           sync.Mutex
	callIDs      []string
	paymentCount int
}

func (r *register) pay(ctx context.Context, _ number) ([]int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.callIDs = append(r.callIDs, webmcp.CallID(ctx))
	if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Pay?"}); err != nil {
		return nil, err
	}
	r.paymentCount++
	return []int{r.paymentCount}, nil
}

// connectManually returns a session that leaves the rounds of a call to the test.
func connectManually(t *testing.T, dial mcpbridge.Dialer) *mcp.ClientSession {
	options := newElicitingOptions(func(string) string { return "decline" })
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	return connect(t, dial, "", options)
}

// startPayment runs the first round of "pay", and returns the parameters that accept its form with content.
func startPayment(t *testing.T, session *mcp.ClientSession, content map[string]any) *mcp.CallToolParams {
	params := &mcp.CallToolParams{Name: "pay", Arguments: number{}}
	result, err := session.CallTool(t.Context(), params)
	require.NoError(t, err)
	require.Len(t, result.InputRequests, 1)
	params.RequestState = result.RequestState
	params.InputResponses = mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept", Content: content}}
	return params
}

func callForText(t *testing.T, session *mcp.ClientSession, params *mcp.CallToolParams) string {
	result, err := session.CallTool(t.Context(), params)
	require.NoError(t, err)
	require.Len(t, result.Content, 1)
	return result.Content[0].(*mcp.TextContent).Text
}

var explicitYes = map[string]any{"approve": true}

func TestResentApprovalRunsOnceWithOneID(t *testing.T) {
	var r register
	pay := tool("pay", webmcp.Annotations{}, r.pay)
	server := newServer()
	require.NoError(t, mcpbridge.AddTools(server, pay))
	_, _, dialAs := serveMCP(t, pay)
	for name, dial := range map[string]mcpbridge.Dialer{
		"NewHandler": dialAs("ada"), "HTTP": newHTTPDialer(t, server, true), "pipe": newPipeDialer(server),
	} {
		r.callIDs, r.paymentCount = nil, 0
		session := connectManually(t, dial)
		approval := startPayment(t, session, explicitYes)
		for range 3 {
			assert.Equal(t, `{"result":[1]}`, callForText(t, session, approval), name)
		}
		assert.Equal(t, []string{r.callIDs[0], r.callIDs[0]}, r.callIDs, name)
	}
}

func TestApprovalNeedsAnExplicitYes(t *testing.T) {
	var r register
	_, _, dialAs := serveMCP(t, tool("pay", webmcp.Annotations{}, r.pay))
	session := connectManually(t, dialAs("ada"))
	for _, content := range []map[string]any{nil, {}, {"approve": "true"}, {"approve": []any{true}}} {
		assert.Contains(t, callForText(t, session, startPayment(t, session, content)), "did not answer")
	}
	assert.Contains(t, callForText(t, session, startPayment(t, session, map[string]any{"approve": false})), "declined")
	assert.Zero(t, r.paymentCount)
}

func TestApprovalOverMCPBelongsToOneUser(t *testing.T) {
	var r register
	_, _, dialAs := serveMCP(t, tool("pay", webmcp.Annotations{}, r.pay))
	approval := startPayment(t, connectManually(t, dialAs("ada")), explicitYes)
	assert.Contains(t, callForText(t, connectManually(t, dialAs("bob")), approval), "user has changed")
	assert.Zero(t, r.paymentCount)
}

func TestAllowAppliesOverMCP(t *testing.T) {
	var logged bytes.Buffer
	refund := tool("refund", webmcp.Annotations{}, func(context.Context, number) ([]int, error) { panic("refund ran") })
	handler, _, dialAs := serveMCP(t, refund)
	handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return r.Header.Get("X-User") == "admin" }
	handler.Logger = slog.New(slog.NewTextHandler(&logged, nil))
	for _, protocol := range []string{"", olderProtocol} {
		viewer := connect(t, dialAs("viewer"), protocol, nil)
		list, err := viewer.ListTools(t.Context(), nil)
		require.NoError(t, err)
		assert.Empty(t, list.Tools)
		assert.Equal(t, "private", list.CacheScope)
		hidden, err := viewer.CallTool(t.Context(), &mcp.CallToolParams{Name: "refund", Arguments: number{}})
		require.NoError(t, err)
		unknown, err := viewer.CallTool(t.Context(), &mcp.CallToolParams{Name: "unknown", Arguments: number{}})
		require.NoError(t, err)
		assert.True(t, hidden.IsError)
		assert.Equal(t, unknown, hidden, "the response reveals no name")
	}
	assert.Empty(t, logged.String())

	_, err := bridge(t, dialAs("admin"), "refund").Call(t.Context(), []byte(`{"n":1}`))
	assertFailure(t, err, webmcp.CodeInternal, siteFault)
	assert.Regexp(t, `panic: refund ran.*handler_test.go`, logged.String())
}

func TestPanicInAllowFailsOnlyItsRequest(t *testing.T) {
	var logged bytes.Buffer
	handler, _, dialAs := serveMCP(t, tool("pay", webmcp.Annotations{}, returnNil))
	handler.Allow = func(*http.Request, webmcp.Tool) bool { panic("secret") }
	handler.Logger = slog.New(slog.NewTextHandler(&logged, nil))
	_, err := connect(t, dialAs(""), "", nil).ListTools(t.Context(), nil)
	require.ErrorContains(t, err, "fault in the site")
	_, err = connect(t, dialAs(""), "", nil).CallTool(t.Context(), &mcp.CallToolParams{Name: "pay"})
	require.ErrorContains(t, err, "fault in the site")
	assert.Equal(t, 2, strings.Count(logged.String(), "panic: secret"))
}

func TestLoopbackAcceptsAProxyAndRejectsRebinding(t *testing.T) {
	handler, url, _ := serveMCP(t)
	require.NoError(t, handler.AddTrustedOrigin("http://intranet.example"))
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	for _, c := range []struct {
		name, host, origin, body string
		expected                 int
	}{
		{"a client behind a proxy", "shop.example", "", ping, 200},
		{"a page behind a TLS proxy", "shop.example", "https://shop.example", ping, 200},
		{"a local page", "localhost:8080", "http://localhost:8080", ping, 200},
		{"a trusted origin", "intranet.example", "http://intranet.example", ping, 200},
		{"a rebound host name", "rebound.example:8080", "http://rebound.example:8080", ping, 403},
		{"an opaque origin", "rebound.example:8080", "null", ping, 403},
		{"another site", "localhost:8080", "https://other.example", ping, 403},
		{"an oversized body", "localhost", "", ping + strings.Repeat(" ", 4<<20), 413},
	} {
		r, err := http.NewRequest("POST", url, strings.NewReader(c.body))
		require.NoError(t, err)
		r.Host = c.host
		r.Header = http.Header{
			"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
			"Origin": {c.origin}, "X-Forwarded-For": {"192.0.2.1"},
		}
		response, err := http.DefaultClient.Do(r)
		require.NoError(t, err, c.name)
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		assert.Equal(t, c.expected, response.StatusCode, "%s: %s", c.name, body)
	}
}

func TestProgressCrossesMCPInBothDirections(t *testing.T) {
	received := make(chan *mcp.ProgressNotificationParams)
	finish := make(chan struct{})
	_, _, dialUpstream := serveMCP(t, tool("work", webmcp.Annotations{}, func(ctx context.Context, _ number) ([]int, error) {
		webmcp.ReportProgress(ctx, 1, 4, "Reading")
		<-finish
		return nil, nil
	}))
	_, _, dialAs := serveMCP(t, bridge(t, dialUpstream(""), "work"))
	onProgress := func(_ context.Context, req *mcp.ProgressNotificationClientRequest) { received <- req.Params }
	session := connect(t, dialAs(""), "", &mcp.ClientOptions{ProgressNotificationHandler: onProgress})
	go func() {
		report := <-received
		assert.Equal(t, "token 1 4 Reading", fmt.Sprint(report.ProgressToken, " ", report.Progress, report.Total, " ", report.Message))
		close(finish)
	}()
	params := &mcp.CallToolParams{Name: "work", Arguments: number{}}
	params.SetProgressToken("token")
	assert.Equal(t, `{"result":[]}`, callForText(t, session, params))
}

func TestApprovedRunOverMCPSurvivesAClosedConnection(t *testing.T) {
	started, finish := make(chan context.Context), make(chan struct{})
	_, _, dialAs := serveMCP(t, tool("pay", webmcp.Annotations{}, func(ctx context.Context, _ number) ([]int, error) {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Pay?"}); err != nil {
			return nil, err
		}
		started <- ctx
		select {
		case <-finish:
		case <-ctx.Done():
		}
		return []int{1}, ctx.Err()
	}))
	session := connectManually(t, dialAs("ada"))
	startAndDisconnect := func() (*mcp.CallToolParams, context.Context) {
		approval := startPayment(t, session, explicitYes)
		ctx, disconnect := context.WithCancel(t.Context())
		runCtx := make(chan context.Context, 1)
		go func() {
			runCtx <- <-started
			disconnect()
		}()
		_, err := session.CallTool(ctx, approval)
		require.Error(t, err)
		return approval, <-runCtx
	}
	approval, _ := startAndDisconnect()
	finish <- struct{}{}
	assert.Equal(t, `{"result":[1]}`, callForText(t, session, approval))

	_, runCtx := startAndDisconnect()
	<-runCtx.Done() // with no resend, it was a cancellation
}
