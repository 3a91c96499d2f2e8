package webmcptest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
)

// maxRedirects is the Fetch standard's limit.
const maxRedirects = 20

var pageURL = &url.URL{Scheme: "https", Host: "example.com", Path: "/"}

// A visitor sends requests to a handler as a browser would to a server.
type visitor struct {
	site    http.Handler
	cookies http.CookieJar
}

func (v *visitor) send(ctx context.Context, req *transport.Request) (*transport.Response, error) {
	address, err := resolveURL(pageURL, req.Origin+req.Path)
	if err != nil {
		return nil, transport.ErrInvalidURL
	}
	if req.Origin == "" && !isOwnOrigin(address) {
		return nil, transport.ErrOtherOrigin
	}
	for redirects := range maxRedirects + 1 {
		response, err := serveRequest(ctx, v.site, v.newRequest(req, address))
		if err != nil {
			return nil, err
		}
		v.cookies.SetCookies(address, response.cookies)
		location := response.Header["location"]
		if !isRedirect(response.Status) || location == "" {
			response.URL = address.String()
			response.Redirected = redirects > 0
			return &response.Response, nil
		}
		if req.StopAtRedirect {
			return &transport.Response{Status: transport.Redirect, URL: address.String()}, nil
		}
		address, err = resolveURL(address, location)
		if err != nil || req.Origin != "" || !isOwnOrigin(address) {
			return nil, errors.New("the redirect leaves the origin")
		}
		req = newRedirectedRequest(req, response.Status)
	}
	return nil, errors.New("too many redirects")
}

// resolveURL reads an address as a browser does, which escapes what a query cannot hold.
func resolveURL(base *url.URL, reference string) (*url.URL, error) {
	reference, _, _ = strings.Cut(reference, "#")
	address, err := base.Parse(reference)
	if err != nil {
		return nil, err
	}
	var query strings.Builder
	for _, b := range []byte(address.RawQuery) {
		if b > '~' || strings.IndexByte(` "'<>`, b) >= 0 {
			fmt.Fprintf(&query, "%%%02X", b)
		} else {
			query.WriteByte(b)
		}
	}
	address.RawQuery = query.String()
	return address, nil
}

func isOwnOrigin(address *url.URL) bool {
	return address.Scheme == pageURL.Scheme && address.Host == pageURL.Host
}

func isRedirect(status int) bool {
	return status >= 301 && status <= 303 || status == 307 || status == 308
}

// newRedirectedRequest returns the request that follows. Unlike net/http, a browser
// keeps a PUT or a DELETE after 301 and 302.
func newRedirectedRequest(req *transport.Request, status int) *transport.Request {
	becomesGet := status == 303 && req.Method != "HEAD" || status < 303 && req.Method == "POST"
	if !becomesGet {
		return req
	}
	describesBody := func(field [2]string) bool { return strings.EqualFold(field[0], "Content-Type") }
	return &transport.Request{Method: "GET", Header: slices.DeleteFunc(slices.Clone(req.Header), describesBody)}
}

// newRequest returns what the server gets, with the headers that CSRF checks read.
func (v *visitor) newRequest(req *transport.Request, address *url.URL) *http.Request {
	r := httptest.NewRequest(req.Method, address.String(), bytes.NewReader(req.Body))
	r.RequestURI = address.RequestURI()
	for _, field := range req.Header {
		value, _ := charmap.ISO8859_1.NewEncoder().String(field[1]) // package fetch rejects any other character
		r.Header.Set(field[0], value)
	}
	for _, cookie := range v.cookies.Cookies(address) {
		r.AddCookie(cookie)
	}
	r.Header.Set("Referer", pageURL.String())
	if isOwnOrigin(address) {
		r.Header.Set("Sec-Fetch-Site", "same-origin")
	}
	isRead := req.Method == "GET" || req.Method == "HEAD"
	if !isRead || !isOwnOrigin(address) {
		r.Header.Set("Origin", "https://"+pageURL.Host)
	}
	return r
}
