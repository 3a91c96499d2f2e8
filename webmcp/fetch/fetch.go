// Package fetch makes requests to the site's back end, as the signed-in user: the
// browser adds the page's cookies. It replaces net/http, which would more
// than double the download.
//
// Requests and their redirects stay on the page's origin, unless [Origin] names
// another, and never use the HTTP cache. In a test without a browser,
// webmcptest.WithBackend serves them.
package fetch

import (
	"context"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
)

// Get is [Do] with GET and no body.
func Get[Out any](ctx context.Context, path string, opts ...Option) (Out, error) {
	return Do[Out](ctx, "GET", path, nil, opts...)
}

// Post is [Do] with POST.
func Post[Out any](ctx context.Context, path string, body any, opts ...Option) (Out, error) {
	return Do[Out](ctx, "POST", path, body, opts...)
}

// Do sends body as JSON, unless it is nil or a [Form], and decodes the JSON of
// the response into Out. Status 204 or 205 gives a zero Out. An Out of struct{}
// ignores the body, and an Out of [Response] takes any response as it is.
//
// Any failure is an [*Error]. A status outside 200 to 299 is one. So is an HTML
// page, or anything but JSON after a redirect, since that is how a site responds
// when the session has expired.
//
// A write to the page's origin has a random Idempotency-Key header, unless an option
// sets one. A browser may resend a request, and the back end must run each key once.
//
// Escape an agent's text with [net/url.PathEscape] before it goes into path. A
// path with a ".", ".." or empty segment is rejected, since escaping leaves those
// alone. So is any request that the browser would change or not send.
func Do[Out any](ctx context.Context, method, path string, body any, opts ...Option) (Out, error) {
	var out, zero Out
	if failure := do(ctx, strings.ToUpper(method), path, body, opts, &out); failure != nil {
		return zero, failure
	}
	return out, nil
}

func do(ctx context.Context, method, path string, body any, opts []Option, out any) *Error {
	failure := &Error{Method: method, Path: extractPath(path)}
	req, err := newRequest(method, path, body, opts)
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return failure.setNotSent(err)
	}
	res, err := transport.Send(ctx, req)
	if err != nil {
		return failure.setTransportError(err, ctx.Err() != nil)
	}
	reason, err := decodeResponse(res, out)
	if reason != "" {
		return failure.setResponseError(res, reason, err)
	}
	return nil
}
