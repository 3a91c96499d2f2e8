package reflector

import (
	"reflect"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// The validator sees an absent field as its zero value, so "required" and "omitempty" constrain the zero value.

func isUUID(s *typeinfo.Shape) bool {
	return s.Form != nil && strings.Contains(s.Form.Schema, `"uuid"`)
}

// zeroValue returns the JSON of the zero value, for the kinds that rules apply to.
func zeroValue(s *typeinfo.Shape) jsontree.Value {
	var zero jsontree.Value
	switch s.Kind {
	case typeinfo.String, typeinfo.Bytes:
		return jsontree.Str("")
	case typeinfo.Time:
		return jsontree.Str("0001-01-01T00:00:00Z")
	case typeinfo.Slice:
		return jsontree.List()
	case typeinfo.Array:
		return jsontree.List(slices.Repeat([]jsontree.Value{zeroValue(s.Elem)}, s.Type.Len())...)
	case typeinfo.Map, typeinfo.Struct:
		return jsontree.Obj()
	case typeinfo.Bool:
		zero = jsontree.Boolean(false)
	case typeinfo.Int, typeinfo.Uint, typeinfo.Float:
		zero = jsontree.Num(0)
	}
	if s.Quoted {
		return jsontree.Str(string(zero.JSON()))
	}
	return zero
}

func acceptsZero(keywords *jsontree.Value, s *typeinfo.Shape) bool {
	schema, err := validate.Compile(keywords)
	zero := zeroValue(s)
	return err != nil || schema.Validate(zero.Node(), validate.Formats) == nil
}

// allowZero widens keywords by the zero value, without alternatives if possible, since some model providers reject anyOf.
func allowZero(keywords *jsontree.Value, s *typeinfo.Shape) {
	if acceptsZero(keywords, s) {
		return
	}
	widened := keywords.Clone()
	if choices := widened.Get("enum"); choices != nil {
		choices.Items = append(choices.Items, zeroValue(s))
	}
	if schematree.TypeOfShape(s) == schematree.Integer {
		if minimum := widened.Get("minimum"); minimum != nil && minimum.Float() == 1 {
			minimum.Become(jsontree.Num(0))
		}
		if above := widened.Get("exclusiveMinimum"); above != nil && above.Float() == 0 && widened.Get("minimum") == nil {
			above.Key = "minimum"
		}
	}
	if !acceptsZero(&widened, s) {
		onlyZero := jsontree.Obj(zeroValue(s).As("const"))
		widened = jsontree.Obj(jsontree.List(*keywords, onlyZero).As("anyOf"))
	}
	*keywords = widened
}

// rejectZero adds the keywords that "required" implies for a present value, and reports whether a schema can express them.
func rejectZero(keywords *jsontree.Value, s *typeinfo.Shape) bool {
	minimum := keywords.Get("minimum")
	startsAtZero := s.Kind == typeinfo.Uint || minimum != nil && minimum.Float() == 0
	var added jsontree.Value
	switch {
	case !acceptsZero(keywords, s):
		return true
	case s.Kind == typeinfo.Bool && !s.Quoted:
		added = jsontree.Boolean(true).As("const")
	case s.Kind == typeinfo.String:
		added = jsontree.Num(1).As("minLength")
	case startsAtZero && schematree.TypeOfShape(s) == schematree.Integer:
		added = jsontree.Num(1).As("minimum")
	case hasKnownZero(s):
		added = negate(zeroValue(s).As("const"))
	case isUUID(s):
		added = negate(jsontree.Str("00000000-0000-0000-0000-000000000000").As("const"))
	case typeinfo.Is(s.Type, "time", "Duration") && s.Form != nil:
		added = negate(jsontree.Str("^[^1-9]*$").As("pattern"))
	default: // for these kinds, a present value satisfies "required"
		return s.Kind == typeinfo.Number || slices.Contains([]reflect.Kind{reflect.Struct, reflect.Slice, reflect.Map}, s.Type.Kind())
	}
	mergeKeywords(keywords, new(jsontree.Obj(added)))
	return true
}

func negate(keyword jsontree.Value) jsontree.Value { return jsontree.Obj(keyword).As("not") }

func hasKnownZero(s *typeinfo.Shape) bool {
	switch s.Kind {
	case typeinfo.Bool, typeinfo.Int, typeinfo.Uint, typeinfo.Float, typeinfo.String, typeinfo.Time:
		return true
	case typeinfo.Array:
		return hasKnownZero(s.Elem)
	}
	return false
}
