//go:build !js

package browser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/network"
)

// A Cookie is one that Chrome is to send to a site.
type Cookie struct{ Name, Value string }

// SetCookies sets cookies for all of the site that url is on.
func (t *Tab) SetCookies(url string, cookies []Cookie) error {
	for _, c := range cookies {
		// Chrome insists on Secure for names with a prefix such as __Host-, and allows it on localhost.
		secure := strings.HasPrefix(url, "https:") || strings.HasPrefix(c.Name, "__Host-") || strings.HasPrefix(c.Name, "__Secure-")
		if err := network.SetCookie(c.Name, c.Value).WithURL(url).WithPath("/").WithSecure(secure).Do(t.Commands()); err != nil {
			return fmt.Errorf("cannot set the cookie %s: %w", c.Name, err)
		}
		set, err := t.Cookies(url)
		if err != nil {
			return err
		}
		if !slices.Contains(set, c) {
			return fmt.Errorf("cannot set the cookie %s: Chrome rejects it for %s", c.Name, url)
		}
	}
	return nil
}

// Cookies returns those that Chrome sends to url.
func (t *Tab) Cookies(url string) ([]Cookie, error) {
	sent, err := network.GetCookies().WithURLs([]string{url}).Do(t.Commands())
	cookies := make([]Cookie, len(sent))
	for i, c := range sent {
		cookies[i] = Cookie{c.Name, c.Value}
	}
	return cookies, err
}
