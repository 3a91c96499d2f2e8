package fetch

import (
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
)

// forbiddenHeaders are silently dropped when a script sets them: the Fetch
// standard's forbidden names, and User-Agent, which Chrome drops too.
const forbiddenHeaders = " accept-charset accept-encoding access-control-request-headers access-control-request-method" +
	" connection content-length cookie cookie2 date dnt expect host keep-alive origin referer set-cookie te trailer" +
	" transfer-encoding upgrade user-agent via "

// validateHeader rejects a header that a browser would drop, or throw an exception for.
func validateHeader(name, value string) error {
	if !isToken(name) {
		return transport.Rejection("a header's name has a character that HTTP does not allow")
	}
	if isForbiddenHeader(strings.ToLower(name), value) {
		return transport.Rejection("only the browser may set the header " + name)
	}
	for _, r := range value {
		if r > 0xff || isControl(r) && r != '\t' {
			return transport.Rejection("the header " + name + " has a control character, or one outside Latin-1; encode the value")
		}
	}
	return nil
}

func isForbiddenHeader(name, value string) bool {
	if name == "x-http-method" || name == "x-http-method-override" || name == "x-method-override" {
		return isForbiddenMethod(strings.ToUpper(value))
	}
	return strings.Contains(forbiddenHeaders, " "+name+" ") || strings.HasPrefix(name, "proxy-") || strings.HasPrefix(name, "sec-")
}

func isForbiddenMethod(method string) bool {
	return method == "CONNECT" || method == "TRACE" || method == "TRACK"
}

// isToken reports whether text can be a method or a header's name.
func isToken(text string) bool {
	isInvalid := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) }
	return text != "" && !strings.ContainsFunc(text, isInvalid)
}
