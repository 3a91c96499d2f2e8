package webmcptest

import (
	"bytes"
	"cmp"
	"net/url"
	"slices"
	"testing"

	"golang.org/x/net/html"

	"github.com/webmcpgo/webmcp-go/internal/server/htmlattr"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

// A Page is one of a site's pages, as its visitor's agent finds it.
type Page struct {
	// Tools are those that the page's script tags bring from the server. [Call]
	// runs one through the site's router, with each round of Confirm.
	Tools []webmcp.Tool

	t testing.TB
}

// Visit loads the page at path as the visitor t, which comes from [WithBackend].
// It lists the tools of each <script src="…?script"> there, and their calls have
// the token of the page's <meta name="csrf-token">.
//
// The test fails if the page or a list cannot be loaded, or if the page
// redirects, as to a sign-in page. Visit again to see a list that has changed.
func Visit(t testing.TB, path string) *Page {
	t.Helper()
	response, err := fetch.Get[fetch.Response](t.Context(), path, fetch.Header("Accept", "text/html"))
	if err != nil {
		t.Fatalf("webmcptest: Visit needs the t of WithBackend, and a path of its site: %v", err)
	}
	address, _ := resolveURL(pageURL, path) // it has just been fetched
	if response.Status != 200 || response.URL != address.String() {
		t.Fatalf("webmcptest: the page %s ended at %s, with status %d", path, response.URL, response.Status)
	}
	document, _ := html.Parse(bytes.NewReader(response.Body)) // only a reader can fail
	p := &Page{t: t}
	for _, list := range findToolListURLs(document, address) {
		tools, err := remote.Tools(t.Context(), list.String(), getCSRFOptions(document)...)
		if err != nil {
			t.Fatalf("webmcptest: the script of the page %s: %v", path, err)
		}
		p.Tools = append(p.Tools, tools...)
	}
	return p
}

// Names returns the names of the page's tools.
func (p *Page) Names() []string {
	names := []string{}
	for _, tool := range p.Tools {
		names = append(names, tool.Name)
	}
	return names
}

// Tool returns the page's tool of that name. The test fails if there is none.
func (p *Page) Tool(name string) webmcp.Tool {
	p.t.Helper()
	for _, tool := range p.Tools {
		if tool.Name == name {
			return tool
		}
	}
	p.t.Fatalf("webmcptest: the page has no tool %q, only %q", name, p.Names())
	return webmcp.Tool{}
}

// findToolListURLs returns the URLs of a document's tool lists. As in a browser, the last tag for a Handler counts.
func findToolListURLs(document *html.Node, base *url.URL) (lists []*url.URL) {
	for tag := range document.Descendants() {
		src, err := base.Parse(htmlattr.Get(tag, "src"))
		if tag.Data != "script" || htmlattr.Get(tag, "src") == "" || err != nil || !src.Query().Has("script") {
			continue
		}
		lists = slices.DeleteFunc(lists, func(earlier *url.URL) bool { return earlier.Path == src.Path })
		query := src.Query()
		query.Del("script")
		src.RawQuery = query.Encode()
		if htmlattr.Get(tag, "data-tools") != "off" {
			lists = append(lists, src)
		}
	}
	return lists
}

func getCSRFOptions(document *html.Node) []fetch.Option {
	for tag := range document.Descendants() {
		if tag.Data == "meta" && htmlattr.Get(tag, "name") == "csrf-token" {
			header := cmp.Or(htmlattr.Get(tag, "data-header"), "X-CSRF-Token")
			return []fetch.Option{fetch.Header(header, htmlattr.Get(tag, "content"))}
		}
	}
	return nil
}
