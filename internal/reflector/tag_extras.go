package reflector

import (
	"encoding/json"
	"slices"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// applyExtras parses jsonschema_extras as invopop does: values are strings or booleans, and a repeated
// key makes a list. Unlike invopop, it gives a JSON Schema keyword the value type that the keyword requires.
func (t *fieldTags) applyExtras(schema *jsonschema.Schema) error {
	values := map[string][]any{}
	for _, extra := range t.extras {
		if extra.bare || t.has(extra.key) {
			return newError(extrasTag, " has ", diagnostic.Quote(extra.key),
				", which lacks a value or repeats the jsonschema tag; write each keyword once, as key=value")
		}
		values[extra.key] = append(values[extra.key], parseExtraValue(extra, schema.Type))
	}
	for key, list := range values {
		if len(list) > 1 || slices.Contains([]string{"enum", "required", "examples"}, key) {
			setExtra(schema, key, list)
		} else {
			setExtra(schema, key, list[0])
		}
	}
	return nil
}

func parseExtraValue(extra setting, fieldType string) any {
	var isJSON bool
	switch extra.key {
	case "pattern", "format", "required":
	case "const", "enum", "default":
		isJSON = fieldType != "string"
	default:
		isJSON = schematree.IsConstraint(extra.key) || extra.value == "true" || extra.value == "false"
	}
	if _, err := jsontree.Read(extra.value, jsontree.DocumentDepth); isJSON && err == nil {
		return json.RawMessage(extra.value)
	}
	return extra.value
}
