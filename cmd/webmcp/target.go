//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/internal/cli/devserver"
	"github.com/webmcpgo/webmcp-go/internal/cli/inspect"
)

// targetFlags say how to open the TARGET of tools, call, mcp and check.
type targetFlags struct {
	appFlags
	path             string
	approve          bool // only call and mcp have this flag
	firstToolTimeout time.Duration
}

func (f *targetFlags) addTo(cmd *cobra.Command) {
	f.appFlags.addTo(cmd)
	cmd.Flags().StringVar(&f.path, "path", "", "the `path` of the package's page to open, such as /orders")
	cmd.Flags().DurationVar(&f.firstToolTimeout, "wait", 5*time.Second, "how long to wait for the first tool of a page without webmcp.js")
}

// pageOptions returns the options that the flags decide.
func (f *targetFlags) pageOptions(cmd *cobra.Command) inspect.Options {
	log := logTo(cmd)
	logConsole := func(line string) { log("console: " + line) }
	return inspect.Options{Browser: browser.Options{Profile: f.profile}, Cookies: f.cookies, Approve: f.approve, Log: log, Console: logConsole}
}

// A target is a page that is being served.
type target struct {
	url   string
	pkg   *build.Package // nil for a URL
	close func()
}

var localAddress = regexp.MustCompile(`^(localhost|127\.0\.0\.1|\[::1\]):\d+(/|$)`)

// withScheme completes an address such as localhost:8080.
func withScheme(address string) string {
	if localAddress.MatchString(address) {
		return "http://" + address
	}
	return address
}

// isURL reports whether a TARGET names a page, and not a package.
func isURL(name string) bool { return strings.Contains(withScheme(name), "://") }

// resolve returns a URL as it is, and builds and serves a package.
func (f *targetFlags) resolve(cmd *cobra.Command, name string) (*target, error) {
	if isURL(name) {
		if f.proxy != nil || f.path != "" {
			return nil, errors.New("--proxy and --path are for a package; a URL is opened as it is")
		}
		return &target{url: withScheme(name), close: func() {}}, nil
	}
	pkg, err := locate(cmd, name)
	if err != nil {
		return nil, fmt.Errorf("%w\n(A page is named by its whole URL, with https://.)", err)
	}
	// Without the early list, what the browser has is what Go registered.
	server, err := devserver.Start(cmd.Context(), pkg, devserver.Options{Proxy: f.proxy, NoEarlyList: true, Log: logTo(cmd)})
	if err != nil {
		return nil, err
	}
	return &target{url: server.URL + strings.TrimPrefix(f.path, "/"), pkg: pkg, close: server.Close}, nil
}

const signInHint = "to be signed in, pass --cookie or --profile"

// waitForStartup waits for the page's tools, and says so if it is not the page that was asked for.
func (t *target) waitForStartup(ctx context.Context, cmd *cobra.Command, page *inspect.Page, firstToolTimeout time.Duration) error {
	if page.CheckStatus() != nil {
		firstToolTimeout = 0
	}
	hasModule, err := page.WaitForStartup(ctx, firstToolTimeout)
	if normalizeURL(t.url) != normalizeURL(page.URL()) {
		logTo(cmd)(fmt.Sprintf("%s led to %s (%s).", t.url, page.URL(), signInHint))
	}
	if problem := page.CheckStatus(); problem != nil {
		return fmt.Errorf("cannot open %s: %w", page.URL(), problem)
	}
	if err != nil || t.pkg == nil || hasModule {
		return err
	}
	return fmt.Errorf(`%s does not load the package's tools; add <script src="/webmcp.js"></script> to it, or name another with --path`,
		page.URL())
}

// normalizeURL removes the parts of an address that a browser or a server may change for the same page.
func normalizeURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return strings.ToLower(u.Host) + strings.TrimSuffix(strings.TrimSuffix(u.Path, "/index.html"), "/") + "#" + u.Fragment
}
