// Package schematree knows JSON Schema's vocabulary, and walks and edits
// schemas held as trees. It does not validate values.
package schematree

// A Keyword is one word of JSON Schema, draft 2020-12.
type Keyword struct {
	Name  string
	Holds Holds
	// For is the types of value that it constrains. Zero stands for all.
	For Types
	// Tag is the types of field on which invopop reads it from a jsonschema tag.
	Tag   Types
	Flags Flags
}

// Holds says what the value of a keyword is.
type Holds uint8

// The kinds of value.
const (
	Data         Holds = iota // any JSON
	DataList                  // an array of any JSON
	Text                      // a string
	Flag                      // true or false
	Quantity                  // a number
	Count                     // a whole number from 0 up
	TypeNames                 // the name of a type, or an array of them
	Names                     // an array of strings
	NamesByName               // an object of such arrays
	Schema                    // one subschema
	SchemaList                // an array of them
	SchemaByName              // an object of them
)

// Flags say how a keyword behaves.
type Flags uint8

// The flags, which combine.
const (
	// Note promises nothing about a value.
	Note Flags = 1 << iota
	// Unsupported is a constraint that package validate cannot enforce.
	Unsupported
	// Relates ties values together, so that repairing one can break a rule on another.
	Relates
	// Lower and Upper bound a number, or the size of another value.
	Lower
	Upper
	// Exclusive leaves the bound itself out.
	Exclusive
)

// Has reports whether k has any of the flags.
func (k *Keyword) Has(flags Flags) bool { return k.Flags&flags != 0 }

// Admits reports whether a number or a size is within a bound that k sets.
func (k *Keyword) Admits(bound, measure float64) bool {
	switch {
	case measure == bound:
		return !k.Has(Exclusive)
	case k.Has(Upper):
		return measure < bound
	}
	return measure > bound
}

// Keywords is the one list of them. A new constraint gets a row here, and a case
// in compiler.keyword of package validate.
var Keywords = []Keyword{
	{Name: "type", Holds: TypeNames, Tag: AllTypes},
	{Name: "enum", Holds: DataList, Tag: String | Numeric},
	{Name: "const"},

	{Name: "multipleOf", Holds: Quantity, For: Numeric, Tag: Numeric},
	{Name: "minimum", Holds: Quantity, For: Numeric, Tag: Numeric, Flags: Lower},
	{Name: "maximum", Holds: Quantity, For: Numeric, Tag: Numeric, Flags: Upper},
	{Name: "exclusiveMinimum", Holds: Quantity, For: Numeric, Tag: Numeric, Flags: Lower | Exclusive},
	{Name: "exclusiveMaximum", Holds: Quantity, For: Numeric, Tag: Numeric, Flags: Upper | Exclusive},

	{Name: "minLength", Holds: Count, For: String, Tag: String, Flags: Lower},
	{Name: "maxLength", Holds: Count, For: String, Tag: String, Flags: Upper},
	{Name: "pattern", Holds: Text, For: String, Tag: String},
	{Name: "format", Holds: Text, Tag: String},

	{Name: "prefixItems", Holds: SchemaList, For: Array},
	{Name: "items", Holds: Schema, For: Array},
	{Name: "contains", Holds: Schema, For: Array, Flags: Relates},
	{Name: "minContains", Holds: Count, For: Array},
	{Name: "maxContains", Holds: Count, For: Array},
	{Name: "minItems", Holds: Count, For: Array, Tag: Array, Flags: Lower},
	{Name: "maxItems", Holds: Count, For: Array, Tag: Array, Flags: Upper},
	{Name: "uniqueItems", Holds: Flag, For: Array, Tag: Array, Flags: Relates},

	{Name: "properties", Holds: SchemaByName, For: Object},
	{Name: "patternProperties", Holds: SchemaByName, For: Object, Flags: Relates},
	{Name: "additionalProperties", Holds: Schema, For: Object},
	{Name: "propertyNames", Holds: Schema, For: Object},
	{Name: "required", Holds: Names, For: Object},
	{Name: "minProperties", Holds: Count, For: Object, Flags: Lower | Relates},
	{Name: "maxProperties", Holds: Count, For: Object, Flags: Upper | Relates},
	{Name: "dependentRequired", Holds: NamesByName, For: Object, Flags: Relates},
	{Name: "dependentSchemas", Holds: SchemaByName, For: Object, Flags: Relates},

	{Name: "allOf", Holds: SchemaList, Flags: Relates},
	{Name: "anyOf", Holds: SchemaList, Flags: Relates},
	{Name: "oneOf", Holds: SchemaList, Flags: Relates},
	{Name: "not", Holds: Schema, Flags: Relates},
	{Name: "if", Holds: Schema, Flags: Relates},
	{Name: "then", Holds: Schema},
	{Name: "else", Holds: Schema},
	{Name: "$ref", Holds: Text, Flags: Relates},

	{Name: "title", Holds: Text, Tag: AllTypes, Flags: Note},
	{Name: "description", Holds: Text, Tag: AllTypes, Flags: Note},
	{Name: "default", Tag: String | Numeric | Boolean, Flags: Note},
	{Name: "examples", Flags: Note},
	{Name: "deprecated", Flags: Note},
	{Name: "readOnly", Tag: String, Flags: Note},
	{Name: "writeOnly", Tag: String, Flags: Note},
	{Name: "contentEncoding", Flags: Note},
	{Name: "contentMediaType", Flags: Note},
	{Name: "contentSchema", Holds: Schema, Flags: Note},
	{Name: "$defs", Holds: SchemaByName, Flags: Note},
	{Name: "definitions", Holds: SchemaByName, Flags: Note},
	{Name: "$comment", Holds: Text, Flags: Note},
	{Name: "$anchor", Holds: Text, Flags: Note},
	{Name: "$schema", Flags: Note},
	{Name: "$id", Flags: Note},

	{Name: "unevaluatedItems", Holds: Schema, Flags: Unsupported},
	{Name: "unevaluatedProperties", Holds: Schema, Flags: Unsupported},
	{Name: "$dynamicRef", Flags: Unsupported},
	{Name: "$recursiveRef", Flags: Unsupported},
	{Name: "$vocabulary", Flags: Unsupported},
	{Name: "additionalItems", Flags: Unsupported}, // but see Upgrade
	{Name: "dependencies", Flags: Unsupported},    // likewise
	{Name: "divisibleBy", Flags: Unsupported},
	{Name: "disallow", Flags: Unsupported},
	{Name: "extends", Flags: Unsupported},
	{Name: "formatMinimum", Flags: Unsupported},
	{Name: "formatMaximum", Flags: Unsupported},
	{Name: "formatExclusiveMinimum", Flags: Unsupported},
	{Name: "formatExclusiveMaximum", Flags: Unsupported},
}

// Lookup returns the keyword of that name, or nil.
func Lookup(name string) *Keyword {
	for i := range Keywords {
		if Keywords[i].Name == name {
			return &Keywords[i]
		}
	}
	return nil
}

// IsConstraint reports whether name is a keyword that package validate enforces.
func IsConstraint(name string) bool {
	keyword := Lookup(name)
	return keyword != nil && !keyword.Has(Note|Unsupported)
}
