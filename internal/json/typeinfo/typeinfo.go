// Package typeinfo works out, once for each Go type, how the type appears in JSON.
// Schemas, decoding and encoding all read the same Shape, so they cannot
// disagree. The rules are those of encoding/json; package convert adds to them.
package typeinfo

import (
	"reflect"
	"slices"
	"strings"
)

// Direction tells reading from writing: a type may have methods for only one.
type Direction uint8

// The directions.
const (
	Input Direction = iota
	Output
)

// Kind is the way in which a type is read or written.
type Kind uint8

// The kinds.
const (
	Unsupported Kind = iota
	Bool
	Int
	Uint
	Float
	Number // json.Number
	String
	Bytes // a base64 string
	Time
	Text // AppendText, MarshalText or UnmarshalText
	File // webmcp.File
	Slice
	Array
	Map
	Struct
	Pointer
	Converted // as another type, through a Codec
	Any       // an interface
	Custom    // MarshalJSONTo, MarshalJSON, UnmarshalJSONFrom or UnmarshalJSON
)

// A Shape describes one type in one direction. It does not change once built.
type Shape struct {
	Type reflect.Type
	Size uintptr
	Kind Kind
	Set  *Set // the one that it belongs to
	// Rejection, if set, says why no schema could be true of the type, and the fix.
	Rejection string

	Quoted bool   // the value is inside a string: the ",string" option
	Elem   *Shape // of a pointer, slice, array, map or CatchAll; what a Converted is encoded as
	Key    *Shape // of a map
	Fields []Field
	Codec  *Codec // of a Converted
	Form   *Form  // what is known of the JSON, beyond the Kind
	// Like is the ordinary encoding of a Custom input that has one.
	Like *Shape
	// Retyped says that a tag gives the JSON type of a Custom.
	Retyped bool
	// CatchAll is the map or jsontext.Value, tagged ",embed", that holds a struct's other members.
	CatchAll *Field
	// Unstreamed is set if the type has MarshalJSONTo or UnmarshalJSONFrom. It
	// applies when that method returns errors.ErrUnsupported.
	Unstreamed *Shape
	// QuotesNumbers passes the ",string" option on to that method.
	QuotesNumbers bool

	byName   map[string]int
	excluded []Field // the fields that a tag hides or an edit removes
}

// A Codec makes a type convert to another.
type Codec struct {
	Wire reflect.Type
	// Encode takes an addressable value, and returns its Wire. It is nil if the author gave none.
	Encode func(value reflect.Value) (wire reflect.Value, err error)
	// Decode takes an addressable Wire, and sets dst. It is nil if the author gave none.
	Decode func(wire, dst reflect.Value) error
}

// A Form is what is known, or expected, of the JSON that a type's own code writes.
type Form struct {
	// Schema holds the keywords that describe it.
	Schema string
	// Sample, if set, returns a pointer to a typical value. Schema is then only a
	// guess, until that value's JSON confirms it.
	Sample func() any
	// IsTime says that the format is to be read off the sample.
	IsTime bool
	// Nullable says that the type stands for a value that may be missing.
	Nullable bool
}

// Field returns a struct's field of that JSON name, or nil.
func (s *Shape) Field(name string) *Field {
	if i, ok := s.byName[name]; ok {
		return &s.Fields[i]
	}
	return nil
}

// Reserves reports whether name belongs to a field of the struct, hidden or not,
// and so cannot be a member of its CatchAll. An input reserves every spelling
// that encoding/json would store in the field.
func (s *Shape) Reserves(name string) bool {
	for _, fields := range [...][]Field{s.Fields, s.excluded} {
		for i := range fields {
			if f := &fields[i]; f.Name == name || s.Set.Dir == Input && f.Matches(name) {
				return true
			}
		}
	}
	return false
}

// Wraps reports whether s only leads to s.Elem, which is what JSON holds.
func (s *Shape) Wraps() bool { return s.Kind == Pointer || s.Kind == Converted }

// Target returns the shape behind any pointers and codecs.
func (s *Shape) Target() *Shape {
	for s.Wraps() {
		s = s.Elem
	}
	return s
}

// CanBeMissing reports whether the type has a value that stands for none, as a nil pointer does.
func (s *Shape) CanBeMissing() bool {
	for s.Kind == Converted {
		if kind := s.Type.Kind(); kind == reflect.Pointer || kind == reflect.Interface {
			return true
		}
		s = s.Elem
	}
	return s.Kind == Pointer || s.Form != nil && s.Form.Nullable
}

// Contains reports whether matches is true of s or of any shape that it is made of.
func (s *Shape) Contains(matches func(*Shape) bool) (found bool) {
	s.Walk(func(part *Shape) { found = found || matches(part) })
	return found
}

// Walk calls visit once for s and once for each shape that it is made of.
func (s *Shape) Walk(visit func(*Shape)) {
	seen := map[*Shape]bool{}
	var walk func(*Shape)
	walk = func(s *Shape) {
		if s == nil || seen[s] {
			return
		}
		seen[s] = true
		visit(s)
		walk(s.Key)
		walk(s.Elem)
		walk(s.Like)
		for i := range s.Fields {
			walk(s.Fields[i].Shape)
		}
	}
	walk(s)
}

// WithFields returns a copy of a struct's shape that has only the given fields.
func (s *Shape) WithFields(fields []Field) *Shape {
	copied := *s
	copied.setFields(fields)
	copied.excluded = slices.Clip(s.excluded)
	for i := range s.Fields {
		if copied.Field(s.Fields[i].Name) == nil {
			copied.excluded = append(copied.excluded, s.Fields[i])
		}
	}
	return &copied
}

func (s *Shape) setFields(fields []Field) {
	s.Fields = fields
	s.byName = make(map[string]int, len(fields))
	for i := range fields {
		s.byName[fields[i].Name] = i
	}
}

// NullIsMissing reports whether a field is left out when the type's own code writes null for it.
func (f *Form) NullIsMissing() bool { return f.Nullable || f.IsTime }

// Name returns the type's name without its package and type arguments, or "".
func (s *Shape) Name() string {
	name, _, _ := strings.Cut(s.Type.Name(), "[")
	return name
}
