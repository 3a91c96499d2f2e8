package openapi

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A direction is the keyword that excludes a property from a request or from a response.
type direction string

const (
	request  direction = "readOnly"
	response direction = "writeOnly"
)

// errSchemaTooLarge stops a conversion, which the caller may repeat with less inlining.
var errSchemaTooLarge = errors.New("the schema has too many subschemas, or is nested too deeply")

// maxSchemaDepth limits the nesting of a converted schema, in subschemas and references.
const maxSchemaDepth = 200

// A converter translates the schemas of one input or output to self-contained JSON Schema.
type converter struct {
	doc       *document
	direction direction
	// inlineDepth is the depth of a value down to which references are inlined. Below it, and for
	// recursion, a request refers to $defs, and a response has only the type of the target.
	inlineDepth int
	remaining   int // the number of subschemas that may still be converted

	nesting  int
	inlining map[*jsontree.Value]int    // the value depth at which each enclosing reference target was entered
	defNames map[*jsontree.Value]string // the name under $defs of each target in defs
	defs     []*jsontree.Value
	err      error // the first
}

// convertSchemas calls build with a converter, and adds the $defs that its result needs. If the result exceeds the
// size limit, it tries again with less inlining. The limits bound the work for one operation, whatever the document's size.
func convertSchemas(doc *document, dir direction, build func(*converter) jsontree.Value) (jsontree.Value, error) {
	type attempt struct{ inlineDepth, maxSubschemas int }
	attempts := []attempt{{32, 2000}, {0, 20_000}}
	if dir == response {
		attempts = []attempt{{8, 300}, {2, 500}, {1, 1000}, {0, 20_000}}
	}
	for _, a := range attempts {
		c := &converter{doc: doc, direction: dir, inlineDepth: a.inlineDepth, remaining: a.maxSubschemas}
		c.inlining, c.defNames = map[*jsontree.Value]int{}, map[*jsontree.Value]string{}
		schema := build(c)
		defs := jsontree.Obj()
		for i := 0; i < len(c.defs) && c.err == nil; i++ {
			defs.Items = append(defs.Items, c.inline(c.defs[i], 0).As(c.defNames[c.defs[i]]))
		}
		if defs.Items != nil {
			schema.Set("$defs", defs)
		}
		if !errors.Is(c.err, errSchemaTooLarge) {
			schematree.Walk(&schema, c.removeExcluded)
			return schema, c.err
		}
	}
	return jsontree.Value{}, errSchemaTooLarge
}

// convert returns a copy of source with its references resolved, its allOf merged, and only
// well-formed keywords. depth is the number of objects and arrays around the value that source describes.
func (c *converter) convert(source *jsontree.Value, depth int) jsontree.Value {
	c.remaining--
	c.nesting++
	defer func() { c.nesting-- }()
	if c.err == nil && (c.remaining < 0 || c.nesting > maxSchemaDepth) {
		c.err = errSchemaTooLarge
	}
	if source.False() {
		return jsontree.Boolean(false)
	}
	schema := jsontree.Obj()
	if c.err != nil || !source.Is(jsontree.Object) {
		return schema
	}
	for i := range source.Items {
		c.convertKeyword(&schema, &source.Items[i], depth)
	}
	if c.direction == request && c.err == nil {
		addDiscriminatorValues(&schema, source)
	}
	if ref := source.Get("$ref").Content(); ref != "" {
		mergeSchema(&schema, c.convertReference(ref, depth))
	}
	for i := range source.Get("allOf").Children() {
		mergeSchema(&schema, c.convert(&source.Get("allOf").Items[i], depth))
	}
	if schema.Get("type") == nil && schema.Get("properties") != nil {
		schema.Set("type", jsontree.Str("object"))
	}
	correctValues(&schema)
	return schema
}

// omittedKeywords are handled by convert, or have a meaning only within the whole document.
var omittedKeywords = []string{"$ref", "allOf", "$defs", "definitions", "$id", "$schema", "$anchor", "$comment", "contentSchema"}

// omittedFromResponse are the keywords by which a result would fail, or an agent would discard it, for a
// deviation that is common in real APIs. Some also become wrong once a subschema has lost its details.
var omittedFromResponse = []string{
	"required", "dependentRequired", "pattern", "not", "if", "then", "else", "examples", "example", "default",
}

