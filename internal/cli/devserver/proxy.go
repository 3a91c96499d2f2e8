//go:build !js

package devserver

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// newProxy forwards to a back end so that each side sees only its own origin:
// the back end's CSRF checks pass, and its redirects and
// cookies stay with the browser's page.
func newProxy(backend *url.URL, log func(string)) http.Handler {
	backendOrigin := backend.Scheme + "://" + backend.Host
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pageOrigin := "http://" + r.Host
		proxy := &httputil.ReverseProxy{
			Rewrite: func(request *httputil.ProxyRequest) {
				request.SetURL(backend)
				request.Out.URL.RawQuery = request.In.URL.RawQuery // even one that Go cannot parse
				replaceOrigin(request.Out.Header, "Origin", pageOrigin, backendOrigin)
				replaceOrigin(request.Out.Header, "Referer", pageOrigin, backendOrigin)
			},
			ModifyResponse: func(response *http.Response) error {
				replaceOrigin(response.Header, "Location", backendOrigin, pageOrigin)
				cookies := response.Header["Set-Cookie"]
				for i, cookie := range cookies {
					cookies[i] = cookieDomain.ReplaceAllString(cookie, "")
				}
				return nil
			},
			ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) {
				message := fmt.Sprintf("The back end at %s did not respond: %v", backendOrigin, err)
				if r.Context().Err() == nil {
					log(message)
				}
				http.Error(w, message, http.StatusBadGateway)
			},
		}
		proxy.ServeHTTP(w, r)
	})
}

var cookieDomain = regexp.MustCompile(`(?i);\s*domain\s*=[^;]*`)

// replaceOrigin changes a header that names one origin, or a URL on it. Any other
// origin stays, so that a request from another site is still seen to be one.
func replaceOrigin(header http.Header, name, from, to string) {
	rest, found := strings.CutPrefix(header.Get(name), from)
	if found && (rest == "" || strings.ContainsAny(rest[:1], "/?#")) {
		header.Set(name, to+rest)
	}
}

// isThisServer reports whether a request to the back end would loop back to addr.
func isThisServer(backend *url.URL, addr *net.TCPAddr) bool {
	isLocal := backend.Hostname() == "localhost" || net.ParseIP(backend.Hostname()).IsLoopback()
	return isLocal && backend.Port() == strconv.Itoa(addr.Port)
}
