//go:build e2e && !js

package e2e_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/app/tools"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

// A shop is a site with tools on its server, at /tools. Two instances take its requests in turn.
type shop struct {
	*site
	instances [2]atomic.Pointer[remote.Handler]
	requests  atomic.Int64

	gate       atomic.Pointer[http.HandlerFunc] // if not nil, it comes before the instances
	price      atomic.Int64
	slowEvents chan struct{} // the tool "slow" has begun
	finish     chan struct{} // lets it end

	mu   sync.Mutex
	runs []string
}

// An exchange is what the shop's middleware gives its tools.
type exchange struct {
	w http.ResponseWriter
	r *http.Request
}

type exchangeKey struct{}

func getExchange(ctx context.Context) exchange { return ctx.Value(exchangeKey{}).(exchange) }

const (
	shopNames     = `["ask","buy","echo","go","sign_in","slow"]`
	signedInNames = `["ask","buy","echo","go","my_orders","sign_out","slow"]`
	// recordResults records each webmcp:result.
	recordResults = `globalThis.results = []; addEventListener("webmcp:result", ({detail}) => results.push(detail))`
)

func newShop(t *testing.T, page string) *shop {
	s := &shop{site: newSite(t, page), slowEvents: make(chan struct{}, 10), finish: make(chan struct{})}
	s.header.Set("Content-Security-Policy", e2e.StrictPolicy)
	s.price.Store(10)
	s.deployTools(s.tools()...)
	s.mux.HandleFunc("/tools", func(w http.ResponseWriter, r *http.Request) {
		if gate := s.gate.Load(); gate != nil {
			(*gate)(w, r)
		} else {
			s.balance(w, r)
		}
	})
	return s
}

func (s *shop) balance(w http.ResponseWriter, r *http.Request) { s.serveOn(s.requests.Add(1)%2, w, r) }

func (s *shop) serveOn(instance int64, w http.ResponseWriter, r *http.Request) {
	ctx := context.WithValue(r.Context(), exchangeKey{}, exchange{w, r})
	s.instances[instance].Load().ServeHTTP(w, r.WithContext(ctx))
}

// setGate puts gate before the instances, or with nil takes it away.
func (s *shop) setGate(gate http.HandlerFunc) {
	if gate == nil {
		s.gate.Store(nil)
	} else {
		s.gate.Store(&gate)
	}
}

// deployTools deploys tools to both instances.
func (s *shop) deployTools(tools ...webmcp.Tool) {
	for i := range s.instances {
		handler, err := remote.NewHandler(tools...)
		require.NoError(s.t, err)
		handler.Allow = allow
		s.instances[i].Store(handler)
	}
}

func allow(r *http.Request, tool webmcp.Tool) bool {
	if only := r.URL.Query()["only"]; only != nil {
		return slices.Contains(only, tool.Name)
	}
	_, signedOut := r.Cookie("user")
	switch tool.Name {
	case "my_orders", "sign_out":
		return signedOut == nil
	case "sign_in":
		return signedOut != nil
	}
	return true
}

func (s *shop) record(run string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs, run)
}

// getRuns returns what the tools have done.
func (s *shop) getRuns() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.runs, ",")
}

type words struct {
	Text string `json:"text,omitempty"`
}

func tool[In, Out any](name string, run func(context.Context, In) (Out, error)) webmcp.Tool {
	return webmcp.Tool{Name: name, Description: "The server's tool " + name + ".", Handler: webmcp.Func(run)}
}

func readOnly(tool webmcp.Tool) webmcp.Tool {
	tool.Annotations.ReadOnlyHint = true
	return tool
}

func (s *shop) tools() []webmcp.Tool {
	setUser := func(maxAge int) func(context.Context, struct{}) (bool, error) {
		return func(ctx context.Context, _ struct{}) (bool, error) {
			http.SetCookie(getExchange(ctx).w, &http.Cookie{Name: "user", Value: "ada", MaxAge: maxAge})
			return true, nil
		}
	}
	return []webmcp.Tool{
		readOnly(tool("echo", s.echo)),
		readOnly(tool("my_orders", s.echo)),
		tool("ask", func(ctx context.Context, q tools.Question) (string, error) { return q.Title, q.Confirm(ctx) }),
		tool("buy", s.buy),
		tool("slow", s.slow),
		tool("go", tools.Go),
		tool("sign_in", setUser(3600)),
		tool("sign_out", setUser(-1)),
	}
}

func (s *shop) echo(ctx context.Context, in words) (string, error) {
	if strings.HasPrefix(in.Text, "fail ") {
		return "", &webmcp.Error{Code: "rejected", Message: in.Text}
	}
	return getExchange(ctx).r.URL.Query().Get("page") + in.Text, nil
}

func (s *shop) buy(ctx context.Context, _ struct{}) (int64, error) {
	price := s.price.Load()
	if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: fmt.Sprintf("Pay $%d?", price)}); err != nil {
		return 0, err
	}
	s.record(fmt.Sprint("charged ", price))
	return price, nil
}

func (s *shop) slow(ctx context.Context, _ struct{}) (string, error) {
	s.record("slow")
	s.slowEvents <- struct{}{}
	select {
	case <-s.finish:
		return "done", nil
	case <-ctx.Done():
		s.record("canceled")
		s.slowEvents <- struct{}{}
		return "", ctx.Err()
	}
}

// A client is one way for a page to get a server's tools.
type client struct {
	page func(query string) string
	// await returns once the tools are listed.
	await func(p *e2e.Page, query string)
}

var (
	scriptClient = client{
		page:  scriptTag,
		await: func(p *e2e.Page, _ string) { p.Until(`(await names()).length`) },
	}
	moduleClient = client{
		page:  func(string) string { return loaderTag },
		await: func(p *e2e.Page, query string) { ready(p).JS(`app("remote", %s)`, "/tools?"+query) },
	}
)

func scriptTag(query string) string {
	return `<script src="/tools?script&` + query + `" async></script>`
}

// open returns a page of a new shop, with its tools listed.
func (c client) open(t *testing.T, query string) (*shop, *e2e.Page) {
	s := newShop(t, c.page(query))
	p := s.open(recordResults, `appOptions = {start: "none"}`)
	c.await(p, query)
	return s, p
}

// withEachClient runs a test with the script, and with remote.Tools in a module.
func withEachClient(t *testing.T, test func(t *testing.T, s *shop, p *e2e.Page)) {
	for name, c := range map[string]client{"script": scriptClient, "module": moduleClient} {
		t.Run(name, func(t *testing.T) {
			s, p := c.open(t, "")
			test(t, s, p)
		})
	}
}
