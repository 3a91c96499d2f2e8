package reflector

import (
	"errors"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// copyGiven returns the schema that WithTypeSchema gave for s.
func (r *reflector) copyGiven(s *typeinfo.Shape) (*jsonschema.Schema, error) {
	given := r.given[s.Type]
	if schematree.Uses(&given, "$ref") {
		return nil, errors.New("the schema given by WithTypeSchema has a $ref, which would point into the tool's schema; write it inline")
	}
	r.needsRecheck = true
	r.described[s.Target()] = s.Target()
	return fromTree(&given), nil
}

func fromForm(form *typeinfo.Form) *jsonschema.Schema {
	tree, _ := jsontree.Parse([]byte(form.Schema), jsontree.DocumentDepth) // form.Schema is a constant of this library
	return fromTree(&tree)
}

// reflectKind returns the schema that follows from s.Kind, without calling the hooks of s.
func (r *reflector) reflectKind(s *typeinfo.Shape, in scope) (schema *jsonschema.Schema, err error) {
	if s.Type.Name() != "" { // an anonymous type has the comments of the declaration that contains it
		in.comments = loadComments(s.Type)
	}
	schema = &jsonschema.Schema{Type: schematree.TypeOfShape(s).Name()}
	if s.Form != nil {
		schema = fromForm(s.Form)
	}
	switch s.Kind {
	case typeinfo.Struct:
		return r.reflectStruct(s, in)
	case typeinfo.Slice, typeinfo.Array:
		schema.Items, err = r.reflectType(s.Elem, in)
	case typeinfo.Map:
		if _, isGiven := r.given[s.Elem.Type]; isGiven || s.Elem.Kind != typeinfo.Any || s.Elem.Type.NumMethod() > 0 {
			schema.AdditionalProperties, err = r.reflectType(s.Elem, in)
		}
	case typeinfo.Bytes:
		schema.ContentEncoding = "base64"
	case typeinfo.Time:
		schema.Format = "date-time"
	case typeinfo.Int:
		if typeinfo.Is(s.Type, "time", "Duration") { // only inside a type with its own UnmarshalJSON is a duration a number
			schema.Title = "Nanoseconds"
		}
	case typeinfo.Custom:
		if s.Like != nil && s.Like.Rejection == "" {
			schema, err = r.reflectKind(s.Like, in)
		}
	}
	return schema, err
}
