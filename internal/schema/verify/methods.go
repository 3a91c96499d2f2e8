package verify

import (
	"reflect"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// verifyCustom deals with a type that writes or reads its own JSON. It returns
// the shape to verify v against: the type's own if nothing more can be known.
func (f *verifier) verifyCustom(whole *typeinfo.Shape, v *jsontree.Value) *typeinfo.Shape {
	s := whole.Target()
	described := f.Described[s]
	if described != nil && described != s {
		return described
	}
	isGuess := described == nil && !s.Retyped && !f.at.isAliased && (s.Form == nil || s.Form.Sample != nil)
	switch {
	case !isGuess:
	case s.Like != nil && s.Like.Rejection == "" && schematree.TypesOf(v) == schematree.TypeOfShape(s.Like):
		return s.Like
	case s.Form != nil && s.Form.Sample != nil:
		f.testGuess(s, v)
	}
	f.addEnum(whole, v)
	choices := v.Get("enum").Children()
	hasOtherType := func(choice jsontree.Value) bool { return typeOf(&choice) != typeOf(&choices[0]) }
	if isGuess && len(choices) > 0 && v.Get("type") == nil && !slices.ContainsFunc(choices, hasOtherType) {
		v.Set("type", jsontree.Str(typeOf(&choices[0]).Name()))
	}
	switch {
	case !admitsAnything(v):
		f.NeedsRecheck = true
	case isGuess && f.dir == typeinfo.Input:
		f.probeInput(s, v)
	case isGuess:
		f.warn(s.Type.String(), " has its own MarshalJSON, so its schema admits anything; ",
			"describe it with webmcp.WithTypeSchema or a JSONSchema method")
	}
	return s
}

// probeInput describes an input by the JSON that its methods keep, or rejects it.
func (f *verifier) probeInput(s *typeinfo.Shape, v *jsontree.Value) {
	var found *jsontree.Value
	if typeinfo.HasJSONMethod(s.Type, typeinfo.Output) && f.mayRunUserCode() {
		found = probe(s.Type)
	}
	if found == nil {
		f.failType(s.Type.String() + " has its own UnmarshalJSON, so its JSON form is unknown; " +
			"give it a JSONSchema method, or pass webmcp.WithTypeSchema")
		return
	}
	for _, keyword := range found.Items {
		if v.Get(keyword.Key) == nil {
			v.Set(keyword.Key, keyword)
		}
	}
	f.warn(s.Type.String(), " has its own UnmarshalJSON, so its schema may admit more than it takes; ",
		"describe it with webmcp.WithTypeSchema or a JSONSchema method")
}

func admitsAnything(v *jsontree.Value) bool {
	restricting := []string{"type", "enum", "const", "anyOf", "oneOf", "allOf", "$ref", "properties"}
	return !slices.ContainsFunc(v.Items, func(member jsontree.Value) bool { return slices.Contains(restricting, member.Key) })
}

func (f *verifier) warnUnknownForm(s *typeinfo.Shape, v *jsontree.Value) {
	if f.dir == typeinfo.Output && s.Kind == typeinfo.Any && s.Type.NumMethod() > 0 && admitsAnything(v) {
		f.warn("the interface ", s.Type.String(), " may hold anything, so its schema admits anything; ",
			"describe it with webmcp.WithTypeSchema, or send another type with webmcp.WithCodec")
	}
}

// testGuess tries the type's methods on a sample, and takes back what the draft
// guessed if they do not confirm it.
func (f *verifier) testGuess(s *typeinfo.Shape, v *jsontree.Value) {
	guess, _ := jsontree.Parse([]byte(s.Form.Schema), jsontree.DocumentDepth)
	if schematree.TypesOf(v) != schematree.TypesOf(&guess) {
		return // an edit or a hook replaced the guess
	}
	if !f.mayRunUserCode() {
		return
	}
	sample, ok := f.findSample(s)
	if ok {
		schema, _ := validate.Compile(&guess) // it is one of the library's own
		ok = schema.Validate(sample.Node(), validate.Formats) == nil
	}
	switch {
	case !ok:
		for _, keyword := range guess.Items {
			v.Delete(keyword.Key)
		}
	case s.Form.IsTime && v.Get("format") == nil:
		describeTime(s, v, sample)
	}
}

// findSample returns JSON that the type writes and, for an input, reads.
func (f *verifier) findSample(s *typeinfo.Shape) (sample jsontree.Value, ok bool) {
	sample, ok = tryMarshal(s.Form.Sample())
	if !ok || f.dir == typeinfo.Output || canDecode(s, &sample) {
		return sample, ok
	}
	if !s.Form.IsTime {
		return sample, true // a zero need not be a valid value
	}
	sample = jsontree.Str("2027-01-02")
	return sample, canDecode(s, &sample)
}

func canDecode(s *typeinfo.Shape, v *jsontree.Value) bool {
	return tryUnmarshal(reflect.New(s.Type).Interface(), v.JSON())
}

// describeTime gives the format of a sample, and the sample too if the format does not say all.
func describeTime(s *typeinfo.Shape, v *jsontree.Value, sample jsontree.Value) {
	var formatSaysAll bool
	switch {
	case validate.HasFormat(sample.Text, "date"):
		v.Set("format", jsontree.Str("date"))
		formatSaysAll = true
	case validate.HasFormat(sample.Text, "date-time"):
		v.Set("format", jsontree.Str("date-time"))
		formatSaysAll = s.Set.Dir == typeinfo.Output || canDecode(s, new(jsontree.Str("2027-01-02T15:04:05Z")))
	}
	if !formatSaysAll && v.Get("examples") == nil {
		v.Set("examples", jsontree.List(sample))
	}
}

// canBeMissing is [typeinfo.Shape.CanBeMissing], for a type that also may write null for its zero.
func (f *verifier) canBeMissing(whole *typeinfo.Shape) bool {
	s := whole.Target()
	if whole.CanBeMissing() || s.Form == nil || !s.Form.IsTime {
		return whole.CanBeMissing()
	}
	if !f.mayRunUserCode() {
		return false
	}
	zero, ok := tryMarshal(reflect.New(s.Type).Interface())
	return ok && zero.Kind == jsontree.Null
}
