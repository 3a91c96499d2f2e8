package schematree

import (
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// Types is a set of the types that the keyword "type" can name.
type Types uint8

// The types. The first six are in the order of [jsontree.Kind].
const (
	Null Types = 1 << iota
	Boolean
	Number
	String
	Array
	Object
	Integer

	Numeric  = Number | Integer
	AllTypes = Null | Boolean | Numeric | String | Array | Object
)

var (
	typeNames   = [...]string{"null", "boolean", "number", "string", "array", "object", "integer"}
	typePhrases = [...]string{"null", "true or false", "a number", "a string", "an array", "an object", "an integer"}
)

// TypeOf returns the type of the values of a kind.
func TypeOf(kind jsontree.Kind) Types { return 1 << kind }

// TypeOfShape returns the JSON type that s.Kind determines for a target shape, or 0 if it may have any.
func TypeOfShape(s *typeinfo.Shape) Types {
	if s.Quoted {
		return String
	}
	switch s.Kind {
	case typeinfo.Bool:
		return Boolean
	case typeinfo.Int, typeinfo.Uint:
		return Integer
	case typeinfo.Float, typeinfo.Number:
		return Number
	case typeinfo.String, typeinfo.Bytes, typeinfo.Time, typeinfo.Text:
		return String
	case typeinfo.Slice, typeinfo.Array:
		return Array
	case typeinfo.Map, typeinfo.Struct:
		return Object
	case typeinfo.File:
		return [...]Types{typeinfo.Input: String, typeinfo.Output: Object}[s.Set.Dir]
	}
	return 0
}

// TypeNamed returns the type of that name, or 0.
func TypeNamed(name string) Types {
	for i := range typeNames {
		if typeNames[i] == name {
			return 1 << i
		}
	}
	return 0
}

// TypesOf returns the types that a schema names, or 0.
func TypesOf(schema *jsontree.Value) Types {
	named := schema.Get("type")
	types := TypeNamed(named.Content())
	for i := range named.Children() {
		types |= TypeNamed(named.Items[i].Content())
	}
	return types
}

// Has reports whether t has any of the others.
func (t Types) Has(others Types) bool { return t&others != 0 }

// Name spells t as a schema would, with "or" between several.
func (t Types) Name() string { return t.join(typeNames) }

// Phrase spells t for an agent, as in "a string or null".
func (t Types) Phrase() string { return t.join(typePhrases) }

func (t Types) join(words [len(typeNames)]string) string {
	var chosen []string
	for i, word := range words {
		if t.Has(1 << i) {
			chosen = append(chosen, word)
		}
	}
	return strings.Join(chosen, " or ")
}

// Typed returns the schema that says only that a value is of the one type t.
func Typed(t Types) jsontree.Value { return jsontree.Obj(jsontree.Str(t.Name()).As("type")) }
