package validate

import "strings"

// A format is a value of the "format" keyword that is checked.
type format struct {
	name    string
	valid   func(string) bool
	example string
}

// The checks are written out, since packages time, net/netip and net/url are more
// lenient than the RFCs, and would add 50 kB to the download.
var formats = []format{
	{"date-time", isDateTime, `a date and time with its offset, like "2027-01-02T15:04:05+01:00"`},
	{"date", isDate, `a real date, like "2027-01-02"`},
	{"time", isTime, `a time with its offset, like "15:04:05Z" or "15:04:05+01:00"`},
	{"email", isEmail, `an email address, like "name@example.com"`},
	{"uri", isURI, `an absolute URI with special characters escaped, like "https://example.com/a%20b"`},
	{"uri-reference", isURIReference, `a URI or a path with special characters escaped, like "/a%20b"`},
	{"idn-email", isIDNEmail, `an email address, like "name@example.com"`},
	{"iri", isIRI, `an absolute IRI, like "https://example.com/é"`},
	{"iri-reference", isIRIReference, `an IRI or a path, like "/é"`},
	{"ipv4", isIPv4, `an IPv4 address, like "192.0.2.1"`},
	{"ipv6", isIPv6, `an IPv6 address, like "2001:db8::1"`},
	{"ip", isIP, `an IP address, like "192.0.2.1" or "2001:db8::1"`},
	{"uuid", isUUID, `a UUID, like "123e4567-e89b-42d3-a456-426614174000"`},
	{"decimal", isDecimal, `a decimal number in a string, like "19.99"`},
}

// IsFormat reports whether a value of the keyword "format" is checked, and not only an annotation.
func IsFormat(name string) bool {
	return (&compiler{formats: formats}).format(name) != nil
}

// HasFormat reports whether text is in the named format, which is one that is checked.
func HasFormat(text, name string) bool {
	return (&compiler{formats: formats}).format(name).valid(text)
}

const (
	digits       = "0123456789"
	hexDigits    = digits + "abcdefABCDEF"
	alphanumeric = hexDigits + "ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ"
)

// consistsOf reports whether s is not empty and has only the given characters.
func consistsOf(s, characters string) bool { return s != "" && strings.Trim(s, characters) == "" }

func isDigits(s string) bool { return consistsOf(s, digits) }

// matchesMask reports whether s has the form of mask, in which # is any of characters.
func matchesMask(s, mask, characters string) bool {
	if len(s) != len(mask) {
		return false
	}
	for i := range len(s) {
		allowed := mask[i : i+1]
		if allowed == "#" {
			allowed = characters
		}
		if strings.IndexByte(allowed, s[i]) < 0 {
			return false
		}
	}
	return true
}

func isUUID(s string) bool { return matchesMask(s, "########-####-####-####-############", hexDigits) }

// isDecimal allows only a short exponent, since decimal types take time and memory by it.
func isDecimal(s string) bool {
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(withoutSign(s)), "e")
	exponent = withoutSign(exponent)
	if hasExponent && (!isDigits(exponent) || len(exponent) > 3) {
		return false
	}
	return isDigits(strings.Replace(mantissa, ".", "", 1))
}

func withoutSign(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}
