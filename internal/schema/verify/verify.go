package verify

import (
	"math"
	"reflect"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// verifySchema makes v true of whole, or rejects it. For an input, all that v accepts
// must decode into whole; for an output, v must admit all that it encodes to.
func (f *verifier) verifySchema(whole *typeinfo.Shape, v *jsontree.Value) {
	if v.True() {
		v.Become(jsontree.Obj())
	}
	if v.Kind != jsontree.Object || f.err != nil {
		return
	}
	s := whole.Target()
	if s.Rejection != "" {
		f.failType(s.Rejection)
		return
	}
	if value := v.Get("default"); value != nil {
		f.checkDecodes("default", whole, value)
	}
	if inner := schematree.NonNull(v); inner != v && v.Get("type") == nil {
		f.verifySchema(whole, inner)
		return
	}
	if ref := v.Get("$ref").Content(); ref != "" {
		f.verifyReference(whole, ref)
	}
	if s.Kind == typeinfo.Custom {
		s = f.verifyCustom(whole, v)
	} else if s.Kind == typeinfo.Text && s.Form != nil && s.Form.Sample != nil && v.Get("format").Content() == "uuid" {
		f.testGuess(s, v)
	}
	if schematree.TypeOfShape(s) == 0 {
		f.warnUnknownForm(s, v)
		return
	}
	if f.verifyAlternatives(whole, s, v) {
		return
	}
	f.addEnum(whole, v)
	f.verifyType(whole, s, v)
	f.verifyEnum(whole, s, v)
	f.checkKeywords(s, v)
	if v.Get("$ref") != nil || schematree.TypesOf(v) == schematree.Null {
		return
	}
	switch s.Kind {
	case typeinfo.Struct:
		f.verifyStruct(s, v)
	case typeinfo.Map:
		f.verifyMap(s, v)
	case typeinfo.Slice, typeinfo.Array:
		f.verifyList(s, v)
	default:
		f.verifyRange(s, v)
	}
}

func (f *verifier) verifyReference(whole *typeinfo.Shape, ref string) {
	key := reference{ref, whole.Target()}
	if _, done := f.followed[key]; done {
		return
	}
	f.followed[key] = f.at
	target, err := schematree.Resolve(&f.Tree, ref)
	if err != nil {
		f.fail(err.Error())
		return
	}
	f.verifySchema(whole, target)
}

// verifyAlternatives verifies a schema that has no type but those of its alternatives.
func (f *verifier) verifyAlternatives(whole, s *typeinfo.Shape, v *jsontree.Value) (handled bool) {
	if !lacksType(*v) {
		return false
	}
	for _, keyword := range [...]string{"oneOf", "anyOf"} {
		options := v.Get(keyword).Children()
		if len(options) == 0 || slices.ContainsFunc(options, lacksType) {
			continue
		}
		for i := range options {
			option := &options[i]
			if f.dir == typeinfo.Input || option.Get("$ref") != nil || covers(schematree.TypesOf(option), schematree.TypeOfShape(s)) {
				f.verifySchema(whole, option)
			}
		}
		return true
	}
	return false
}

func lacksType(v jsontree.Value) bool { return v.Get("type") == nil && v.Get("$ref") == nil }

// covers reports whether every value of the types narrow has one of the types wide.
func covers(wide, narrow schematree.Types) bool {
	if wide.Has(schematree.Number) {
		wide |= schematree.Integer
	}
	return narrow&^wide == 0
}

func (f *verifier) verifyType(whole, s *typeinfo.Shape, v *jsontree.Value) {
	actual := schematree.TypeOfShape(s)
	if v.Get("type") == nil {
		v.Set("type", jsontree.Str(actual.Name()))
	}
	declared := schematree.TypesOf(v)
	isTrue := declared != 0 && covers(actual|schematree.Null, declared)
	if f.dir == typeinfo.Output {
		isTrue = covers(declared, actual) || actual == schematree.Number && declared.Has(schematree.Integer)
	}
	if !isTrue {
		f.failMismatch("says type "+string(v.Get("type").JSON()), whole, s)
	}
}

func (f *verifier) failMismatch(claim string, whole, s *typeinfo.Shape) {
	name := typeinfo.Indirect(whole.Type).String()
	f.fail("the schema ", claim, ", but ", name, " is ", diagnostic.Quote(schematree.TypeOfShape(s).Name()), " in JSON; change one of them")
}

// checkKeywords rejects a keyword that could never hold, or never apply.
func (f *verifier) checkKeywords(s *typeinfo.Shape, v *jsontree.Value) {
	if format := v.Get("format").Content(); s.Kind == typeinfo.Time && format != "date-time" && format != "" {
		f.fail("time.Time is always a date-time; for the format ", diagnostic.Quote(format), " use a string, and parse it in the handler")
	}
	own := schematree.TypesOf(v) &^ schematree.Null
	for i := range v.Items {
		keyword := schematree.Lookup(v.Items[i].Key)
		limitsAValue := keyword != nil && keyword.For != 0 && keyword.Tag != 0 && keyword.Holds != schematree.Flag
		if limitsAValue && own != 0 && !keyword.For.Has(own) {
			f.fail(keyword.Name, " has no effect on this ", own.Name(),
				` value; remove it or, for the items of a list, use the jsonschema tag or a path that ends in "[]"`)
		}
	}
}

// checkDecodes rejects a default or a choice that an input could not take.
func (f *verifier) checkDecodes(role string, s *typeinfo.Shape, v *jsontree.Value) {
	if f.dir != typeinfo.Input {
		return
	}
	hasUserCode := s.Contains(func(part *typeinfo.Shape) bool {
		return part.Kind == typeinfo.Text || part.Kind == typeinfo.Custom || part.Set.Codecs[part.Type] != nil
	})
	if hasUserCode && !f.mayRunUserCode() {
		return
	}
	if _, err := codec.Decode(s, v.Node(), reflect.New(s.Type).Elem(), math.MaxInt, nil); err != nil {
		f.fail("the ", role, " ", diagnostic.Show(v.Node()), " does not decode into ", s.Target().Type.String(), ": ", err.Error())
	}
}
