package verify

import (
	"math"
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// An enumerated type lists its choices.
type enumerated interface{ Enum() []any }

// A constant type's Enum lists only constants. "webmcp generate" writes this method beside its Enum.
type constant interface{ WebMCPConstants() }

// listsOnlyConstants reports whether the choices need none of the program's state, and so can be read at build time.
func (f *verifier) listsOnlyConstants(s *typeinfo.Shape) bool {
	return typeinfo.Implements[constant](s.Type) && isPlainScalar(s) && isPlainScalar(f.Outputs.Of(s.Type))
}

// isPlainScalar is false of a type that its own methods or a codec convert.
func isPlainScalar(s *typeinfo.Shape) bool {
	return s.Kind == typeinfo.String || s.Kind == typeinfo.Int || s.Kind == typeinfo.Uint
}

// findEnumShape returns the outermost shape on the way to s's target that has an Enum method, or nil.
func findEnumShape(s *typeinfo.Shape) *typeinfo.Shape {
	for {
		isCompound := s.Kind == typeinfo.Struct || s.Kind == typeinfo.Slice || s.Kind == typeinfo.Map // which may only embed one
		if !isCompound && s.Kind != typeinfo.Any && typeinfo.Implements[enumerated](s.Type) {
			return s
		}
		if !s.Wraps() {
			return nil
		}
		s = s.Elem
	}
}

// addEnum gives v those of an Enum method, unless a tag, a hook or an edit has decided.
func (f *verifier) addEnum(whole *typeinfo.Shape, v *jsontree.Value) {
	s := findEnumShape(whole)
	isDecided := v.Get("enum") != nil || v.Get("const") != nil
	if v.Get("enum").Is(jsontree.Null) { // an edit removed it
		v.Delete("enum")
	}
	if s == nil || isDecided || schematree.TypesOf(v) == schematree.Null {
		return
	}
	if !f.listsOnlyConstants(s) && !f.mayRunUserCode() {
		return
	}
	choices := jsontree.List()
	seen := map[string]bool{}
	var problem error
	for _, choice := range reflect.New(s.Type).Interface().(enumerated).Enum() {
		value, err := f.encodeEnumValue(s, choice)
		switch {
		case err != nil:
			problem = err
		case !seen[value.Canonical()]:
			seen[value.Canonical()] = true
			choices.Items = append(choices.Items, value)
		}
	}
	if problem != nil && len(choices.Items) == 0 {
		f.fail("no choice of ", s.Type.String(), ".Enum can be encoded as JSON: ", problem.Error())
	}
	v.Set("enum", choices)
}

// encodeEnumValue returns one as JSON. It fails for a value of s that cannot be encoded, such
// as an Unknown that the type's own methods reject, which is then no choice.
func (f *verifier) encodeEnumValue(s *typeinfo.Shape, choice any) (jsontree.Value, error) {
	// An untyped constant stands for the value that it would be assigned to.
	if value := reflect.ValueOf(choice); value.Kind() == s.Type.Kind() && value.Type().PkgPath() == "" && value.CanConvert(s.Type) {
		choice = value.Convert(s.Type).Interface()
	}
	text, err := codec.Marshal(f.Outputs, choice)
	if err != nil {
		return jsontree.Value{}, err
	}
	if s.Quoted && text[0] != '"' {
		text = jsontree.AppendString(nil, string(text))
	}
	value, _ := jsontree.Parse(text, jsontree.DocumentDepth) // the encoder wrote it
	if f.dir == typeinfo.Input && reflect.TypeOf(choice) == s.Type {
		_, err = codec.Decode(s, value.Node(), reflect.New(s.Type).Elem(), math.MaxInt, nil)
	}
	return value, err
}

// verifyEnum rejects choices that the type cannot hold.
func (f *verifier) verifyEnum(whole, s *typeinfo.Shape, v *jsontree.Value) {
	choices := v.Get("enum").Children()
	if v.Get("enum").Is(jsontree.Array) && len(choices) == 0 {
		f.fail("the enum has no choices, so nothing would fit; give at least one, or leave the field out")
	}
	if only := v.Get("const"); only != nil {
		choices = []jsontree.Value{*only}
	}
	for i := range choices {
		choice := &choices[i]
		if choice.Kind != jsontree.Null && !covers(schematree.TypeOfShape(s), typeOf(choice)) {
			f.failMismatch("offers "+diagnostic.Show(choice.Node()), whole, s)
		}
		if s.Kind != typeinfo.Text {
			f.checkDecodes("choice", s, choice)
		}
	}
}

func typeOf(v *jsontree.Value) schematree.Types {
	if v.IsInteger() {
		return schematree.Integer
	}
	return schematree.TypeOf(v.Kind)
}
