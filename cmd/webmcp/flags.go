//go:build !js

package main

import (
	"errors"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

// appFlags are those with which any command that opens a page reaches an app's own server, signed in.
type appFlags struct {
	proxy   *url.URL
	cookies []browser.Cookie
	profile string
}

func (f *appFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Func("proxy", "send what the package's build does not have to the back end at this `URL`", f.setProxy)
	cmd.Flags().Func("cookie", "give the browser the cookie `NAME=VALUE`; may be repeated", f.addCookies)
	cmd.Flags().StringVar(&f.profile, "profile", "", "keep the browser's cookies and storage in this `directory`, to stay signed in")
}

func (f *appFlags) setProxy(text string) error {
	origin, err := url.Parse(withScheme(text))
	if err != nil || origin.Hostname() == "" || origin.Scheme != "http" && origin.Scheme != "https" {
		return errors.New("expected the back end's origin, such as http://localhost:3000")
	}
	if strings.Trim(origin.RequestURI(), "/") != "" || origin.User != nil {
		return errors.New("expected only the back end's origin, " + origin.Scheme + "://" + origin.Host)
	}
	f.proxy = origin
	return nil
}

// addCookies takes one cookie, or several as they are copied from a Cookie header.
func (f *appFlags) addCookies(text string) error {
	for pair := range strings.SplitSeq(strings.TrimRight(text, "; "), ";") {
		name, value, hasValue := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		if !hasValue || name == "" || strings.ContainsAny(name, " \t") {
			return errors.New("expected NAME=VALUE")
		}
		f.cookies = append(f.cookies, browser.Cookie{Name: name, Value: strings.TrimSpace(value)})
	}
	return nil
}
