package webmcp

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// validateComposedUnder accepts a list of origins, or "*" alone.
func validateComposedUnder(origins []string) error {
	if !slices.Contains(origins, "*") {
		return validateOrigins("ComposedUnder", origins)
	}
	if len(origins) > 1 {
		return errors.New(`ComposedUnder has "*" among other entries; give either "*" alone or only origins`)
	}
	return nil
}

// validateOrigins rejects what a browser would reject, or would silently truncate to an origin.
func validateOrigins(field string, origins []string) error {
	for _, origin := range origins {
		if problem := describeInvalidOrigin(origin); problem != "" {
			return errors.New(field + " has " + diagnostic.QuoteWhole(origin) + "; " + problem)
		}
	}
	return nil
}

// describeInvalidOrigin returns "" for a valid origin. It parses the origin itself,
// since package net/url would add 26 kB to the download.
func describeInvalidOrigin(origin string) string {
	const notAnOrigin = `give each origin in full, like "https://shop.example", with no wildcard and plain HTTP only for localhost`
	scheme, address, _ := strings.Cut(strings.ToLower(origin), "://")
	address = strings.TrimSuffix(address, "/")
	if address != "" && strings.ContainsAny(address, `/\?#@`) {
		return "an origin has no path, query or user, and every page of it would count; give only the scheme, the host and any port"
	}
	name, valid := hostOf(address)
	if !valid || scheme != "https" && (scheme != "http" || !isLocalhost(name)) {
		return notAnOrigin
	}
	return ""
}

func hostOf(address string) (name string, valid bool) {
	name = address
	if colon := strings.LastIndexByte(address, ':'); colon > strings.LastIndexByte(address, ']') {
		if _, err := strconv.ParseUint(address[colon+1:], 10, 16); err != nil {
			return "", false
		}
		name = address[:colon]
	}
	if strings.HasPrefix(name, "[") {
		return name, strings.HasSuffix(name, "]")
	}
	return name, name != "" && !strings.ContainsAny(name, "*:[]%<>^| \t\r\n")
}

func isLocalhost(name string) bool {
	isLoopback := strings.HasPrefix(name, "127.") && strings.Trim(name, "0123456789.") == ""
	return isLoopback || name == "[::1]" || strings.HasSuffix("."+name, ".localhost")
}
