package openapi

import (
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// expand returns the given schemas with those that they apply to the same value, through $ref and allOf.
// For a response it also follows anyOf and oneOf, so that a secret is removed whichever alternative matches.
func (d *document) expand(dir direction, schemas ...*jsontree.Value) []*jsontree.Value {
	var expanded []*jsontree.Value
	seen := map[*jsontree.Value]bool{nil: true}
	for pending := slices.Clone(schemas); len(pending) > 0; pending = pending[1:] {
		schema := pending[0]
		if seen[schema] {
			continue
		}
		seen[schema] = true
		expanded = append(expanded, schema)
		if ref := schema.Get("$ref").Content(); ref != "" {
			target, _ := d.resolve(ref) // the converter reports a reference that it cannot resolve
			pending = append(pending, target)
		}
		schematree.Subschemas(schema, func(keyword string, subschema *jsontree.Value) {
			if keyword == "allOf" || dir == response && (keyword == "anyOf" || keyword == "oneOf") {
				pending = append(pending, subschema)
			}
		})
	}
	return expanded
}

// isExcluded reports whether a property is readOnly in a request, or writeOnly in a response.
func (d *document) isExcluded(dir direction, property ...*jsontree.Value) bool {
	return slices.ContainsFunc(d.expand(dir, property...), func(schema *jsontree.Value) bool { return schema.Get(string(dir)).True() })
}

// filter removes the excluded properties from value, at any depth. It reads the document's schemas,
// since a tool's own schema may omit the deeper levels.
//
// From a response it also removes each null member that its schema does not allow, as Go writes for a nil slice.
func (d *document) filter(dir direction, value *jsontree.Value, schemas ...*jsontree.Value) {
	if len(value.Items) == 0 {
		return
	}
	schemas = d.expand(dir, schemas...)
	kept := value.Items[:0]
	for i, child := range value.Items {
		childSchemas := findChildSchemas(schemas, value.Kind, i, child.Key)
		isInvalidNull := dir == response && child.Kind == jsontree.Null && d.rejectsNull(childSchemas)
		if value.Kind == jsontree.Object && (isInvalidNull || d.isExcluded(dir, childSchemas...)) {
			continue
		}
		d.filter(dir, &child, childSchemas...)
		kept = append(kept, child)
	}
	value.Items = kept
}

// findChildSchemas returns the subschemas for the element at index of an array, or for the member key of an object.
func findChildSchemas(schemas []*jsontree.Value, container jsontree.Kind, index int, key string) (children []*jsontree.Value) {
	for _, schema := range schemas {
		prefix := schema.Get("prefixItems").Children()
		switch {
		case container == jsontree.Array && index < len(prefix):
			children = append(children, &prefix[index])
		case container == jsontree.Array:
			children = append(children, schema.Get("items"))
		case schema.Get("properties").Get(key) != nil:
			children = append(children, schema.Get("properties").Get(key))
		default:
			children = append(children, schema.Get("additionalProperties"))
			for i := range schema.Get("patternProperties").Children() {
				children = append(children, &schema.Get("patternProperties").Items[i])
			}
		}
	}
	return children
}

func (d *document) rejectsNull(schemas []*jsontree.Value) bool {
	var types schematree.Types
	for _, schema := range d.expand(response, schemas...) {
		types |= schematree.TypesOf(schema)
		if schema.Get("type") != nil && (schema.Get("nullable").True() || schema.Get("x-nullable").True()) {
			types |= schematree.Null
		}
	}
	return types != 0 && !types.Has(schematree.Null)
}
