package generate

import (
	"go/types"
	"reflect"
	"strings"
)

// A reach finds the types that tools take and give.
type reach struct {
	arguments map[*types.TypeParam][]types.Type // all that each type parameter stands for
	seen      map[types.Type]bool

	named     map[*types.TypeName]bool
	anonymous []*types.Struct // that are in no named type
}

func newReach(p *program) *reach {
	r := &reach{
		arguments: map[*types.TypeParam][]types.Type{},
		seen:      map[types.Type]bool{},
		named:     map[*types.TypeName]bool{},
	}
	for name, instance := range p.info.Instances {
		parameters := typeParameters(p.info.Uses[name])
		for i := range min(parameters.Len(), instance.TypeArgs.Len()) {
			r.bind(parameters.At(i), instance.TypeArgs.At(i))
		}
	}
	for _, object := range p.info.Defs {
		if method, ok := object.(*types.Func); ok {
			r.bindReceiver(method.Signature())
		}
	}
	return r
}

func typeParameters(object types.Object) *types.TypeParamList {
	if object == nil {
		return nil
	}
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		return generic.TypeParams()
	}
	return nil
}

func (r *reach) bind(parameter *types.TypeParam, argument types.Type) {
	r.arguments[parameter] = append(r.arguments[parameter], argument)
}

// bindReceiver makes a method's type parameters stand for those of its type.
func (r *reach) bindReceiver(method *types.Signature) {
	own := method.RecvTypeParams()
	if own.Len() == 0 {
		return
	}
	receiver := method.Recv().Type()
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = pointer.Elem()
	}
	if named, ok := receiver.(*types.Named); ok {
		for i := range min(own.Len(), named.TypeParams().Len()) {
			r.bind(own.At(i), named.TypeParams().At(i))
		}
	}
}

// followTools starts from the library's own type parameters, and so sees through generic wrappers.
func (r *reach) followTools(library *types.Package) {
	if library == nil {
		return
	}
	for _, function := range []string{"Func", "WithCodec"} {
		for parameter := range typeParameters(library.Scope().Lookup(function)).TypeParams() {
			r.follow(parameter, false)
		}
	}
}

// followExported starts from all that other modules can use of a package.
func (r *reach) followExported(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		if t, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && t.Exported() {
			r.follow(t.Type(), true)
		}
	}
}

// follow visits t. inNamed says that t is part of a named type's declaration.
func (r *reach) follow(t types.Type, inNamed bool) {
	if r.seen[t] {
		return
	}
	r.seen[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		for _, argument := range r.arguments[t] {
			r.follow(argument, false)
		}
	case *types.Named:
		r.followNamed(t)
	case *types.Struct:
		if !inNamed {
			r.anonymous = append(r.anonymous, t)
		}
		for i := range t.NumFields() {
			if isInJSON(t, i) {
				r.follow(t.Field(i).Type(), true)
			}
		}
	case *types.Map:
		r.follow(t.Key(), inNamed)
		r.follow(t.Elem(), inNamed)
	case container:
		r.follow(t.Elem(), inNamed)
	}
}

func (r *reach) followNamed(t *types.Named) {
	for argument := range t.TypeArgs().Types() {
		r.follow(argument, false)
	}
	if r.named[t.Obj()] {
		return
	}
	r.named[t.Obj()] = true
	r.follow(t.Underlying(), true)
}

// A container is a pointer, a slice, an array or a map.
type container interface{ Elem() types.Type }

// isInJSON reports whether a struct's field, or those that it embeds, can be in a schema.
func isInJSON(s *types.Struct, i int) bool {
	tag := reflect.StructTag(s.Tag(i))
	firstKeyword, _, _ := strings.Cut(tag.Get("jsonschema"), ",")
	if tag.Get("json") == "-" || firstKeyword == "-" || tag.Get("hidden") == "true" {
		return false
	}
	return s.Field(i).Exported() || s.Field(i).Embedded()
}

// touches reports whether any type of a package has been reached.
func (r *reach) touches(pkg *types.Package) bool {
	for t := range r.named {
		if t.Pkg() == pkg {
			return true
		}
	}
	return false
}
