package reflector

import (
	"math"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A tagKeyword is a key that invopop reads from a jsonschema tag.
type tagKeyword struct {
	key     string
	types   schematree.Types // the field types to which it applies
	value   valueKind
	repeats bool
}

type valueKind uint8

const (
	textValue valueKind = iota
	noValue
	flagValue
	numberValue
	countValue
	integerValue
	fieldValue // a value of the field's type
)

// tagKeywords are the keywords of JSON Schema that have a Tag, and invopop's own keywords.
var tagKeywords = append(listStandardKeywords(), []tagKeyword{
	{key: "required", types: schematree.AllTypes, value: noValue},
	{key: "nullable", types: schematree.AllTypes, value: noValue},
	{key: "anchor", types: schematree.AllTypes},
	{key: "example", types: schematree.String | schematree.Numeric, value: fieldValue, repeats: true},
	{key: "oneof_required", types: schematree.AllTypes, repeats: true},
	{key: "anyof_required", types: schematree.AllTypes, repeats: true},
	{key: "oneof_type", types: schematree.AllTypes, repeats: true},
	{key: "anyof_type", types: schematree.AllTypes, repeats: true},
	{key: "oneof_ref", types: schematree.AllTypes, repeats: true},
	{key: "anyof_ref", types: schematree.AllTypes, repeats: true},
}...)

// keywordValueKinds maps what a keyword holds to the kind of its value in a tag. For any other, the kind is textValue.
var keywordValueKinds = map[schematree.Holds]valueKind{
	schematree.Flag: flagValue, schematree.Data: flagValue, schematree.Quantity: numberValue, schematree.Count: countValue,
}

func listStandardKeywords() (keywords []tagKeyword) {
	for _, standard := range schematree.Keywords {
		keyword := tagKeyword{key: standard.Name, types: standard.Tag, value: keywordValueKinds[standard.Holds], repeats: standard.Name == "enum"}
		if standard.Name == "default" || standard.Name == "enum" {
			keyword.value = fieldValue
		}
		if standard.Tag != 0 {
			keywords = append(keywords, keyword)
		}
	}
	return keywords
}

func lookupTagKeyword(key string) *tagKeyword {
	i := slices.IndexFunc(tagKeywords, func(keyword tagKeyword) bool { return keyword.key == key })
	if i < 0 {
		return nil
	}
	return &tagKeywords[i]
}

// appliesTo reports whether the keyword applies to a field of fieldType, which is 0 for an untyped field.
func (k *tagKeyword) appliesTo(fieldType schematree.Types) bool {
	return k.types == schematree.AllTypes || k.types.Has(fieldType)
}

func suggestKeyFix(set setting, earlier []setting) string {
	keys := make([]string, len(tagKeywords))
	for i := range tagKeywords {
		keys[i] = tagKeywords[i].key
	}
	followsComma := set.bare && len(earlier) > 0
	switch nearest := diagnostic.Nearest(set.key, keys); {
	case schematree.IsConstraint(set.key) || set.key == "deprecated":
		return "put it in " + extrasTag
	case nearest != "":
		return "did you mean " + diagnostic.Quote(nearest) + "?"
	case set.key == "min" || set.key == "max":
		return "use " + set.key + "imum, " + set.key + "Length or " + set.key + "Items"
	case followsComma && earlier[len(earlier)-1].key == "enum":
		return "repeat the keyword for each choice: enum=a,enum=b"
	case followsComma:
		return `write a comma inside a value as \\, or put text in ` + descriptionTag
	}
	return "see the list of tag keywords, or put text in " + descriptionTag
}

func newMisplacedError(keyword *tagKeyword, target schematree.Types, s *typeinfo.Shape) error {
	fix := "remove it, or put it in " + extrasTag
	switch {
	case s.Quoted:
		fix = `with ",string" the value is a string; check it in the handler`
	case keyword.value != fieldValue:
		fix = "it is for " + keyword.types.Name() + " values"
	}
	described := "untyped"
	if target != 0 {
		described = target.Name()
	}
	return newError(keyword.key, " in the jsonschema tag would be dropped from this ", described, " value; ", fix)
}

// normalizeSetting validates a setting's value, and returns the setting in the syntax that invopop parses correctly.
func normalizeSetting(set setting, keyword *tagKeyword, target schematree.Types) (setting, error) {
	switch {
	case keyword.value == noValue && !set.bare:
		return set, newError(set.key, " takes no value in the jsonschema tag; write just ", set.key, ", or leave it out")
	case keyword.value == noValue:
		return set, nil
	case keyword.value == flagValue && set.bare:
		return setting{key: set.key, value: "true"}, nil
	case set.bare, set.value == "" && keyword.value != fieldValue:
		return set, newError(set.key, " in the jsonschema tag needs a value, as in ", set.key, "=...; text belongs in ", descriptionTag)
	case strings.HasSuffix(set.value, `\`) && set.key != "description":
		return set, newError(set.key, " in the jsonschema tag ends in a backslash, which escapes what follows; set it with an option")
	case set.key == "enum" && strings.Contains(set.value, "|"):
		return set, newError("enum=", set.value, " would be one choice; repeat the keyword for each: enum=a,enum=b")
	}
	kind := keyword.value
	if kind == fieldValue {
		kind = literalKinds[target]
	}
	if kind != textValue {
		literal, err := parseLiteral(set.value, kind)
		if err != nil {
			return set, newError(set.key, "=", set.value, " in the jsonschema tag ", err.Error())
		}
		return setting{key: set.key, value: literal.Text}, nil
	}
	if isProse := set.key == "description" || set.key == "title"; !isProse && set.value != strings.TrimSpace(set.value) {
		return set, newError(set.key, "=", diagnostic.Quote(set.value),
			" in the jsonschema tag starts or ends with a space; remove it, or set the value with an option")
	}
	return set, nil
}

// literalKinds maps a field's type to the kind of a fieldValue. For any other type, the kind is textValue.
var literalKinds = map[schematree.Types]valueKind{
	schematree.Boolean: flagValue, schematree.Number: numberValue, schematree.Integer: integerValue,
}

// parseLiteral parses a boolean or a number. An integer is returned in plain digits, as invopop requires.
func parseLiteral(text string, kind valueKind) (jsontree.Value, error) {
	v, _ := jsontree.Parse([]byte(text), 0) // null if text is not JSON
	isSafeInteger := v.IsInteger() && math.Abs(v.Float()) <= jsontree.MaxSafeInteger
	switch {
	case kind == flagValue && v.Kind != jsontree.Bool:
		return v, newError("must be true or false")
	case kind == numberValue && (v.Kind != jsontree.Number || math.IsInf(v.Float(), 0)):
		return v, newError("must be a JSON number")
	case kind == integerValue && !isSafeInteger:
		return v, newError("must be an integer between -2^53 and 2^53")
	case kind == countValue && (!isSafeInteger || v.Float() < 0):
		return v, newError("must be a non-negative integer")
	case kind == integerValue || kind == countValue:
		return jsontree.Num(v.Float() + 0), nil // adding 0 turns -0 into 0
	}
	return v, nil
}
