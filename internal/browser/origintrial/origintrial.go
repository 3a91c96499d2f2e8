// Package origintrial explains why a page's origin-trial tokens do not turn WebMCP on.
package origintrial

import (
	"encoding/base64"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// Missing is the explanation for a page with no token for WebMCP.
const Missing = "the page has no origin-trial token for WebMCP; register its origin for the WebMCP origin trial " +
	"and serve the token, or for development turn on chrome://flags/#enable-webmcp-testing"

// Explain returns what is wrong with the tokens of a page at origin, and the
// fix. It returns "" if one of them looks right; signatures are not checked.
func Explain(tokens []string, origin string, now time.Time) string {
	problem := Missing
	for _, token := range tokens {
		claims, ok := parseClaims(token)
		if !ok && problem == Missing {
			problem = "the page's origin-trial token is damaged; copy the whole of it again"
		}
		if claims.Get("feature").Content() != "WebMCP" {
			continue
		}
		granted := claims.Get("origin").Content()
		expiry := claims.Get("expiry")
		thirdParty := claims.Get("isThirdParty").True() // which is for a script's origin, not the page's
		switch {
		case !thirdParty && !matchesOrigin(granted, claims.Get("isSubdomain").True(), origin):
			problem = "the origin-trial token is for another origin, " + granted + "; register " + origin + " and serve its token"
		case expiry != nil && expiry.Float() <= float64(now.Unix()):
			problem = "the origin-trial token expired on " + time.Unix(int64(expiry.Float()), 0).UTC().Format(time.DateOnly) +
				"; renew it and serve the new one"
		case thirdParty:
			problem = "the origin-trial token is a third-party one, which Chrome ignores in a header or a static <meta>; " +
				"register " + origin + " without third-party matching"
		case strings.ContainsAny(token, " \t\r\n"):
			problem = "the origin-trial token has a space or a line break in it, which Chrome does not accept; remove that"
		default:
			return ""
		}
	}
	return problem
}

// parseClaims returns the claims that follow a token's version, signature and length.
func parseClaims(token string) (claims jsontree.Value, ok bool) {
	const header = 1 + 64 + 4
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(token), ""))
	if err != nil || len(data) < header {
		return claims, false
	}
	claims, err = jsontree.Parse(data[header:], 2)
	return claims, err == nil
}

func matchesOrigin(granted string, subdomains bool, origin string) bool {
	grantedScheme, grantedHost := splitOrigin(granted)
	scheme, host := splitOrigin(origin)
	return scheme == grantedScheme && (host == grantedHost || subdomains && strings.HasSuffix(host, "."+grantedHost))
}

// splitOrigin drops a default port, which tokens spell out and origins do not.
func splitOrigin(origin string) (scheme, host string) {
	scheme, host, _ = strings.Cut(origin, "://")
	if scheme == "https" {
		return scheme, strings.TrimSuffix(host, ":443")
	}
	return scheme, strings.TrimSuffix(host, ":80")
}
