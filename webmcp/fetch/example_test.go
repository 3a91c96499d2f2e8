package fetch_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/url"
	"testing"

	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

type exampleTest struct{ testing.TB }

func (exampleTest) Context() context.Context { return context.Background() }

// newPageContext returns a handler's context in a page that site serves.
func newPageContext(site http.HandlerFunc) context.Context {
	return webmcptest.WithBackend(exampleTest{}, site).Context()
}

func Example() {
	type review struct{ Text string }
	productID, csrfToken := "camp-mug", "from a meta element"

	saved, err := fetch.Post[review](context.Background(), "/api/products/"+url.PathEscape(productID)+"/reviews",
		review{Text: "Sturdy."}, fetch.Header("X-CSRF-Token", csrfToken))
	if err != nil {
		log.Fatal(err) // such as: POST /api/products/camp-mug/reviews: status 403
	}
	fmt.Println(saved.Text)
}

func ExampleForm() {
	ctx := newPageContext(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "<p>Subscribed ", r.PostFormValue("list")) })

	// A Response takes the page that a classic form handler responds with.
	res, err := fetch.Post[fetch.Response](ctx, "/subscribe", fetch.Form(url.Values{"list": {"news"}}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Status, res.URL, string(res.Body))
	// Output: 200 https://example.com/subscribe <p>Subscribed news
}

func ExampleHeaderFunc() {
	ctx := newPageContext(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "%q", r.Header.Get("X-CSRF-Token")) })

	token := "first" // in a page, the func reads a meta element
	csrf := fetch.HeaderFunc("X-CSRF-Token", func() string { return token })
	fmt.Println(fetch.Post[string](ctx, "/api/cart", nil, csrf))
	token = "second"
	fmt.Println(fetch.Post[string](ctx, "/api/cart", nil, csrf))
	// Output:
	// first <nil>
	// second <nil>
}
