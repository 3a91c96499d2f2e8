package reflector

import (
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// apply adds the keywords of the field f's tags to schema. object is the schema of the struct that has f.
func (t *fieldTags) apply(schema, object *jsonschema.Schema, f *typeinfo.Field) error {
	s := f.Shape.Target()
	if !t.setsType() {
		supplyType(schema, s)
		if schema.Items != nil && s.Elem != nil {
			supplyType(schema.Items, s.Elem.Target())
		}
	}
	fieldType := t.resolveType(schema)
	if fieldType == schematree.Array && schema.Items == nil && len(t.settings) > 0 {
		schema.Items = &jsonschema.Schema{}
	}

	var own, forItems []setting
	var listDefault []any
	for i, set := range t.settings {
		keyword := lookupTagKeyword(set.key)
		if keyword == nil {
			return newError("unknown keyword ", diagnostic.Quote(set.key), " in the jsonschema tag; ", suggestKeyFix(set, t.settings[:i]))
		}
		targetType := fieldType
		isForItems := fieldType == schematree.Array && !keyword.appliesTo(fieldType)
		if isForItems {
			targetType = schematree.TypeNamed(schema.Items.Type)
		}
		if !keyword.appliesTo(targetType) {
			return newMisplacedError(keyword, targetType, s)
		}
		isListDefault := isForItems && set.key == "default"
		if !keyword.repeats && !isListDefault && hasSetting(t.settings[:i], set.key) {
			return newError("the tags give ", set.key, " twice; keep one")
		}

		set, err := normalizeSetting(set, keyword, targetType)
		switch {
		case err != nil:
			return err
		case set.bare, set.key == "description": // addField reads these
		case set.key == "uniqueItems" && set.value == "false": // invopop would set it to true
		case isListDefault && strings.HasPrefix(set.value, "["):
			return newError("default=", set.value, " would be one item; repeat default for each item, or use omitempty for none")
		case isListDefault:
			item := &jsonschema.Schema{Type: schema.Items.Type}
			applyWithInvopop([]setting{set}, item, f.Name)
			listDefault = append(listDefault, item.Default)
		case isForItems:
			forItems = append(forItems, set)
		default:
			own = append(own, set)
		}
	}

	groups := applyWithInvopop(own, schema, f.Name)
	object.OneOf = mergeGroups(object.OneOf, groups.OneOf)
	object.AnyOf = mergeGroups(object.AnyOf, groups.AnyOf)
	applyWithInvopop(forItems, schema.Items, f.Name)
	if listDefault != nil {
		delete(schema.Extras, "default")
		schema.Default = listDefault
	}
	return t.applyExtras(schema)
}

// supplyType gives a schema the type that a hook left out.
func supplyType(schema *jsonschema.Schema, s *typeinfo.Shape) {
	if schema.Type == "" && schema.OneOf == nil && schema.AnyOf == nil && schema.Extras == nil {
		schema.Type = schematree.TypeOfShape(s).Name()
	}
}

// resolveType returns the one type that the field has once its tags are applied, or 0.
func (t *fieldTags) resolveType(schema *jsonschema.Schema) schematree.Types {
	if t.has("oneof_type") || t.has("anyof_type") {
		return 0
	}
	for _, set := range t.settings {
		if set.key == "type" {
			return schematree.TypeNamed(set.value)
		}
	}
	return schematree.TypeNamed(schema.Type)
}
