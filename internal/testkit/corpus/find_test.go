//go:build corpus && !js

package corpus_test

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strings"
)

// A module is a source of structs.
type module struct {
	name, path string
	// roots lead to the structs, through fields and through the signatures of methods.
	roots []any
}

// structs returns the module's exported structs that are meant for JSON, by name.
func (m module) structs() []reflect.Type {
	f := finder{path: m.path, seen: map[reflect.Type]bool{}}
	for _, root := range m.roots {
		f.visit(reflect.TypeOf(root))
	}
	slices.SortFunc(f.found, func(a, b reflect.Type) int {
		return cmp.Or(cmp.Compare(a.PkgPath(), b.PkgPath()), cmp.Compare(a.Name(), b.Name()))
	})
	return f.found
}

type finder struct {
	path  string
	seen  map[reflect.Type]bool
	found []reflect.Type
}

func (f *finder) visit(t reflect.Type) {
	if f.seen[t] || t.PkgPath() != "" && !strings.HasPrefix(t.PkgPath(), f.path) {
		return
	}
	f.seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		f.visit(t.Elem())
	case reflect.Func:
		for parameter := range t.Ins() {
			f.visit(parameter)
		}
		for result := range t.Outs() {
			f.visit(result)
		}
	case reflect.Struct:
		f.visitStruct(t)
	}
}

func (f *finder) visitStruct(t reflect.Type) {
	if token.IsExported(t.Name()) && hasJSONTags(t) {
		f.found = append(f.found, t)
	}
	for field := range t.Fields() {
		if field.IsExported() {
			f.visit(field.Type)
		}
	}
	for method := range reflect.PointerTo(t).Methods() {
		f.visit(method.Type)
	}
}

func hasJSONTags(t reflect.Type) bool {
	return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Tag.Get("json") != "" })
}
