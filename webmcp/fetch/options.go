package fetch

import (
	"net/url"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
)

// An Option adds to a request. The zero Option does nothing.
type Option struct {
	apply func(*transport.Request) error
}

// Header sets a request header. One that belongs to the browser, such as Cookie,
// is rejected, and so is a value outside Latin-1.
func Header(name, value string) Option { return HeaderFunc(name, func() string { return value }) }

// HeaderFunc is [Header] with a value that is read for each request, such as a
// CSRF token that rotates.
func HeaderFunc(name string, value func() string) Option {
	return Option{func(req *transport.Request) error {
		if value == nil {
			return transport.Rejection("HeaderFunc was given a nil func")
		}
		trimmed := strings.Trim(value(), " \t\r\n") // as a browser does
		req.Header = append(req.Header, [2]string{name, trimmed})
		return validateHeader(name, trimmed)
	}}
}

// Query adds a query parameter, escaped.
func Query(name, value string) Option {
	return Option{func(req *transport.Request) error {
		separator := "?"
		if strings.Contains(req.Path, "?") {
			separator = "&"
		}
		req.Path += separator + url.QueryEscape(name) + "=" + url.QueryEscape(value)
		return nil
	}}
}

// Origin sends the request, with the user's cookies, to another origin such as
// "https://api.shop.example". The path must then start with "/", the server must
// allow it by CORS, and a redirect is an error.
func Origin(name string) Option {
	return Option{func(req *transport.Request) error {
		req.Origin = strings.TrimSuffix(name, "/")
		return nil
	}}
}
