package webmcptest

import (
	"context"
	"net/http"
	"net/http/cookiejar"
	"testing"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// contextTB is a test whose context simulates parts of a page.
type contextTB struct {
	testing.TB
	ctx context.Context
}

func (t contextTB) Context() context.Context { return t.ctx }

// WithAnswer returns t with a context in which answer is called for each
// [webmcp.Confirm]. It returns true to approve. Pass the result to [Call].
func WithAnswer(t testing.TB, answer func(webmcp.Prompt) bool) testing.TB {
	ask := func(_ context.Context, q caller.Prompt) (caller.Answer, error) {
		if answer(webmcp.Prompt(q)) {
			return caller.Approved, nil
		}
		return caller.Declined, nil
	}
	c := caller.From(t.Context())
	c.Confirm = ask
	return contextTB{t, caller.With(t.Context(), c)}
}

// WithBackend returns t with a context in which site serves package fetch, as
// the server of a page at https://example.com/. Pass the result to [Call].
//
// Each use is one visitor, who keeps the cookies that site sets. Requests and
// redirects are restricted to their origin as in a browser, though CORS is not checked.
// A handler that panics, as with [http.ErrAbortHandler], drops the connection.
func WithBackend(t testing.TB, site http.Handler) testing.TB {
	jar, _ := cookiejar.New(nil) // it cannot fail
	v := &visitor{site: site, cookies: jar}
	return contextTB{t, transport.With(t.Context(), v.send)}
}

// WithNavigation returns t with a context in which navigated receives the URL
// of each [webmcp.Navigate]. Pass the result to [Call].
func WithNavigation(t testing.TB, navigated func(url string)) testing.TB {
	c := caller.From(t.Context())
	c.Navigate = navigated
	return contextTB{t, caller.With(t.Context(), c)}
}
