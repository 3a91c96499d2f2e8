// Package htmlattr reads the attributes of parsed HTML elements.
package htmlattr

import (
	"strings"

	"golang.org/x/net/html"
)

// Get returns the value of element's attribute name without surrounding whitespace, or "" if it has none.
func Get(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}
