package schematree

import (
	"math"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// CheckMember returns why one member of a schema could not be enforced as it is meant,
// or "". It does not look inside subschemas.
func CheckMember(member *jsontree.Value, atRoot bool) (problem string) {
	keyword := Lookup(member.Key)
	switch {
	case keyword == nil:
		return checkUnknownKeyword(member.Key)
	case keyword.Has(Unsupported):
		return member.Key + " is not supported, so it would go unchecked; say it with other keywords or remove it"
	case member.Key == "$schema" && !strings.Contains(member.Text, "//json-schema.org/"):
		return "$schema names a dialect that is not supported; remove it"
	case member.Key == "$id" && !atRoot:
		return "$id is supported only at the root; remove it"
	case member.Key == "multipleOf" && member.Is(jsontree.Number) && (member.Float() <= 0 || math.IsInf(member.Float(), 0)):
		return "multipleOf must be more than 0"
	}
	return checkValue(member.Key, keyword.Holds, member)
}

// checkUnknownKeyword lets a word through as a note, unless it looks like a misspelling of a constraint.
func checkUnknownKeyword(word string) (problem string) {
	var constraints []string
	for _, keyword := range Keywords {
		if !keyword.Has(Note | Unsupported) {
			constraints = append(constraints, keyword.Name)
		}
	}
	near := diagnostic.Nearest(word, constraints)
	if len(near) <= 3 || strings.HasPrefix(word, "x-") {
		return ""
	}
	return "unknown keyword " + diagnostic.Quote(word) + "; did you mean " + diagnostic.Quote(near) + `? Start a keyword of your own with "x-"`
}

func checkValue(name string, holds Holds, v *jsontree.Value) (problem string) {
	if expected := valueTypes[holds]; expected != 0 && !expected.Has(TypeOf(v.Kind)) {
		return name + " must be " + expected.Phrase() + ", not " + diagnostic.Show(v.Node())
	}
	switch {
	case holds == Count && (!v.IsInteger() || v.Float() < 0):
		return name + " must be a whole number from 0 up, not " + diagnostic.Show(v.Node())
	case holds == SchemaList && len(v.Items) == 0:
		return name + " must not be empty"
	case holds == TypeNames && len(v.Items) == 0:
		return checkTypeName(v)
	}
	for i := 0; i < len(v.Items) && problem == ""; i++ {
		switch item := &v.Items[i]; {
		case holds == TypeNames:
			problem = checkTypeName(item)
		case holds == Names && item.Kind != jsontree.String:
			problem = name + " must list strings"
		case holds == NamesByName:
			problem = checkValue(name, Names, item)
		}
	}
	return problem
}

// valueTypes holds the one JSON type of each kind of value, or 0 if it has several.
var valueTypes = [...]Types{
	Text: String, Flag: Boolean, Quantity: Number,
	DataList: Array, Names: Array, SchemaList: Array,
	NamesByName: Object, SchemaByName: Object,
}

func checkTypeName(v *jsontree.Value) (problem string) {
	if TypeNamed(v.Content()) != 0 {
		return ""
	}
	return "type " + diagnostic.Show(v.Node()) + " is not one of " + strings.Join(typeNames[:], ", ")
}
