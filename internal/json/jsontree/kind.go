package jsontree

// Kind is one of JSON's six types.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String returns the kind's name in JSON Schema.
func (k Kind) String() string {
	return [...]string{"null", "boolean", "number", "string", "array", "object"}[k]
}

// IsContainer reports whether k is Array or Object.
func (k Kind) IsContainer() bool { return k >= Array }
