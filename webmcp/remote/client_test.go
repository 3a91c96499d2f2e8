//go:build !js

package remote_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

// A checkout has the tool "pay", which asks for approval, and records who was charged.
type checkout struct {
	mu      sync.Mutex
	price   int
	charges []string
}

type userKey struct{}

func (c *checkout) newHandler(t *testing.T, middleware ...webmcp.Middleware) *remote.Handler {
	pay := func(ctx context.Context, _ struct{}) (string, error) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: fmt.Sprintf("Pay $%d?", c.price)}); err != nil {
			return "", err
		}
		c.charges = append(c.charges, ctx.Value(userKey{}).(string))
		return fmt.Sprint("order ", len(c.charges)), nil
	}
	return newHandler(t, webmcp.Tool{Name: "pay", Description: "Pays.", Handler: webmcp.Func(pay), Middleware: middleware})
}

func newHandler(t *testing.T, tools ...webmcp.Tool) *remote.Handler {
	handler, err := remote.NewHandler(tools...)
	require.NoError(t, err)
	return handler
}

// getUser reads the header X-User, as from a proxy, or else the cookie "user".
func getUser(r *http.Request) string {
	if cookie, err := r.Cookie("user"); err == nil {
		return cookie.Value
	}
	return r.Header.Get("X-User")
}

// A tab speaks the script's protocol for one call, one request at a time.
type tab struct {
	t      *testing.T
	ctx    context.Context
	site   http.Handler
	header http.Header
	query  url.Values
}

// openTab lists the site's tools with the given "Name: value" headers, and prepares a call of the first.
func openTab(t *testing.T, site http.Handler, headers ...string) *tab {
	p := &tab{t: t, ctx: t.Context(), site: site, header: http.Header{"Content-Type": {"application/json"}}}
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		p.header.Set(name, value)
	}
	var list struct {
		Tools []struct{ Name, Definition string }
		Epoch string
	}
	require.NoError(t, json.Unmarshal(p.send("GET", "webmcp-list", nil).Body.Bytes(), &list))
	require.NotEmpty(t, list.Tools)
	p.query = url.Values{
		"tool": {list.Tools[0].Name}, "webmcp-id": {"0123456789abcdef"},
		"webmcp-definition": {list.Tools[0].Definition}, "webmcp-epoch": {list.Epoch},
	}
	return p
}

func (p *tab) send(method, query string, body io.Reader) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, "/?"+query, body)
	r.Header = p.header.Clone()
	w := httptest.NewRecorder()
	p.site.ServeHTTP(w, r.WithContext(context.WithValue(p.ctx, userKey{}, getUser(r))))
	return w
}

type reply struct {
	Result struct {
		Result, Code, Outcome string
		Content               []struct{ Text string }
	}
	Confirm    *struct{ Title, Message, State string }
	Retry      bool
	SetCookies []string
}

// String summarizes a reply as its prompt, its result, or its code and outcome.
func (r reply) String() string {
	if r.Confirm != nil {
		return strings.TrimSpace(r.Confirm.Title + " " + r.Confirm.Message)
	}
	return strings.TrimSpace(r.Result.Result + r.Result.Code + " " + r.Result.Outcome)
}

// post sends the present round, or resends it.
func (p *tab) post() (r reply) {
	w := p.send("POST", p.query.Encode(), strings.NewReader("{}"))
	require.NoError(p.t, json.Unmarshal(w.Body.Bytes(), &r), w.Body.String())
	r.SetCookies = w.Result().Header.Values("Set-Cookie")
	return r
}

// answer sends the next round, with the given answer to the prompt of r.
func (p *tab) answer(r reply, answer string) reply {
	require.NotNil(p.t, r.Confirm, r.String())
	p.query.Set("webmcp-state", r.Confirm.State)
	p.query.Set("webmcp-answer", answer)
	return p.post()
}

func (p *tab) approve(r reply) reply { return p.answer(r, "approved") }
