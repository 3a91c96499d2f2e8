package verify

import (
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// dropRemoved deletes the nulls that edits left in the schema. It returns a copy of root
// without the removed fields, so that the codec neither sends nor sets them.
func (f *verifier) dropRemoved(root *typeinfo.Shape) *typeinfo.Shape {
	if len(f.Edits) == 0 {
		return root
	}
	p := pruner{root: &f.Tree, copies: map[described]*typeinfo.Shape{}, pruned: map[*jsontree.Value]bool{}}
	pruned := p.prune(root, &f.Tree)
	schematree.Walk(&f.Tree, func(v *jsontree.Value) {
		isRejectedByValidation := f.dir == typeinfo.Input && v.Get("additionalProperties").False()
		for _, property := range v.Get("properties").Children() {
			if property.Kind == jsontree.Null && !p.pruned[v] && !isRejectedByValidation {
				f.fail("the property ", property.Key, " is not a field of a struct, so it cannot be left out; use another type with webmcp.WithCodec")
			}
		}
	})
	schematree.Walk(&f.Tree, func(v *jsontree.Value) { // a second pass, since deleting moves the keys of p.pruned
		if v.Get("enum").Is(jsontree.Null) {
			v.Delete("enum")
		}
		if properties := v.Get("properties"); properties != nil {
			properties.Items = slices.DeleteFunc(properties.Items, func(property jsontree.Value) bool { return property.Kind == jsontree.Null })
		}
	})
	return pruned
}

type pruner struct {
	root   *jsontree.Value
	copies map[described]*typeinfo.Shape
	pruned map[*jsontree.Value]bool // the schemas of the structs that were pruned
}

// described is a shape with its schema.
type described struct {
	s *typeinfo.Shape
	v *jsontree.Value
}

func (p *pruner) prune(s *typeinfo.Shape, v *jsontree.Value) *typeinfo.Shape {
	v = p.inside(v)
	key := described{s, v}
	switch {
	case v == nil || s.Elem == nil && s.Kind != typeinfo.Struct:
		return s
	case p.copies[key] != nil:
		return p.copies[key]
	}
	copied := new(*s)
	p.copies[key] = copied
	switch {
	case s.Kind == typeinfo.Struct:
		p.pruned[v] = true
		*copied = *s.WithFields(p.keptFields(s, v.Get("properties")))
		if s.CatchAll != nil {
			copied.Elem = p.prune(s.Elem, v.Get("additionalProperties"))
		}
	case s.Wraps():
		copied.Elem = p.prune(s.Elem, v)
	case s.Kind == typeinfo.Map:
		copied.Elem = p.prune(s.Elem, v.Get("additionalProperties"))
	default:
		copied.Elem = p.prune(s.Elem, v.Get("items"))
	}
	return copied
}

func (p *pruner) keptFields(s *typeinfo.Shape, properties *jsontree.Value) (kept []typeinfo.Field) {
	for _, field := range s.Fields {
		property := properties.Get(field.Name)
		if !property.Is(jsontree.Null) {
			field.Shape = p.prune(field.Shape, property)
			kept = append(kept, field)
		}
	}
	return kept
}

// inside looks through a reference, and through an alternative of null.
func (p *pruner) inside(v *jsontree.Value) *jsontree.Value {
	if options := v.Get("anyOf").Children(); len(options) == 2 && schematree.TypesOf(&options[1]) == schematree.Null {
		v = &options[0]
	}
	v = schematree.NonNull(v)
	if ref := v.Get("$ref").Content(); ref != "" {
		v, _ = schematree.Resolve(p.root, ref) // verifySchema has followed it
	}
	return v
}