func (c *converter) convertKeyword(schema, member *jsontree.Value, depth int) {
	name, keyword := member.Key, schematree.Lookup(member.Key)
	isOmitted := slices.Contains(omittedKeywords, name) || c.direction == response && slices.Contains(omittedFromResponse, name)
	switch {
	case isOmitted:
	case name == "nullable" || name == "x-nullable":
		schema.Set("nullable", jsontree.Boolean(member.True())) // package handler upgrades this keyword of OpenAPI 3.0
	case name == "example" && !member.Kind.IsContainer():
		schema.Set("examples", jsontree.List(*member))
	case keyword == nil, name == "examples" && member.Kind != jsontree.Array:
	case keyword.Has(schematree.Exclusive) && member.Kind == jsontree.Bool: // package handler upgrades this too
		schema.Set(name, *member)
	case name == "type" && member.Text == "file":
		schema.Set("type", jsontree.Str("string"))
		schema.Set("format", jsontree.Str("binary"))
	case schematree.CheckMember(member, false) != "":
	case keyword.Holds == schematree.Schema || keyword.Holds == schematree.SchemaList || keyword.Holds == schematree.SchemaByName:
		c.convertSubschemas(schema, keyword, member, depth)
	default:
		schema.Set(name, member.Clone())
	}
}

func (c *converter) convertSubschemas(schema *jsontree.Value, keyword *schematree.Keyword, member *jsontree.Value, depth int) {
	name := keyword.Name
	if keyword.For != 0 && name != "dependentSchemas" { // the subschemas apply to the members or the elements
		depth++
	}
	if keyword.Holds == schematree.Schema {
		if converted := c.convert(member, depth); c.direction == request || !converted.False() {
			schema.Set(name, converted)
		}
		return
	}
	converted := jsontree.Value{Kind: member.Kind}
	for i := range member.Items {
		subschema := jsontree.Obj(jsontree.Boolean(true).As(string(c.direction)))
		if name != "properties" || !c.doc.isExcluded(c.direction, &member.Items[i]) {
			subschema = c.convert(&member.Items[i], depth)
		}
		converted.Items = append(converted.Items, subschema.As(member.Items[i].Key))
	}
	if name == "oneOf" && c.direction == response { // without "required", several alternatives may match
		name = "anyOf"
	}
	schema.Set(name, converted)
}

func (c *converter) convertReference(ref string, depth int) jsontree.Value {
	target, err := c.doc.resolve(ref)
	if err != nil && c.err == nil {
		c.err = err
	}
	enteredAt, isRecursive := c.inlining[target]
	switch {
	case err != nil, isRecursive && enteredAt == depth: // a subtype's allOf refers back to the oneOf that lists it
		return jsontree.Obj()
	case !isRecursive && depth <= c.inlineDepth:
		return c.inline(target, depth)
	case c.direction == response:
		summary := jsontree.Obj()
		for _, name := range []string{"type", "nullable", "x-nullable"} {
			if member := target.Get(name); member != nil {
				c.convertKeyword(&summary, member, depth)
			}
		}
		return summary
	}
	if c.defNames[target] == "" {
		c.defs = append(c.defs, target)
		c.defNames[target] = invalidNameCharacters.ReplaceAllString(target.Key, "_") + "_" + strconv.Itoa(len(c.defs))
	}
	return jsontree.Obj(jsontree.Str(schematree.DefsPrefix + c.defNames[target]).As("$ref"))
}

func (c *converter) inline(target *jsontree.Value, depth int) jsontree.Value {
	c.inlining[target] = depth
	defer delete(c.inlining, target)
	return c.convert(target, depth)
}

