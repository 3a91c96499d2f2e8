package reflector

import (
	"errors"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// The methods by which invopop lets a type describe itself. This package calls them, on a pointer,
// because invopop ignores pointer receivers and lets tags modify the schemas that the methods return.
type (
	schemaHook   interface{ JSONSchema() *jsonschema.Schema }
	extendHook   interface{ JSONSchemaExtend(*jsonschema.Schema) }
	aliasHook    interface{ JSONSchemaAlias() any }
	propertyHook interface{ JSONSchemaProperty(string) any }
	docHook      interface{ GetFieldDocString(string) string }
)

// newReceiver returns a pointer to a zero value of t on which promoted methods can
// also be called, or nil if t has no methods.
func newReceiver(t reflect.Type) any {
	if t.PkgPath() == "" && t.Kind() != reflect.Struct || reflect.PointerTo(t).NumMethod() == 0 {
		return nil
	}
	p := reflect.New(t)
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if f := t.Field(i); f.Anonymous && f.IsExported() && f.Type.Kind() == reflect.Pointer {
			p.Elem().Field(i).Set(reflect.New(f.Type.Elem()))
		}
	}
	return p.Interface()
}

// embeddedReceivers returns receivers for the types that a struct embeds.
func embeddedReceivers(s *typeinfo.Shape) (receivers []any) {
	for i := 0; s.Kind == typeinfo.Struct && i < s.Type.NumField(); i++ {
		if f := s.Type.Field(i); f.Anonymous {
			receivers = append(receivers, newReceiver(typeinfo.Indirect(f.Type)))
		}
	}
	return receivers
}

// hasSchemaHook reports whether t has a hook that can give its whole schema.
func hasSchemaHook(t reflect.Type) bool {
	return typeinfo.Implements[schemaHook](t) || typeinfo.Implements[extendHook](t) || typeinfo.Implements[aliasHook](t)
}

// Hooked returns a type in s that has any of the hooks, or nil. A hook may return a different result on each call.
func Hooked(s *typeinfo.Shape) (hooked reflect.Type) {
	var visit func(t reflect.Type, depth int)
	visit = func(t reflect.Type, depth int) {
		if hasSchemaHook(t) || typeinfo.Implements[propertyHook](t) || typeinfo.Implements[docHook](t) {
			hooked = t
			return
		}
		// Two embedded hooks of the same name are not promoted, but mergeEmbedded calls both.
		for i := 0; t.Kind() == reflect.Struct && i < t.NumField() && depth < 8; i++ {
			if t.Field(i).Anonymous {
				visit(typeinfo.Indirect(t.Field(i).Type), depth+1)
			}
		}
	}
	s.Walk(func(part *typeinfo.Shape) {
		if hooked == nil && !part.Wraps() {
			visit(part.Type, 0)
		}
	})
	return hooked
}

// reflectWithHooks returns the schema of s after WithTypeSchema and the hooks of s.
func (r *reflector) reflectWithHooks(s *typeinfo.Shape, in scope) (*jsonschema.Schema, error) {
	if _, isGiven := r.given[s.Type]; isGiven {
		return r.copyGiven(s)
	}
	receiver := newReceiver(s.Type)
	r.needsRecheck = r.needsRecheck || hasSchemaHook(s.Type)
	if hook, ok := receiver.(aliasHook); ok {
		getAlias := func(hook aliasHook) reflect.Type { return reflect.TypeOf(hook.JSONSchemaAlias()) }
		alias := getAlias(hook)
		if alias == nil {
			return nil, errors.New("JSONSchemaAlias returned nil; return a value of the type to describe")
		}
		if !isPromoted(s, getAlias, alias) {
			r.described[s], in.isAlias = s.Set.Of(alias).Target(), true
			return r.reflectType(s.Set.Of(alias), in)
		}
	}
	if hook, ok := receiver.(schemaHook); ok {
		return r.callSchemaHook(hook, s, in)
	}
	schema, err := r.reflectKind(s, in)
	hook, isExtended := receiver.(extendHook)
	if err != nil || !isExtended {
		return schema, err
	}
	extend := func(hook extendHook) *jsonschema.Schema {
		extended := cloneSchema(schema)
		hook.JSONSchemaExtend(extended)
		return extended
	}
	extended := extend(hook)
	if isPromoted(s, extend, extended) {
		return schema, nil
	}
	return copyHookResult(extended)
}

// isPromoted reports whether a hook of s belongs to an embedded type, and so describes only that type.
// Package reflect does not say, so a hook counts as promoted if the embedded type's hook gives the same result.
func isPromoted[Hook, Result any](s *typeinfo.Shape, call func(Hook) Result, result Result) bool {
	for _, receiver := range embeddedReceivers(s) {
		if hook, ok := receiver.(Hook); ok && reflect.DeepEqual(call(hook), result) {
			return true
		}
	}
	return false
}

// callSchemaHook returns a copy of the result of a JSONSchema method, and moves its $defs to the root.
func (r *reflector) callSchemaHook(hook schemaHook, s *typeinfo.Shape, in scope) (*jsonschema.Schema, error) {
	result := hook.JSONSchema()
	if result == nil {
		return nil, errors.New("JSONSchema returned nil; return a schema, or remove the method")
	}
	if isPromoted(s, schemaHook.JSONSchema, result) {
		return r.reflectKind(s, in)
	}
	r.described[s] = s
	schema, err := copyHookResult(result)
	if err != nil {
		return nil, err
	}
	for name, definition := range schema.Definitions {
		if other := r.defs[name]; r.defNames[name] || other != nil && !reflect.DeepEqual(other, definition) {
			return nil, newError("two different schemas are named ", diagnostic.Quote(name), " under $defs; rename one")
		}
		r.defs[name] = definition
	}
	schema.Version, schema.ID, schema.Definitions = "", "", nil
	return schema, nil
}

// copyHookResult copies a schema from a hook, which may share subschemas between calls.
// It fails if the schema has a cycle, or a value that cannot be encoded as JSON.
func copyHookResult(s *jsonschema.Schema) (*jsonschema.Schema, error) {
	if _, err := toTree(s); err != nil {
		return nil, err
	}
	return cloneSchema(s), nil
}

// callFieldHooks returns the type whose schema describes the field f of owner, and the description that a hook gives.
func (r *reflector) callFieldHooks(owner *typeinfo.Shape, f *typeinfo.Field) (described *typeinfo.Shape, description string) {
	receiver := newReceiver(owner.Type)
	described = f.Shape
	if hook, ok := receiver.(propertyHook); ok {
		if alias := hook.JSONSchemaProperty(f.Name); alias != nil {
			r.needsRecheck = true
			described = f.Shape.Set.Of(reflect.TypeOf(alias))
		}
	}
	if hook, ok := receiver.(docHook); ok {
		description = hook.GetFieldDocString(f.Go.Name)
	}
	return described, description
}
