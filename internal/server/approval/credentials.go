package approval

import (
	"net/http"
	"slices"
	"strings"
	"time"
)

// rotationThreshold is the number of consecutive dialogs under which a cookie
// must change before it counts as rotated by something that the server cannot see,
// such as a load balancer. With fewer, signing in as B and then as A again would pass.
const rotationThreshold = 3

// authorizationName is the name of the Authorization header's credential. No cookie's name contains "=".
const authorizationName = "=authorization"

// Credentials describe the credentials that a prompt was shown to, by a digest of each name.
type Credentials map[string]credential

type credential struct {
	// Values has the digests of the request's value and of any that the response set.
	Values []string `json:"v"`
	// ChangeCount is the number of consecutive dialogs under which the value changed.
	ChangeCount int `json:"c,omitempty"`
}

// ReadCredentials returns the Authorization header and the cookies of a request, by name.
// It does not use Request.Cookies, which drops values that a site's own parser may accept.
func ReadCredentials(header http.Header) map[string]string {
	values := map[string]string{}
	for _, authorization := range header.Values("Authorization") {
		values[authorizationName] += authorization
	}
	for _, line := range header.Values("Cookie") {
		for pair := range strings.SplitSeq(line, ";") {
			if name, value, _ := strings.Cut(strings.TrimSpace(pair), "="); name+value != "" {
				values[name] += strings.Trim(value, `"`) + ";"
			}
		}
	}
	return values
}

// Compare returns the Credentials for a request with the given values, and reports
// whether they differ from c, those of the previous round.
func (c Credentials) Compare(values map[string]string) (next Credentials, changed bool) {
	next = NewCredentials(values)
	for name := range c {
		if _, sent := next[name]; !sent {
			next[name] = next.get(name)
		}
	}
	for name, current := range next {
		if previous := c.get(name); !slices.Contains(previous.Values, current.Values[0]) {
			current.ChangeCount = previous.ChangeCount + 1
			if name == hashName(authorizationName) || current.Values[0] == absent {
				current.ChangeCount = 1 // a new token or a sign-out is never a rotation
			}
			next[name] = current
			changed = changed || current.ChangeCount < rotationThreshold
		}
	}
	return next, changed
}

// HasChanged reports whether any credential changed under the last dialog, even one that counts as rotated.
func (c Credentials) HasChanged() bool {
	for _, current := range c {
		if current.ChangeCount > 0 {
			return true
		}
	}
	return false
}

// NewCredentials returns the Credentials for a call's first request.
func NewCredentials(values map[string]string) Credentials {
	c := Credentials{}
	for name, value := range values {
		c[hashName(name)] = credential{Values: []string{Hash(value)}}
	}
	return c
}

// Expect makes c also match the cookies that a response's Set-Cookie lines set or delete.
func (c Credentials) Expect(setCookies []string) {
	for _, line := range setCookies {
		if cookie, err := http.ParseSetCookie(line); err == nil {
			name := hashName(cookie.Name)
			expected := c.get(name)
			value := Hash(cookie.Value + ";")
			if cookie.MaxAge < 0 || !cookie.Expires.IsZero() && cookie.Expires.Before(time.Now()) {
				value = absent
			}
			expected.Values = append(expected.Values, value)
			c[name] = expected
		}
	}
}

// absent stands for the value of a credential that was not sent.
const absent = ""

func (c Credentials) get(name string) credential {
	if found := c[name]; len(found.Values) > 0 {
		return found
	}
	return credential{Values: []string{absent}}
}

func hashName(name string) string { return Hash(name)[:8] }
