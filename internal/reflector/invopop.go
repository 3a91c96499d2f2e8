package reflector

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"
)

// applyWithInvopop has invopop apply validated settings to schema.
//
// invopop reads tags only while it reflects a struct. So it reflects an empty struct, to which
// AdditionalFields adds one field with the settings as its tag. Mapper returns schema for that
// field's type, and invopop writes the keywords into it.
//
// The result is the schema of that struct, which holds the oneof_required and
// anyof_required groups of the property called name.
func applyWithInvopop(settings []setting, schema *jsonschema.Schema, name string) *jsonschema.Schema {
	if len(settings) == 0 {
		return &jsonschema.Schema{}
	}
	for _, set := range settings { // a tag replaces the value from a hook or an option, and does not append to it
		delete(schema.Extras, set.key)
		switch set.key {
		case "enum":
			schema.Enum = nil
		case "example":
			delete(schema.Extras, "examples")
		}
	}
	field := reflect.StructField{Name: name, Type: reflect.TypeFor[bool](), Tag: formatSettings(settings)}
	reflector := jsonschema.Reflector{
		Anonymous:        true,
		DoNotReference:   true,
		AdditionalFields: func(reflect.Type) []reflect.StructField { return []reflect.StructField{field} },
		Mapper: func(t reflect.Type) *jsonschema.Schema {
			if t != field.Type {
				return nil
			}
			return schema
		},
	}
	description := schema.Description // invopop clears it
	object := reflector.ReflectFromType(reflect.TypeFor[struct{}]())
	schema.Description = description
	return object
}

// formatSettings returns the jsonschema tag that invopop parses back into settings.
func formatSettings(settings []setting) reflect.StructTag {
	parts := make([]string, len(settings))
	for i, s := range settings {
		parts[i] = s.key + "=" + strings.ReplaceAll(s.value, ",", `\,`)
	}
	return reflect.StructTag(schemaTag + ":" + strconv.Quote(strings.Join(parts, ",")))
}

// mergeGroups adds one field's groups of required names to its object's, by title.
func mergeGroups(groups, added []*jsonschema.Schema) []*jsonschema.Schema {
	for _, group := range added {
		i := slices.IndexFunc(groups, func(other *jsonschema.Schema) bool { return other.Title == group.Title })
		if i < 0 {
			groups = append(groups, group)
		} else {
			groups[i].Required = append(groups[i].Required, group.Required...)
		}
	}
	return groups
}
