package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// checkInput checks an input schema, which is the one that model providers read.
func (l *linter) checkInput(text []byte) {
	root, _ := jsontree.Parse(text, jsontree.DocumentDepth) // null if it is not JSON
	if root.Get("type").Content() != "object" {
		l.fail("the input schema's root is not an object, which model providers reject", `give it "type": "object"`)
	}
	l.checkSchema("", &root)
	if len(l.undescribed) > 0 {
		l.warn(formatUndescribed(l.undescribed), `say what to send, in a jsonschema_description tag or, with "webmcp generate", a doc comment`)
	}
}

func formatUndescribed(paths []string) string {
	const maxPaths = 12
	switch {
	case len(paths) == 1:
		return "parameter " + paths[0] + " has no description"
	case len(paths) > maxPaths:
		return fmt.Sprintf("parameters %s and %d more have no description", strings.Join(paths[:maxPaths], ", "), len(paths)-maxPaths)
	}
	return "parameters " + strings.Join(paths, ", ") + " have no description"
}

// checkSchema checks the schema of the parameter at a path, or of the whole input for "".
func (l *linter) checkSchema(path string, v *jsontree.Value) {
	if v.Get("$ref") != nil {
		l.warn(describePath(path)+" uses $ref, and Brave drops $defs", "inline it, or flatten a recursive type into a list with IDs")
	}
	if hasAlternatives(v) || schematree.TypesOf(v) == schematree.Null {
		l.warn(describePath(path)+" has alternatives or admits null, which some model providers reject",
			"give each parameter one type, and make it optional rather than nullable")
	}
	l.checkKeywords(path, v)
}

// checkKeywords checks the keywords and the subschemas of a schema, or of one of its alternatives.
func (l *linter) checkKeywords(path string, v *jsontree.Value) {
	if schematree.TypesOf(v).Has(schematree.Array) && v.Get("items") == nil {
		l.warn(describePath(path)+" is an array without items, which some model providers reject", "give the schema of its items")
	}
	if slices.ContainsFunc(v.Get("enum").Children(), isEmptyString) {
		l.warn(describePath(path)+` has "" in its enum, which some model providers reject`, "remove that choice, and make the parameter optional")
	}
	schematree.Subschemas(v, func(keyword string, sub *jsontree.Value) {
		switch keyword {
		case "properties":
			l.checkParameter(joinPath(path, sub.Key), sub)
		case "$defs", "definitions":
			l.checkSchema(joinPath(path, sub.Key), sub)
		case "items", "prefixItems":
			l.checkTypedSchema(path+"[]", sub)
		case "additionalProperties":
			l.checkSchema(path+"[]", sub)
		case "anyOf", "oneOf", "allOf":
			l.checkKeywords(path, sub)
		}
	})
}

// portableKey is what every model provider takes as the name of a parameter.
var portableKey = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

func (l *linter) checkParameter(path string, v *jsontree.Value) {
	if !portableKey.MatchString(v.Key) {
		l.warn("the name of parameter "+path+" does not match [A-Za-z0-9_.-]{1,64}, so some model providers reject or mangle it",
			"use only those characters")
	}
	description := v.Get("description").Content()
	l.checkBudget("the name of parameter "+path, v.Key, nameBudget, maxString)
	l.checkBudget("the description of parameter "+path, description, parameterBudget, maxSchemaDescription)
	switch {
	case strings.TrimSpace(description) == "" && !v.False():
		l.undescribed = append(l.undescribed, path)
	case isOneWord(description) && diagnostic.Fold(strings.Trim(description, ". ")) == diagnostic.Fold(v.Key):
		l.warn("the description of parameter "+path+" is one word, and only repeats its name", "say what to send")
	}
	l.checkTypedSchema(path, v)
}

// checkTypedSchema is [linter.checkSchema] for a schema that providers require a type in.
func (l *linter) checkTypedSchema(path string, v *jsontree.Value) {
	if v.Get("type") == nil && v.Get("$ref") == nil && !hasAlternatives(v) && !v.False() {
		l.warn("parameter "+path+" has no type, so some model providers reject it or send a string", "give it one, and not any")
	}
	l.checkSchema(path, v)
}

func hasAlternatives(v *jsontree.Value) bool {
	return v.Get("type").Is(jsontree.Array) || v.Get("oneOf") != nil || v.Get("anyOf") != nil || v.Get("allOf") != nil
}

func isEmptyString(v jsontree.Value) bool { return v.Kind == jsontree.String && v.Text == "" }

func describePath(path string) string {
	if path == "" {
		return "the input schema"
	}
	return "parameter " + path
}

func joinPath(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}
