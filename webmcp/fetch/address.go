package fetch

import (
	"net/url"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
)

// validateURL rejects an address that a browser or a server would rewrite into
// another. The path has its query, and no fragment.
func validateURL(origin, path string) error {
	if origin != "" && (!strings.Contains(origin, "://") || !strings.HasPrefix(path, "/")) {
		return transport.Rejection(`with Origin, give a whole origin and a path that starts with "/"`)
	}
	address := origin + path
	if strings.ContainsFunc(address, isControl) || strings.Trim(address, " ") != address {
		return transport.Rejection("the address has a control character, or a space at one end; escape it with url.PathEscape")
	}
	authority, path := splitURL(address)
	if strings.Contains(authority, "@") {
		return transport.Rejection("the address has a user name or a password; send them in a header")
	}
	if _, err := url.PathUnescape(path); err != nil || strings.Contains(authority+path, `\`) {
		return transport.Rejection(`the path has a backslash or a stray "%"; escape it with url.PathEscape`)
	}
	if strings.Contains(path, "//") {
		return transport.Rejection("the path has an empty segment, so it may lead elsewhere")
	}
	path = strings.TrimPrefix(path, "./")
	for segment := range strings.SplitSeq(path, "/") {
		if name, _ := url.PathUnescape(segment); name == "." || name == ".." {
			return transport.Rejection(`the path has a "` + name + `" segment, so it would lead elsewhere`)
		}
	}
	return nil
}

func isControl(r rune) bool { return r < ' ' || r == 0x7f }

// extractPath leaves out the parts of an address that may hold secrets.
func extractPath(address string) string {
	_, path := splitURL(address)
	return path
}

// splitURL returns the host with any credentials, and the path without query.
func splitURL(address string) (authority, path string) {
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	scheme, rest, found := strings.Cut(address, "//")
	isScheme := scheme == "" || strings.HasSuffix(scheme, ":") && !strings.Contains(scheme, "/")
	if !found || !isScheme || strings.HasPrefix(rest, "/") {
		return "", address
	}
	authority, path, _ = strings.Cut(rest, "/")
	return authority, "/" + path
}
