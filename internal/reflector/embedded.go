package reflector

import (
	"reflect"
	"slices"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// mergeEmbedded merges the schemas that the hooks of s's embedded structs give into outer, the schema of s.
func (r *reflector) mergeEmbedded(outer *jsonschema.Schema, s *typeinfo.Shape, in scope) error {
	for i := range s.Type.NumField() {
		isPromoted := func(f typeinfo.Field) bool { return isPromotedFrom(&f, i) }
		if !s.Type.Field(i).Anonymous || !slices.ContainsFunc(s.Fields, isPromoted) {
			continue
		}
		embedded := s.Set.Of(s.Type.Field(i).Type).Target()
		if embedded.Kind != typeinfo.Struct || slices.Contains(r.stack, embedded) || !hasSchemaMethod(embedded) {
			continue
		}
		inner, err := r.reflectOnStack(embedded, in)
		if err != nil {
			return err
		}
		for p := inner.Properties.Oldest(); p != nil; p = p.Next() {
			if f := s.Field(p.Key); f != nil && isPromotedFrom(f, i) {
				mergeProperty(outer, inner, f)
			}
		}
		mergeObjectRules(outer, inner)
	}
	return nil
}

// isPromotedFrom reports whether f is promoted from the struct field at embeddedIndex.
func isPromotedFrom(f *typeinfo.Field, embeddedIndex int) bool {
	return len(f.Go.Index) > 1 && f.Go.Index[0] == embeddedIndex
}

func mergeProperty(outer, inner *jsonschema.Schema, f *typeinfo.Field) {
	outer.Properties.Set(f.Name, inner.Properties.Value(f.Name))
	outer.Required = slices.DeleteFunc(outer.Required, func(name string) bool { return name == f.Name })
	if slices.Contains(inner.Required, f.Name) && !f.Indirect {
		outer.Required = append(outer.Required, f.Name)
	}
}

// mergeObjectRules copies the keywords of inner that relate several properties.
func mergeObjectRules(outer, inner *jsonschema.Schema) {
	rules := &jsonschema.Schema{
		AllOf: inner.AllOf, Not: inner.Not, If: inner.If, Then: inner.Then, Else: inner.Else,
		DependentRequired: inner.DependentRequired,
	}
	// If these keywords come from tags, outer has them already.
	if outer.AnyOf == nil {
		rules.AnyOf = inner.AnyOf
	}
	if outer.OneOf == nil {
		rules.OneOf = inner.OneOf
	}
	if !reflect.ValueOf(*rules).IsZero() {
		outer.AllOf = append(outer.AllOf, rules)
	}
}

// hasSchemaMethod reports whether a struct, or one that it embeds, has JSONSchema or JSONSchemaExtend.
func hasSchemaMethod(s *typeinfo.Shape) bool {
	for _, receiver := range append(embeddedReceivers(s), newReceiver(s.Type)) {
		switch receiver.(type) {
		case schemaHook, extendHook:
			return true
		}
	}
	return false
}
