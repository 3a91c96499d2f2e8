package typescript

import (
	"slices"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A converter turns the nodes of one schema into type expressions.
type converter struct {
	root       *jsontree.Value
	aliases    *[]string         // the declarations of the whole file
	aliasNames map[string]string // by $ref
}

// convert returns the intersection of what each group of keywords allows.
func (c *converter) convert(schema *jsontree.Value) string {
	switch {
	case schema.False():
		return "never"
	case attachment.IsFileSchema(schema):
		return "Blob"
	case schema.Get("const") != nil:
		return string(schema.Get("const").JSON())
	case schema.Get("enum") != nil:
		return joinTypes(convertEach(schema.Get("enum"), func(v *jsontree.Value) string { return string(v.JSON()) }), " | ", "never")
	}
	terms := convertEach(schema.Get("allOf"), c.convert)
	if ref := schema.Get("$ref"); ref != nil {
		terms = append(terms, c.convertRef(ref.Content()))
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if options := schema.Get(keyword); options != nil {
			terms = append(terms, joinTypes(convertEach(options, c.convert), " | ", "never"))
		}
	}
	if own := c.convertTypes(schema); own != anyObject || len(terms) == 0 {
		terms = append(terms, own)
	}
	terms = slices.DeleteFunc(terms, func(term string) bool { return term == "unknown" })
	return joinTypes(terms, " & ", "unknown")
}

// convertRef declares an alias on first use, since a referenced schema may be recursive.
func (c *converter) convertRef(ref string) string {
	target, err := schematree.Resolve(c.root, ref)
	if err != nil {
		return "unknown"
	}
	if c.aliasNames[ref] == "" {
		index := len(*c.aliases)
		c.aliasNames[ref] = "Ref" + strconv.Itoa(index+1)
		*c.aliases = append(*c.aliases, "")
		declaration := "\ntype " + c.aliasNames[ref] + " = " + c.convert(target) + ";\n"
		(*c.aliases)[index] = declaration
	}
	return c.aliasNames[ref]
}

// convertTypes returns the union for the keyword "type".
func (c *converter) convertTypes(schema *jsontree.Value) string {
	types := schematree.TypesOf(schema)
	var options []string
	if types.Has(schematree.Object) {
		options = append(options, c.convertObject(schema))
	}
	if types.Has(schematree.Array) {
		options = append(options, c.convertArray(schema))
	}
	if types.Has(schematree.Numeric) {
		options = append(options, "number")
	}
	for _, primitive := range []schematree.Types{schematree.String, schematree.Boolean, schematree.Null} {
		if types.Has(primitive) {
			options = append(options, primitive.Name())
		}
	}
	return joinTypes(options, " | ", "unknown")
}

func (c *converter) convertArray(schema *jsontree.Value) string {
	array := c.convert(schema.Get("items")) + "[]"
	if schema.Get("prefixItems") == nil {
		return array
	}
	elements := convertEach(schema.Get("prefixItems"), c.convert)
	minItems := schema.Get("minItems")
	for i := range elements {
		if minItems == nil || float64(i) >= minItems.Float() {
			elements[i] += "?"
		}
	}
	return "[" + strings.Join(append(elements, "..."+array), ", ") + "]"
}

const anyObject = "Record<string, unknown>"

func (c *converter) convertObject(schema *jsontree.Value) string {
	additional := schema.Get("additionalProperties")
	properties := schema.Get("properties").Children()
	hasPatterns := schema.Get("patternProperties") != nil
	if len(properties) == 0 {
		valueType := c.convert(additional)
		if hasPatterns || valueType == "unknown" {
			return anyObject
		}
		return formatObject("[key: string]: " + valueType + ";\n") // unlike Record, it may be recursive
	}
	var members string
	for i := range properties {
		property := &properties[i]
		separator := "?: "
		if schema.Get("required").ContainsString(property.Key) {
			separator = ": "
		}
		members += formatComment(property.Get("description").Content())
		members += string(jsontree.AppendString(nil, property.Key)) + separator + c.convert(property) + ";\n"
	}
	if hasPatterns || additional != nil && !additional.False() {
		members += "[key: string]: unknown;\n" // a narrower type would also constrain the declared properties
	}
	return formatObject(members)
}

func convertEach(list *jsontree.Value, convert func(*jsontree.Value) string) (types []string) {
	for i := range list.Children() {
		types = append(types, convert(&list.Items[i]))
	}
	return types
}

// joinTypes returns an expression that needs no further parentheses, or identity for no types.
func joinTypes(types []string, operator, identity string) string {
	switch len(types) {
	case 0:
		return identity
	case 1:
		return types[0]
	}
	return "(" + strings.Join(types, operator) + ")"
}
