package codec

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

func (e *encoder) appendStruct(b []byte, s *typeinfo.Shape, owner unsafe.Pointer, depth int) (_ []byte, problem *encodeError) {
	b = append(b, '{')
	for i := range s.Fields {
		f := &s.Fields[i]
		shape, p := f.Shape, unsafe.Pointer(nil)
		if f.Indirect {
			p = e.extensions.findField(s, owner, f)
		} else {
			p = unsafe.Add(owner, f.Go.Offset)
		}
		if p == nil || (f.OmitEmpty || f.OmitZero) && e.isOmitted(f, p) {
			continue
		}
		// A missing value is left out, where encoding/json writes null.
		for p != nil && !e.standard && (shape.Kind == typeinfo.Pointer || shape.Kind == typeinfo.Converted) {
			p, problem = e.unwrap(shape, p)
			shape = shape.Elem
		}
		start := len(b)
		if p != nil {
			b, problem = e.appendValue(append(b, f.Label...), shape, p, depth)
			b = append(b, ',')
		}
		if problem != nil {
			return nil, problem.within(diagnostic.Member(f.Name))
		}
		if shape.Form != nil && shape.Form.NullIsMissing() && string(b[start:]) == f.Label+"null," {
			b = b[:start]
		}
	}
	if s.CatchAll != nil {
		if b, problem = e.extensions.appendCatchAll(e, b, s, owner, depth); problem != nil {
			return nil, problem
		}
	}
	return jsontree.Close(b, '}'), nil
}

// findField returns the address of a field of the struct at owner, or nil if an embedded pointer on the way is nil.
func findField(s *typeinfo.Shape, owner unsafe.Pointer, f *typeinfo.Field) unsafe.Pointer {
	field, err := valueAt(s, owner).FieldByIndexErr(f.Go.Index)
	if err != nil {
		return nil
	}
	return addressOf(field)
}

// isOmitted applies omitempty and omitzero to the field at p.
func (e *encoder) isOmitted(f *typeinfo.Field, p unsafe.Pointer) bool {
	s := f.Shape
	switch {
	case e.keepZeros || f.OmitZero || !isBasic(s):
		return e.extensions.isOmitted(e, f, p)
	case s.Kind == typeinfo.String:
		return *(*string)(p) == ""
	case s.Kind == typeinfo.Slice:
		return (*sliceHeader)(p).length == 0
	case s.Kind == typeinfo.Float:
		return s.Size == 8 && *(*float64)(p) == 0 || s.Size == 4 && *(*float32)(p) == 0
	}
	return s.Kind != typeinfo.Struct && loadBits(s, p) == 0
}

func (e *encoder) isOmittedByReflection(f *typeinfo.Field, p unsafe.Pointer) bool {
	if f.Shape.Kind == typeinfo.Time && !e.keepZeros { // the commonest case
		return f.OmitZero && (*time.Time)(p).IsZero()
	}
	v := valueAt(f.Shape, p)
	if kind := v.Kind(); e.keepZeros {
		isNilable := kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice || kind == reflect.Map
		return isNilable && isNil(p)
	}
	return f.OmitEmpty && isEmpty(v) || f.OmitZero && isZero(v)
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return v.Len() == 0
	case reflect.Struct, reflect.Chan, reflect.Func:
		return false
	}
	return v.IsZero()
}

type zeroReporter interface{ IsZero() bool }

// isZero calls the IsZero method of v's declared type, if it has one, but never on a nil pointer.
func isZero(v reflect.Value) bool {
	if reporter, ok := v.Addr().Interface().(zeroReporter); ok {
		return reporter.IsZero()
	}
	if v.IsZero() || !v.Type().Implements(reflect.TypeFor[zeroReporter]()) {
		return v.IsZero()
	}
	holdsNil := v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil()
	return holdsNil || v.Interface().(zeroReporter).IsZero()
}
