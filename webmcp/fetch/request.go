package fetch

import (
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/call/callid"
)

// newRequest builds a request, or rejects it if the browser would change or drop it.
func newRequest(method, path string, body any, opts []Option) (*transport.Request, error) {
	if !isToken(method) || isForbiddenMethod(method) {
		return nil, transport.Rejection("a browser does not send this method")
	}
	req := &transport.Request{Method: method, Header: [][2]string{{"Accept", jsonType}}}
	req.Path, _, _ = strings.Cut(path, "#")
	for _, opt := range opts {
		if opt.apply == nil {
			continue
		}
		if err := opt.apply(req); err != nil {
			return nil, err
		}
	}
	if req.Origin == "" && isWrite(method) { // another origin would have to allow the header by CORS
		req.Header = slices.Insert(req.Header, 0, [2]string{"Idempotency-Key", callid.New()}) // first, so that an option replaces it
	}
	if err := validateURL(req.Origin, req.Path); err != nil {
		return nil, err
	}
	if body == nil {
		return req, nil
	}
	return req, setBody(req, body)
}
