//go:build !js

package mcpbridge

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/server"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

// NewHandler serves the tools of handler over MCP's stateless streamable HTTP, under
// the same rules: its Allow decides what is listed and called, and its User, Store,
// Logger, trusted origins and limits all apply. A tool's context has the values of
// its request's. Results, errors, Confirm and Navigate are as for [AddTools].
//
// It works behind a reverse proxy on the same machine. Against DNS rebinding, it
// rejects a browser's request that reaches a loopback address from a plain HTTP
// origin other than localhost, unless that origin is trusted.
//
// Like the SDK, it panics if implementation is nil or an x-mcp-header keyword is invalid.
func NewHandler(handler *remote.Handler, implementation *mcp.Implementation) http.Handler {
	h := &httpHandler{dispatcher: server.Of(handler)}
	mcpServer := mcp.NewServer(implementation, &mcp.ServerOptions{
		// A stateless server cannot notify of a changed list.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
		PageSize:     len(h.dispatcher.Tools) + 1, // a cursor would reveal the name of a tool that Allow hides
	})
	for _, tool := range h.dispatcher.Tools {
		mcpServer.AddTool(describeTool(tool.Tool), h.callTool)
	}
	mcpServer.AddReceivingMiddleware(h.recoverPanics, h.applyAllow)
	h.sdk = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return mcpServer }, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		PropagateRequestCancellation: true,
		DisableLocalhostProtection:   true, // see isRebinding
	})
	return h
}

type httpHandler struct {
	dispatcher *server.Dispatcher
	sdk        http.Handler
}

// setCookiesKey is the context key of the Set-Cookie values that middleware set before the handler.
type setCookiesKey struct{}

func (h *httpHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := h.dispatcher.OpenBody(w, r)
	defer body.Close()
	if h.dispatcher.Origins.Check(r) != nil {
		http.Error(w, "cross-origin request rejected", http.StatusForbidden)
		return
	}
	if h.isRebinding(r) {
		http.Error(w, "a plain HTTP origin reached a loopback address; allow it with AddTrustedOrigin", http.StatusForbidden)
		return
	}
	message, err := body.ReadAll()
	if err != nil {
		err.Write(w)
		return
	}
	ctx := context.WithValue(server.WithRequest(r.Context(), r), setCookiesKey{}, w.Header().Values("Set-Cookie"))
	r = r.WithContext(ctx)
	r.Body = io.NopCloser(bytes.NewReader(message))
	h.sdk.ServeHTTP(w, r)
}

// isRebinding reports whether r may come from a web page whose host name now resolves to
// this machine. Such a page can forge X-Forwarded-For, but not Origin, which a browser
// sends with every POST, and it has no certificate for an https origin.
func (h *httpHandler) isRebinding(r *http.Request) bool {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	origin := r.Header.Get("Origin")
	if local == nil || !local.IP.IsLoopback() || origin == "" || strings.HasPrefix(origin, "https://") {
		return false
	}
	if parsed, err := url.Parse(origin); err == nil && isLoopbackHost(parsed.Hostname()) {
		return false
	}
	// With a Host that cannot match, Check passes only a trusted origin.
	probe := &http.Request{Method: r.Method, URL: r.URL, Host: "localhost", Header: http.Header{"Origin": {origin}}}
	return h.dispatcher.Origins.Check(probe) != nil
}

func isLoopbackHost(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || err == nil && address.IsLoopback()
}

// recoverPanics keeps a panic in Allow, User or the Store from ending the process. The SDK calls
// them on a goroutine of its own, where net/http cannot recover.
func (h *httpHandler) recoverPanics(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				h.dispatcher.LogError(ctx, method, errors.New("panic: "+diagnostic.Panic(cause)))
				err = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: envelope.SiteFault}
			}
		}()
		return next(ctx, method, req)
	}
}

// applyAllow filters the list. It also dispatches a call of an unknown tool, which must
// get the same response as a call of a tool that Allow hides.
func (h *httpHandler) applyAllow(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if call, ok := req.(*mcp.CallToolRequest); ok && call.Params != nil && h.dispatcher.FindTool(call.Params.Name) == nil {
			return h.callTool(ctx, call)
		}
		result, err := next(ctx, method, req)
		if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
			list.CacheScope = "private"
			list.Tools = slices.DeleteFunc(list.Tools, func(tool *mcp.Tool) bool {
				return !h.dispatcher.Allows(server.RequestFrom(ctx), h.dispatcher.FindTool(tool.Name))
			})
		}
		return result, err
	}
}

func (h *httpHandler) callTool(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	setCookies, _ := ctx.Value(setCookiesKey{}).([]string)
	return dispatch(ctx, h.dispatcher, req, &server.Call{
		Tool:         h.dispatcher.FindTool(req.Params.Name),
		Request:      server.RequestFrom(ctx),
		CommitHeader: func() []string { return setCookies },
	}), nil
}
