package reflector

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// The struct tags of github.com/danielgtaylor/huma that set one keyword each. A field also reads doc, required,
// nullable, query and dependentRequired; package typeinfo handles hidden, header and cookie, and writeOnly in an output.
var (
	// humaItemTags apply to the items when the field is a list.
	humaItemTags = []string{
		"format", "timeFormat", "enum", "const", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf",
		"minLength", "maxLength", "pattern", "patternDescription",
	}
	humaTags = append([]string{
		"encoding", "default", "example", "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties",
		"readOnly", "writeOnly", "deprecated",
	}, humaItemTags...)
	// humaKeywords maps a tag to its keyword, where their names differ.
	humaKeywords = map[string]string{"timeFormat": "format", "encoding": "contentEncoding", "example": "examples"}
	// timeFormats maps the layouts of a timeFormat tag to formats.
	timeFormats = map[string]string{"2006-01-02": "date", "15:04:05": "time"}
)

// applyHumaTags sets the keywords of a field's huma tags on schema. A tag replaces what the field's type gave.
func applyHumaTags(f *typeinfo.Field, explicit *fieldTags, schema *jsonschema.Schema) (warnings []string, err error) {
	for _, name := range [...]string{"required", "nullable", "hidden"} {
		if text := f.Go.Tag.Get(name); text != "" && text != "true" && text != "false" {
			return nil, newError(formatTag(name, text), " must be true or false")
		}
	}
	for _, name := range humaTags {
		text := f.Go.Tag.Get(name)
		if text == "" || name == "default" && isTagTrue(f.Go.Tag, "required") { // huma requires the field despite its default
			continue
		}
		keyword := cmp.Or(humaKeywords[name], name)
		if explicit.has(keyword) {
			return nil, newError("the tags give ", keyword, " twice; keep one")
		}
		target := schema
		if slices.Contains(humaItemTags, name) {
			target = itemsOrSelf(schema)
		}
		value, err := parseHumaValue(keyword, text, target)
		switch {
		case err == nil:
			setKeyword(target, keyword, value)
		case name == "example": // other libraries use this tag with another syntax, and it constrains nothing
			warnings = append(warnings, formatTag(name, text)+" "+err.Error()+", so it is not published")
		default:
			return nil, diagnostic.Wrap(formatTag(name, text)+" ", err)
		}
	}
	if f.Go.Tag.Get("format") == "regex" {
		warnings = append(warnings, `format:"regex" is not enforced; compile the value in the handler`)
	}
	enforceHumaFormat(f, itemsOrSelf(schema))
	return warnings, nil
}

func itemsOrSelf(schema *jsonschema.Schema) *jsonschema.Schema {
	if schema.Type == "array" && schema.Items != nil {
		return schema.Items
	}
	return schema
}

func formatTag(name, text string) string { return name + ":" + diagnostic.Quote(text) }

func isTagTrue(tag reflect.StructTag, name string) bool { return tag.Get(name) == "true" }

// structTag returns the tag of a struct's blank field, where huma reads options for the whole struct.
func structTag(s *typeinfo.Shape) reflect.StructTag {
	if s.Kind != typeinfo.Struct {
		return ""
	}
	blank, _ := s.Type.FieldByName("_")
	return blank.Tag
}

// isOptionalInHuma reports whether huma's tags let a request omit the field.
func isOptionalInHuma(f *typeinfo.Field) bool {
	jsonName, _, _ := strings.Cut(f.Go.Tag.Get("json"), ",")
	isQueryParameter := f.Go.Tag.Get("query") != "" && jsonName == ""
	return isQueryParameter || f.Go.Tag.Get("required") == "false" || isTagTrue(f.Go.Tag, "readOnly")
}

// addDependentRequired adds a field's dependentRequired tag to object, the schema of owner.
func addDependentRequired(owner *typeinfo.Shape, f *typeinfo.Field, object *jsonschema.Schema) error {
	text := strings.TrimSpace(f.Go.Tag.Get("dependentRequired"))
	if text == "" || owner.Set.Dir == typeinfo.Output {
		return nil
	}
	names := strings.Split(text, ",")
	if i := slices.IndexFunc(names, func(name string) bool { return owner.Field(name) == nil }); i >= 0 {
		return errors.New("dependentRequired names " + diagnostic.Quote(names[i]) + ", which is not the JSON name of a field; correct it")
	}
	if object.DependentRequired == nil {
		object.DependentRequired = map[string][]string{}
	}
	object.DependentRequired[f.Name] = names
	return nil
}

// parseHumaValue converts a tag's text to the value of keyword. target is the schema that receives the keyword.
func parseHumaValue(keyword, text string, target *jsonschema.Schema) (jsontree.Value, error) {
	switch keyword {
	case "format":
		return jsontree.Str(cmp.Or(timeFormats[text], text)), nil
	case "contentEncoding", "pattern", "patternDescription":
		return jsontree.Str(text), nil
	case "default", "const":
		return parseFieldValue(text, target)
	case "examples":
		example, err := parseFieldValue(text, target)
		return jsontree.List(example), err
	case "enum":
		return parseEnum(text, target)
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil { // huma accepts Go's syntax, such as +1 and .5
		text = strconv.FormatFloat(number, 'g', -1, 64)
	}
	return parseLiteral(text, keywordValueKinds[schematree.Lookup(keyword).Holds])
}

// parseFieldValue parses a value of target's type. A string is unquoted, a list of strings may be
// comma-separated, and any other value is JSON.
func parseFieldValue(text string, target *jsonschema.Schema) (jsontree.Value, error) {
	if target.Type == "string" {
		return jsontree.Str(text), nil
	}
	if itemsOrSelf(target).Type == "string" && !strings.HasPrefix(text, "[") {
		list := jsontree.List()
		for item := range strings.SplitSeq(text, ",") {
			list.Items = append(list.Items, jsontree.Str(strings.TrimSpace(item)))
		}
		return list, nil
	}
	value, err := jsontree.Parse([]byte(text), jsontree.DocumentDepth)
	if err != nil || target.Type == "array" && schematree.TypeOf(value.Kind) != schematree.Array {
		return value, errors.New("must be JSON of the field's type")
	}
	return value, nil
}

func parseEnum(text string, target *jsonschema.Schema) (jsontree.Value, error) {
	values := jsontree.List()
	for item := range strings.SplitSeq(text, ",") {
		value, err := parseFieldValue(item, target)
		if err != nil {
			return values, err
		}
		values.Items = append(values.Items, value)
	}
	return values, nil
}
