package typeinfo

import (
	"reflect"
	"strings"
	"unicode/utf8"
)

// A jsonTag is a field's json tag, as encoding/json parses it.
type jsonTag struct {
	name      string // empty if the tag gives none
	malformed bool   // the name has a quote or a backslash, so it is truncated or ignored

	omitEmpty, omitZero, quoted, embed bool
	caseStrict, caseIgnore             bool
	hasFormat                          bool // encoding/json rejects a struct that has this option
}

func parseJSONTag(text string) (tag jsonTag) {
	name, options, _ := strings.Cut(text, ",")
	tag.name = name
	if strings.ContainsAny(name, "\\'\"`") {
		tag.malformed = true
		tag.name, _ = cutIdentifier(name)
	}
	for options != "" {
		var option string
		option, options, _ = strings.Cut(options, ",")
		tag.addOption(option)
	}
	return tag
}

// addOption ignores an unknown option, and any text after a known one, as encoding/json does.
func (tag *jsonTag) addOption(option string) {
	key, rest := cutIdentifier(option)
	var value string
	if after, hasValue := strings.CutPrefix(rest, ":"); hasValue {
		value, _ = cutIdentifier(after)
	}
	switch key {
	case "omitempty":
		tag.omitEmpty = true
	case "omitzero":
		tag.omitZero = true
	case "string":
		tag.quoted = true
	case "embed":
		tag.embed = true
	case "case":
		tag.caseStrict = tag.caseStrict || value == "strict"
		tag.caseIgnore = tag.caseIgnore || value == "ignore"
	case "format":
		tag.hasFormat = tag.hasFormat || value != "" || strings.HasPrefix(rest, ":'")
	}
}

// cutIdentifier splits text after the Go identifier that it starts with. Every
// non-ASCII character counts as a letter, so that Unicode's tables are not linked.
func cutIdentifier(text string) (identifier, rest string) {
	for i := range len(text) {
		c := text[i]
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c >= utf8.RuneSelf
		isDigit := '0' <= c && c <= '9'
		if !isLetter && (!isDigit || i == 0) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// IsHidden reports whether tag keeps its field from agents: jsonschema:"-", or huma's hidden and writeOnly.
func IsHidden(tag reflect.StructTag, dir Direction) bool {
	firstKeyword, _, _ := strings.Cut(tag.Get("jsonschema"), ",")
	return firstKeyword == "-" || tag.Get("hidden") == "true" || dir == Output && tag.Get("writeOnly") == "true"
}
