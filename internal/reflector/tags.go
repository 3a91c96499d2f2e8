package reflector

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// A setting is one keyword of a jsonschema tag.
type setting struct {
	key, value string
	bare       bool // it has no "="
}

// fieldTags are the three tags that invopop reads, split into settings.
type fieldTags struct {
	description string
	settings    []setting
	extras      []setting
}

const (
	schemaTag      = "jsonschema"
	descriptionTag = "jsonschema_description"
	extrasTag      = "jsonschema_extras"
)

func parseTags(tag reflect.StructTag) (t fieldTags, err error) {
	if text := tag.Get(schemaTag); isProse(text) {
		t.settings = []setting{{key: "description", value: text}}
	} else {
		t.settings = splitSettings(text)
	}
	if text := tag.Get(descriptionTag); text != "" {
		t.settings = append(t.settings, setting{key: "description", value: text})
	}
	for _, s := range t.settings {
		if s.key == "description" {
			t.description = s.value
		}
	}
	t.extras = splitSettings(tag.Get(extrasTag))
	return t, checkTagSyntax(string(tag))
}

// checkTagSyntax rejects a struct tag of which package reflect would silently ignore a part.
func checkTagSyntax(tag string) error {
	knownKeys := []string{"json", schemaTag, descriptionTag, extrasTag}
	seen := map[string]bool{}
	for tag = strings.TrimLeft(tag, " "); tag != ""; tag = strings.TrimLeft(tag, " ") {
		key, rest, wellFormed := cutPair(tag)
		switch {
		case !wellFormed && mentionsSchemaTag(tag):
			return newError("the struct tag is malformed from `", diagnostic.Clip(tag, 60), "` on, and would be ignored; ",
				`write key:"value" pairs with spaces between, and double each backslash`)
		case !wellFormed:
			return nil
		case slices.Contains(knownKeys, key) && seen[key]:
			return newError("the struct tag has ", key, " twice, and the second would be ignored; join them")
		case slices.Contains(knownKeys, key):
		case strings.HasPrefix(key, schemaTag) || diagnostic.Nearest(key, knownKeys[1:]) != "":
			return newError("unknown struct tag ", key, "; use ", schemaTag, ", ", descriptionTag, " or ", extrasTag)
		}
		seen[key] = true
		tag = rest
	}
	return nil
}

// mentionsSchemaTag reports whether text, the malformed part of a struct tag, has a key that affects the schema.
func mentionsSchemaTag(text string) bool {
	keys := append([]string{"validate", "binding", "header", "cookie", "hidden"}, humaTags...)
	return strings.Contains(text, "json") || slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(text, key+":") })
}

// cutPair removes the first key:"value" pair from tag.
func cutPair(tag string) (key, rest string, wellFormed bool) {
	key, rest, _ = strings.Cut(tag, ":")
	value, err := strconv.QuotedPrefix(rest)
	if err != nil || value[0] != '"' || key == "" || key[0] == ',' || key[0] == ';' {
		return "", "", false
	}
	hasInvalidCharacter := strings.ContainsFunc(key, func(c rune) bool { return c <= ' ' || c == '"' })
	return key, rest[len(value):], !hasInvalidCharacter
}

// isProse reports whether a jsonschema tag is a description, as the official MCP SDK writes it, and not keywords.
func isProse(text string) bool {
	text = strings.TrimSpace(text)
	first := text[:strings.IndexAny(text+" ", " ,=")]
	if !strings.Contains(text, " ") || startsWithKey(text) || slices.ContainsFunc(strings.Split(text, ","), startsWithKeyword) {
		return false
	}
	hidesField := first == "-" && text[1] != ' '
	return lookupTagKeyword(first) == nil && !hidesField
}

// startsWithKey reports whether text starts like "word=".
func startsWithKey(text string) bool {
	key, _, found := strings.Cut(text, "=")
	key = strings.TrimSpace(key)
	const keyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-$"
	return found && key != "" && strings.Trim(key, keyCharacters) == ""
}

// startsWithKeyword reports whether text starts like "minimum=".
func startsWithKeyword(text string) bool {
	key, _, found := strings.Cut(text, "=")
	return found && lookupTagKeyword(strings.TrimSpace(key)) != nil
}

// splitSettings splits a tag at its commas, except those that are escaped and those that
// can only be part of a value.
func splitSettings(text string) (settings []setting) {
	escaped := false
	for _, part := range strings.Split(text, ",") {
		last := len(settings) - 1
		switch {
		case escaped:
			settings[last].value = strings.TrimSuffix(settings[last].value, `\`) + "," + part
		case last >= 0 && continuesValue(settings[last], part):
			settings[last].value += "," + part
		case strings.TrimSpace(part) != "":
			key, value, found := strings.Cut(part, "=")
			settings = append(settings, setting{strings.TrimSpace(key), value, !found})
		}
		escaped = strings.HasSuffix(part, `\`)
	}
	return settings
}

// continuesValue reports whether the comma before part belongs to s's value.
func continuesValue(s setting, part string) bool {
	switch s.key {
	case "description", "title":
		return strings.HasPrefix(part, " ") && !startsWithKey(part) && lookupTagKeyword(strings.TrimSpace(part)) == nil
	case "pattern":
		return endsInsideBrackets(s.value) && !startsWithKeyword(part)
	}
	return false
}

// endsInsideBrackets reports whether a regular expression ends within [], {} or ().
func endsInsideBrackets(pattern string) bool {
	depth, class := 0, false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case class || c == '[':
			class = c != ']'
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		}
	}
	return class || depth > 0
}

func (t *fieldTags) has(key string) bool { return hasSetting(t.settings, key) }

func hasSetting(settings []setting, key string) bool {
	return slices.ContainsFunc(settings, func(s setting) bool { return s.key == key })
}

// setsType reports whether the tags replace the type that reflection finds.
func (t *fieldTags) setsType() bool {
	return t.has("type") || t.has("oneof_type") || t.has("anyof_type") || t.has("oneof_ref") || t.has("anyof_ref")
}
