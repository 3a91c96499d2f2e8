package typeinfo

import "reflect"

// Is tells a type of the standard library by name. To mention it would link its methods.
func Is(t reflect.Type, pkgPath, name string) bool { return t.Name() == name && t.PkgPath() == pkgPath }

func kindOf(t reflect.Type, dir Direction) Kind {
	switch {
	case Is(t, "time", "Time"):
		return Time
	case Is(t, "encoding/json", "Number"):
		return Number
	case HasStreamingMethod(t, dir):
		return Custom
	}
	return unstreamedKind(t, dir)
}

// unstreamedKind is the kind of t apart from its MarshalJSONTo or UnmarshalJSONFrom.
func unstreamedKind(t reflect.Type, dir Direction) Kind {
	switch {
	case hasBytesMethod(t, dir):
		return Custom
	case HasTextMethod(t, dir):
		return Text
	}
	return structuralKind(t, dir)
}

// ordinaryKind is how a type with no MarshalJSON is encoded.
func ordinaryKind(t reflect.Type) Kind {
	if HasTextMethod(t, Output) {
		return Text
	}
	return structuralKind(t, Input)
}

func structuralKind(t reflect.Type, dir Direction) Kind {
	switch t.Kind() {
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 && kindOf(t.Elem(), dir) == Uint {
			return Bytes
		}
		return Slice
	case reflect.Array:
		return Array
	case reflect.Map:
		return Map
	case reflect.Struct:
		return Struct
	case reflect.Interface:
		return Any
	case reflect.Pointer:
		if pointsToItself(t) {
			return Unsupported
		}
		return Pointer
	}
	return scalarKind(t.Kind())
}

// pointsToItself is true of "type P *P".
func pointsToItself(t reflect.Type) bool {
	const maxPointerDepth = 8
	for range maxPointerDepth {
		t = t.Elem()
		if t.Kind() != reflect.Pointer {
			return false
		}
	}
	return true
}

func scalarKind(k reflect.Kind) Kind {
	switch {
	case k == reflect.Bool:
		return Bool
	case k == reflect.String:
		return String
	case reflect.Int <= k && k <= reflect.Int64:
		return Int
	case reflect.Uint <= k && k <= reflect.Uint64:
		return Uint
	case k == reflect.Float32 || k == reflect.Float64:
		return Float
	}
	return Unsupported
}

// standardForm returns the Form of the standard library's types with JSON methods, or nil.
func standardForm(t reflect.Type) *Form {
	switch {
	case t == rawType:
		return &Form{Schema: `{}`}
	case Is(t, "math/big", "Int"):
		return &Form{Schema: `{"type":"integer"}`}
	}
	return nil
}

// Indirect returns the type behind any pointers.
func Indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer && !pointsToItself(t) {
		t = t.Elem()
	}
	return t
}

// standardKind adds the types that encoding/json supports and no schema describes.
func standardKind(s *Shape) Kind {
	switch {
	case s.Kind == Unsupported && s.Type.Kind() == reflect.Uintptr:
		return Uint
	case s.Kind == Slice && s.Set.Dir == Input && s.Type.Elem().Kind() == reflect.Uint8:
		return Bytes // whatever methods the elements have
	}
	return s.Kind
}
