// Package pattern makes a schema's regular expressions mean the same to us and
// to the clients that read them.
//
// A published pattern is in ECMAScript's syntax, Unicode mode. It is checked by
// Go's regexp, whose time is linear in the text, so no pattern can hang the page.
package pattern

import (
	"errors"
	"regexp"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A Matcher reports whether text contains a match.
type Matcher = func(text string) bool

// errNotECMAScript is for a pattern that JavaScript would not compile, or might not.
var errNotECMAScript = errors.New("it is not valid in ECMAScript's Unicode mode")

// Compile compiles a published pattern.
func Compile(source string) (Matcher, error) {
	translated, err := toRE2(source)
	var compiled *regexp.Regexp
	if err == nil {
		compiled, err = regexp.Compile(translated)
	}
	if err != nil {
		return nil, diagnostic.Wrap("pattern "+diagnostic.Quote(source)+" cannot be checked: ", err)
	}
	return compiled.MatchString, nil
}

// CompileOrExplain is [Compile] for a pattern that [Portable] may have rejected.
func CompileOrExplain(source string) (Matcher, error) {
	if _, err := Portable(source); err != nil {
		return nil, err
	}
	return Compile(source)
}

// MakePortable applies [Portable] to the patterns in a schema. It calls rejected,
// unless that is nil, for each keyword that has one which it cannot translate.
func MakePortable(root *jsontree.Value, rejected func(schema *jsontree.Value, keyword string)) {
	if !feature.Patterns {
		return // the build found none
	}
	schematree.Walk(root, func(schema *jsontree.Value) {
		translate := func(source *string, keyword string) {
			portable, err := Portable(*source)
			if err == nil {
				*source = portable
			} else if rejected != nil {
				rejected(schema, keyword)
			}
		}
		if pattern := schema.Get("pattern"); pattern.Is(jsontree.String) {
			translate(&pattern.Text, "pattern")
		}
		keyed := schema.Get("patternProperties").Children()
		for i := range keyed {
			translate(&keyed[i].Key, "patternProperties")
		}
	})
}

// Portable returns a pattern as it is to be published. One that is valid
// ECMAScript stays as it is; any other is read in Go's syntax, and translated.
func Portable(source string) (string, error) {
	if isECMAScript(source) {
		return source, nil
	}
	if normalized := normalize(source); isECMAScript(normalized) {
		return normalized, nil
	}
	translated, err := fromRE2(source)
	if err != nil {
		return "", diagnostic.Wrap("pattern "+diagnostic.Quote(source)+" cannot be published: ", err)
	}
	return translated, nil
}

func isECMAScript(source string) bool {
	_, err := toRE2(source)
	return !errors.Is(err, errNotECMAScript)
}
