package webmcp

import (
	"context"
	"errors"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// Navigate sends the page to url once the handler's call has succeeded. The
// result is delivered, further calls fail, and then the page navigates. So an
// agent neither loses the result nor acts on the page that it has just left.
//
// The url is a full https URL, or a relative URL such as "/orders/7", "orders.html",
// "?page=2" or "#cart", which is resolved against the page's address and stays on
// its origin. Anything else is an error. Escape an agent's text with
// [net/url.PathEscape] or [net/url.QueryEscape].
//
// It works in the page and on the server, with the context of a call. If the
// call fails, the page stays. Within one call the last url counts; of two
// overlapping calls that navigate, the second to finish fails. An MCP client has
// no page, and is told the address beside the result. A test sees it with
// webmcptest.WithNavigation.
func Navigate(ctx context.Context, url string) error {
	if problem := checkDestination(url); problem != "" {
		return errors.New("webmcp: Navigate to " + diagnostic.Quote(url) + ": " + problem)
	}
	navigate, err := findNavigator(ctx)
	if err != nil {
		return err
	}
	if !callOf(ctx).afterSuccess.set(func() { navigate(url) }) {
		return errors.New("webmcp: Navigate: the call is over; navigate before the handler returns")
	}
	return nil
}

func findNavigator(ctx context.Context) (func(url string), error) {
	if callOf(ctx) == nil {
		return nil, errors.New("webmcp: Navigate needs the context that a handler or a middleware was given")
	}
	if navigate := caller.From(ctx).Navigate; navigate != nil {
		return navigate, nil
	}
	if err := host.InstallPageScript(); err != nil {
		return nil, diagnostic.Wrap("webmcp: Navigate: ", err)
	}
	from, _ := findBrowserCall(ctx)
	return func(url string) { host.Navigate(url, from) }, nil
}

// checkDestination returns the problem with a url that a browser could read as another origin or as a script.
func checkDestination(url string) string {
	// A browser drops tabs and line breaks, and reads a backslash as a slash.
	isMisread := func(r rune) bool { return r < ' ' || r == 0x7f || r == '\\' }
	if strings.ContainsFunc(url, isMisread) {
		return "it has a backslash or a control character; escape it with url.PathEscape"
	}
	if isRelativeURL(url) {
		return ""
	}
	scheme, address, _ := strings.Cut(url, "://")
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		address = address[:end]
	}
	_, isHost := hostOf(address)
	if !strings.EqualFold(scheme, "https") || !isHost || strings.Contains(address, "@") {
		return `give a relative URL such as "/orders" or "?page=2", or a full https URL with no user name`
	}
	return ""
}

// isRelativeURL reports whether url has neither a scheme nor a host. A browser would strip a leading space.
func isRelativeURL(url string) bool {
	delimiter := strings.IndexAny(url, ":/?#")
	hasScheme := delimiter >= 0 && url[delimiter] == ':'
	return url != "" && url[0] != ' ' && !hasScheme && !strings.HasPrefix(url, "//")
}
