// Package transport sends the requests of package fetch: through the browser, or
// through the Transport that a test puts in the context.
package transport

import "context"

// A Request is ready to send.
type Request struct {
	Method string
	Origin string      // empty for the page's own
	Path   string      // with its query
	Header [][2]string // of several fields with one name, the last is sent
	Body   []byte
	// StopAtRedirect makes a redirect the response, with the status [Redirect].
	StopAtRedirect bool
}

// Redirect is the status of a redirect that was not followed, which is all that a script sees of it.
const Redirect = 0

// A Response has its whole body in memory.
type Response struct {
	Status     int
	URL        string // where the redirects ended
	Redirected bool
	Header     map[string]string // names in lower case
	Body       []byte
}

// A Rejection is the reason why a request was not sent. An agent may read it, so it quotes no
// query, header value or body.
type Rejection string

func (r Rejection) Error() string { return string(r) }

// The rejections that only a transport can make, since they depend on the page's URL.
const (
	ErrInvalidURL  = Rejection("the address is not a valid URL")
	ErrOtherOrigin = Rejection("the address is on another origin; name it with fetch.Origin")
)

// A Transport sends a request. It follows redirects only within the page's origin.
// After any error but a [Rejection], the request may have reached the server.
type Transport func(context.Context, *Request) (*Response, error)

type transportKey struct{}

// With returns a context whose requests go through t.
func With(ctx context.Context, t Transport) context.Context {
	return context.WithValue(ctx, transportKey{}, t)
}

// Send sends a request through the context's transport, or else the browser.
func Send(ctx context.Context, req *Request) (*Response, error) {
	if t, ok := ctx.Value(transportKey{}).(Transport); ok {
		return t(ctx, req)
	}
	return send(ctx, req)
}