// addDiscriminatorValues gives each alternative in schema the value that selects it, which source's
// discriminator maps to the alternative's $ref. An unmapped alternative is selected by its component name.
func addDiscriminatorValues(schema, source *jsontree.Value) {
	discriminator := source.Get("discriminator")
	propertyName := discriminator.Get("propertyName").Content()
	alternatives := cmp.Or(schema.Get("oneOf"), schema.Get("anyOf")).Children()
	sources := cmp.Or(source.Get("oneOf"), source.Get("anyOf")).Children()
	for i := range min(len(alternatives), len(sources)) {
		ref := sources[i].Get("$ref").Content()
		property := alternatives[i].Get("properties").Get(propertyName)
		if ref == "" || propertyName == "" || property == nil || property.Get("enum") != nil || property.Get("const") != nil {
			continue
		}
		values := jsontree.List()
		for _, entry := range discriminator.Get("mapping").Children() {
			if path.Base(entry.Text) == path.Base(ref) {
				values.Items = append(values.Items, jsontree.Str(entry.Key))
			}
		}
		if values.Items == nil {
			values = jsontree.List(jsontree.Str(path.Base(ref)))
		}
		mergeSchema(property, jsontree.Obj(values.As("enum")))
		mergeSchema(&alternatives[i], jsontree.Obj(jsontree.List(jsontree.Str(propertyName)).As("required")))
	}
}

// removeExcluded removes the readOnly properties of a request's schema, or the writeOnly properties of a response's.
// It runs after allOf is merged, since one subschema may require a property that another excludes.
func (c *converter) removeExcluded(schema *jsontree.Value) {
	properties := schema.Get("properties")
	if properties == nil {
		return
	}
	properties.Items = slices.DeleteFunc(properties.Items, func(property jsontree.Value) bool {
		isExcluded := property.Get(string(c.direction)).True()
		if isExcluded {
			schematree.Unrequire(schema, property.Key)
		}
		return isExcluded
	})
}

// mergeSchema makes schema also require what other does. An annotation of schema takes precedence.
func mergeSchema(schema *jsontree.Value, other jsontree.Value) {
	if schema.Kind != jsontree.Object || other.False() {
		schema.Become(jsontree.Boolean(false))
		return
	}
	for _, member := range other.Items {
		existing, keyword := schema.Get(member.Key), schematree.Lookup(member.Key)
		switch {
		case existing == nil:
			schema.Set(member.Key, member)
		case keyword == nil || keyword.Has(schematree.Note) || member.Key == "format" || member.Kind == jsontree.Bool:
		case member.Key == "items":
			mergeSchema(existing, member)
		case member.Key == "required" || member.Key == "allOf":
			for _, item := range member.Items {
				if item.Kind != jsontree.String || !existing.ContainsString(item.Text) {
					existing.Items = append(existing.Items, item)
				}
			}
		case member.Key == "properties":
			for _, property := range member.Items {
				if same := existing.Get(property.Key); same != nil {
					mergeSchema(same, property)
				} else {
					existing.Items = append(existing.Items, property)
				}
			}
		default:
			schematree.Constrain(schema, member.Key, member)
		}
	}
}

// correctValues repairs or removes the enum values and the default that contradict the schema's type,
// such as the YAML numbers in {type: string, enum: [1, 2]}, or a list's enum that was meant for its items.
func correctValues(schema *jsontree.Value) {
	types := schematree.TypesOf(schema)
	if values, items := schema.Get("enum"), schema.Get("items"); values != nil && items.Is(jsontree.Object) && items.Get("enum") == nil {
		if !slices.ContainsFunc(values.Items, func(v jsontree.Value) bool { return v.Kind == jsontree.Array }) {
			items.Set("enum", values.Clone())
			correctValues(items)
		}
	}
	correct := func(v *jsontree.Value) (isValid bool) {
		if types == schematree.String && (v.Kind == jsontree.Number || v.Kind == jsontree.Bool) {
			v.Kind = jsontree.String
		}
		if literal, err := jsontree.Parse([]byte(v.Content()), 0); err == nil && types != 0 && !types.Has(schematree.String) {
			v.Become(literal)
		}
		return types == 0 || v.Kind == jsontree.Null || types.Has(schematree.TypeOf(v.Kind)) || types.Has(schematree.Integer) && v.IsInteger()
	}
	if value := schema.Get("default"); value != nil && !correct(value) {
		schema.Delete("default")
	}
	var values []jsontree.Value
	for _, value := range schema.Get("enum").Children() {
		if correct(&value) {
			values = append(values, value)
		}
	}
	if values == nil {
		schema.Delete("enum")
	} else {
		schema.Set("enum", jsontree.List(values...))
	}
}
