//go:build !js

package remote_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// A page gets its tools with <script src="/tools?script&page=maths" async></script>.
func ExampleHandler_allow() {
	handler, err := remote.NewHandler(double)
	if err != nil {
		log.Fatal(err)
	}
	handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return r.URL.Query().Get("page") == "maths" }

	for _, page := range []string{"maths", "home"} {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest("GET", "/tools?script&page="+page, nil))
		fmt.Println(page, strings.Contains(w.Body.String(), "Doubles a number."))
	}
	// Output:
	// maths true
	// home false
}

func TestAllowDecidesWhatIsListedAndCalled(t *testing.T) {
	handler, runs := newCountingHandler(t)
	handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return r.Header.Get("Cookie") == "user=a" }
	for _, target := range []string{"/", "/?script", "/?webmcp-list"} {
		for cookie, listed := range map[string]bool{"user=a": true, "user=b": false} {
			r := httptest.NewRequest("GET", target, nil)
			r.Header.Set("Cookie", cookie)
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, r)
			assert.Equal(t, listed, strings.Contains(w.Body.String(), "Counts its runs."), target)
			assert.Equal(t, "no-store", w.Header().Get("Cache-Control"))
		}
	}
	denied := post(handler, "tool=count", `{}`, "user=b")
	assert.Equal(t, strings.Replace(post(handler, "tool=other", `{}`, "user=b"), "other", "count", 1), denied, "it gives no name away")
	assert.Zero(t, runs.Load())
}

func TestAPlainGetIsToolsJSON(t *testing.T) {
	handler, err := remote.NewHandler(double)
	require.NoError(t, err)
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, httptest.NewRequest("GET", "/", nil))
	expected, _ := webmcp.Manifest(double)
	assert.Equal(t, string(expected), w.Body.String())
}

func TestConfirmAndNavigateThroughASitesRouter(t *testing.T) {
	var ids []string
	askTwice := func(ctx context.Context, _ struct{}) (bool, error) {
		ids = append(ids, webmcp.CallID(ctx))
		for _, title := range []string{"Pay?", "Sure?"} {
			if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: title}); err != nil {
				return false, err
			}
		}
		return true, webmcp.Navigate(ctx, "/receipt")
	}
	pay := webmcp.Tool{Name: "pay", Description: "Asks twice, and pays.", Handler: webmcp.Func(askTwice)}
	mux := http.NewServeMux()
	mux.HandleFunc("/cart", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<meta name="csrf-token" content="t" data-header="X-Token"><script src="app.js"></script>
			<script src="tools?script&page=old"></script><script src="/tools?page=cart&amp;script" async></script>`)
	})
	mux.HandleFunc("/tools", func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "t cart", r.Header.Get("X-Token")+" "+r.URL.Query().Get("page"))
		fresh, _ := remote.NewHandler(pay) // no two requests meet the same server
		fresh.ServeHTTP(w, r)
	})
	visitor := webmcptest.WithBackend(t, mux)
	page := webmcptest.Visit(visitor, "/cart")
	assert.Equal(t, []string{"pay"}, page.Names())

	var seen []string
	visitor = webmcptest.WithNavigation(visitor, func(url string) { seen = append(seen, url) })
	approveUntil := func(last string) testing.TB {
		return webmcptest.WithAnswer(visitor, func(p webmcp.Prompt) bool {
			seen = append(seen, p.Title)
			return p.Title != last
		})
	}
	paid, err := webmcptest.Call[bool](approveUntil(""), page.Tool("pay"), nil)
	require.NoError(t, err)
	assert.True(t, paid)
	assert.Equal(t, []string{"Pay?", "Sure?", "/receipt"}, seen)
	assert.Equal(t, []string{ids[0], ids[0], ids[0]}, ids, "each round runs the handler again, with the same ID")

	seen = nil
	_, err = webmcptest.Call[bool](approveUntil("Sure?"), page.Tool("pay"), nil)
	assert.ErrorContains(t, err, "The person declined")
	assert.Equal(t, []string{"Pay?", "Sure?"}, seen)

	handler, _ := remote.NewHandler(pay)
	assert.Contains(t, post(handler, "tool=pay", `{}`, ""), `"result":{"isError":true`, "a plain client sees no success")
}
