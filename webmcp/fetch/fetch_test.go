package fetch_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func newSiteContext(t *testing.T) context.Context {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		carried := r.Header.Get("X-Token") + r.Header.Get("Cookie") + string(body)
		fmt.Fprintf(w, "%q", r.Method+" "+r.Host+r.RequestURI+" "+carried)
	})
	mux.HandleFunc("/sign-in", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: "a"})
		w.WriteHeader(http.StatusNoContent)
	})
	mux.HandleFunc("/busy", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "5")
		http.Error(w, "secret", http.StatusTooManyRequests)
	})
	mux.HandleFunc("/html", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>secret") })
	mux.Handle("/near", http.RedirectHandler("/a", http.StatusFound))
	mux.Handle("/far", http.RedirectHandler("https://other.example/", http.StatusFound))
	return webmcptest.WithBackend(t, mux).Context()
}

func TestRequests(t *testing.T) {
	t.Parallel()
	ctx := newSiteContext(t)
	got := func(text string, err error) string {
		require.NoError(t, err)
		return text
	}
	assert.Equal(t, "GET example.com/a?x=1&q=a%26b+%23 ", got(fetch.Get[string](ctx, "/a?x=1#f", fetch.Query("q", "a&b #"))))
	assert.Equal(t, `POST example.com/a t{"n":1}`, got(fetch.Post[string](ctx, "a", map[string]int{"n": 1}, fetch.Header("X-Token", "t"))))
	assert.Equal(t, "GET api.example/a ", got(fetch.Get[string](ctx, "/a", fetch.Origin("https://api.example/"))))
	assert.Empty(t, got(fetch.Do[string](ctx, "put", "/sign-in", nil)))
	assert.Equal(t, "GET example.com/a user=a", got(fetch.Get[string](ctx, "/near")))
	_, err := fetch.Get[struct{}](ctx, "/html")
	assert.EqualError(t, err, "GET /html: status 200, but an HTML page")
}

func TestErrorsHoldOnlyMethodPathAndStatus(t *testing.T) {
	t.Parallel()
	ctx := newSiteContext(t)
	const dotDotSegment = `not sent: the path has a ".." segment, so it would lead elsewhere`
	for path, expected := range map[string]string{
		"/busy?key=secret":  "GET /busy: status 429; try again in 5 seconds",
		"/html":             "GET /html: status 200, but not the JSON expected",
		"/far":              "GET /far: no response: the connection failed, or a redirect left the site and the person may need to sign in",
		"//other.example/a": "GET /a: not sent: the address is on another origin; name it with fetch.Origin",

		"https://me:secret@other.example/a?b": "GET /a: not sent: the address has a user name or a password; send them in a header",
		"/products/" + url.PathEscape(".."):   "GET /products/..: " + dotDotSegment,
		"/products/%2E%2e/admin":              "GET /products/%2E%2e/admin: " + dotDotSegment,

		`/products/x\..\admin`: `GET /products/x\..\admin: not sent: the path has a backslash or a stray "%"; escape it with url.PathEscape`,
	} {
		_, err := fetch.Get[string](ctx, path)
		assert.EqualError(t, err, expected)
	}
	var failure *fetch.Error
	_, err := fetch.Get[string](ctx, "/busy")
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, []string{"5", "secret\n"}, []string{failure.Header["retry-after"], string(failure.Body)})

	for _, path := range []string{"@other.example/", "/near"} {
		_, err = fetch.Get[string](ctx, path, fetch.Origin("https://api.example"))
		require.Error(t, err, path)
	}
	canceled, cancel := context.WithCancel(ctx)
	cancel()
	_, err = fetch.Get[string](canceled, "/a")
	assert.ErrorIs(t, err, context.Canceled)
}

func TestACanceledWriteMayHaveRun(t *testing.T) {
	t.Parallel()
	unblock := make(chan struct{})
	defer close(unblock)
	arrived := make(chan struct{})
	page := webmcptest.WithBackend(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		close(arrived)
		<-unblock // and ignores its context
	}))
	pay := func(ctx context.Context, _ struct{}) (struct{}, error) {
		ctx, cancel := context.WithCancel(ctx)
		go func() {
			<-arrived
			cancel()
		}()
		_, err := fetch.Post[struct{}](ctx, "/pay", nil)
		return struct{}{}, fmt.Errorf("paying: %w", err)
	}
	_, err := webmcptest.Call[struct{}](page, webmcp.Tool{Name: "pay", Description: "Pays.", Handler: webmcp.Func(pay)}, nil)
	var failure *webmcp.Error
	require.ErrorAs(t, err, &failure)
	assert.True(t, failure.MayHaveRun)
	assert.Equal(t, "paying: POST /pay: no response. The action may have taken place; check before repeating it.", failure.Message)
}
