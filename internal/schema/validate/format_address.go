package validate

import "strings"

// isEmail follows the Mailbox rule of RFC 5321.
func isEmail(s string) bool {
	at := strings.LastIndexByte(s, '@')
	return at > 0 && len(s) <= 254 && isLocalPart(s[:at]) && isMailDomain(s[at+1:])
}

func isLocalPart(s string) bool {
	if len(s) < 2 || s[0] != '"' || s[len(s)-1] != '"' {
		return everyLabel(s, func(atom string) bool { return consistsOf(atom, alphanumeric+"!#$%&'*+-/=?^_`{|}~") })
	}
	escaped := false
	for _, c := range s[1 : len(s)-1] {
		if c < ' ' || c > '~' || c == '"' && !escaped {
			return false
		}
		escaped = c == '\\' && !escaped
	}
	return !escaped
}

func isMailDomain(s string) bool {
	if literal, ok := cutBrackets(s); ok {
		if len(literal) > 5 && strings.EqualFold(literal[:5], "IPv6:") {
			return isIPv6(literal[5:])
		}
		return isIPv4(literal)
	}
	return everyLabel(s, func(label string) bool {
		return consistsOf(label, alphanumeric+"-") && label[0] != '-' && label[len(label)-1] != '-'
	})
}

func everyLabel(s string, valid func(string) bool) bool {
	for _, label := range strings.Split(s, ".") {
		if !valid(label) {
			return false
		}
	}
	return true
}

func cutBrackets(s string) (inside string, ok bool) {
	if len(s) < 2 || s[0] != '[' || s[len(s)-1] != ']' {
		return "", false
	}
	return s[1 : len(s)-1], true
}

func isIP(s string) bool { return isIPv4(s) || isIPv6(s) }

func isIPv4(s string) bool {
	return strings.Count(s, ".") == 3 && everyLabel(s, func(part string) bool {
		return isDigits(part) && parseDigits(part) < 256 && (part == "0" || part[0] != '0')
	})
}

func isIPv6(s string) bool {
	if len(s) > len("ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255") {
		return false
	}
	if last := strings.LastIndexByte(s, ':'); last >= 0 && isIPv4(s[last+1:]) {
		s = s[:last] + ":0:0"
	}
	before, after, shortened := strings.Cut(s, "::")
	groups := 0
	for _, half := range [...]string{before, after} {
		if half == "" {
			continue
		}
		for _, group := range strings.Split(half, ":") {
			if !consistsOf(group, hexDigits) || len(group) > 4 {
				return false
			}
			groups++
		}
	}
	if shortened {
		return groups < 8
	}
	return groups == 8
}

// isURI follows RFC 3986.
func isURI(s string) bool {
	scheme, rest, ok := strings.Cut(s, ":")
	if !ok || !consistsOf(scheme, alphanumeric+"+-.") || scheme[0] < 'A' {
		return false
	}
	rest, fragment, _ := strings.Cut(rest, "#")
	if after, ok := strings.CutPrefix(rest, "//"); ok {
		end := strings.IndexAny(after+"/", "/?")
		rest = after[end:]
		if !isAuthority(after[:end]) {
			return false
		}
	}
	return isEscaped(rest, ":@/?") && isEscaped(fragment, ":@/?")
}

// isURIReference also accepts a relative reference, whose first segment has no colon.
func isURIReference(s string) bool {
	firstSegment := s[:strings.IndexAny(s+"/", "/?#")]
	return isURI(s) || !strings.Contains(firstSegment, ":") && isURI("scheme:"+s)
}

func isIDNEmail(s string) bool     { return isEmail(replaceNonASCII(s)) }
func isIRI(s string) bool          { return isURI(replaceNonASCII(s)) }
func isIRIReference(s string) bool { return isURIReference(replaceNonASCII(s)) }

// replaceNonASCII replaces each non-ASCII character with a letter, as which the internationalized formats treat it.
func replaceNonASCII(s string) string {
	return strings.Map(func(char rune) rune {
		if char > 0x9f {
			return 'x'
		}
		return char
	}, s)
}

func isAuthority(s string) bool {
	user, host, hasUser := strings.Cut(s, "@")
	if !hasUser {
		user, host = "", s
	}
	host = strings.TrimSuffix(host, ":")
	if colon := strings.LastIndexByte(host, ':'); colon >= 0 && isDigits(host[colon+1:]) {
		host = host[:colon]
	}
	if literal, ok := cutBrackets(host); ok {
		return isEscaped(user, ":") && isIPv6(literal)
	}
	return isEscaped(user, ":") && isEscaped(host, "")
}

// isEscaped reports whether s has only unreserved characters, sub-delimiters,
// percent escapes and the extra ones.
func isEscaped(s, extra string) bool {
	allowed := alphanumeric + "-._~!$&'()*+,;=" + extra
	for {
		s = strings.TrimLeft(s, allowed)
		if len(s) < 3 || s[0] != '%' || !consistsOf(s[1:3], hexDigits) {
			return s == ""
		}
		s = s[3:]
	}
}
