package codec

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// An encoder writes one value. Its methods append to b.
//
// They take a shape and the address p of a value of that shape, because in
// WebAssembly the calls of package reflect cost more than the encoding itself.
type encoder struct {
	standard   bool // as encoding/json
	keepZeros  bool // see MarshalWithZeros
	isResult   bool // a handler's, in which a file is a descriptor
	methods    *methodCallers
	extensions *extensions

	files        []attachment.File  // those of a result
	recentShapes [4]*typeinfo.Shape // of the latest values in interfaces
	mapBuffers   []*mapBuffer
	object       map[string]any // gives an interface's map an address, until appendMap has copied it
}

// Append appends a handler's output v, which is addressable and has s's type, as JSON. It never changes v.
// files, if not nil, receives each webmcp.File in v.
func Append(b []byte, s *typeinfo.Shape, v reflect.Value, files *attachment.Set) ([]byte, error) {
	e := encoder{isResult: true, methods: getHandlerMethodCallers(), extensions: getHandlerExtensions()}
	b, problem := e.appendValue(b, s, unsafe.Pointer(v.UnsafeAddr()), 0)
	if feature.Files && files != nil {
		files.SetOutputs(e.files)
	}
	return b, problem.err()
}

// addressOf returns the address of v, or of a copy if v has none.
func addressOf(v reflect.Value) unsafe.Pointer {
	if v.CanAddr() {
		return unsafe.Pointer(v.UnsafeAddr())
	}
	copied := reflect.New(v.Type())
	copied.Elem().Set(v)
	return copied.UnsafePointer()
}

func valueAt(s *typeinfo.Shape, p unsafe.Pointer) reflect.Value {
	return reflect.NewAt(s.Type, p).Elem()
}

// isNil reports whether the pointer, map, slice or interface at p is nil. For each, that is so if its first word is.
func isNil(p unsafe.Pointer) bool { return *(*unsafe.Pointer)(p) == nil }

// A sliceHeader is the layout of every slice.
type sliceHeader struct {
	first     unsafe.Pointer
	length, _ int
}

// maxDepth stops a cycle well before the browser's stack overflows.
const maxDepth = jsontree.DocumentDepth - 1

func (e *encoder) appendValue(b []byte, s *typeinfo.Shape, p unsafe.Pointer, depth int) ([]byte, *encodeError) {
	switch {
	case depth >= maxDepth:
		return nil, newEncodeError("is nested too deeply; does it point to itself?")
	case s.Rejection != "":
		return nil, newEncodeError(s.Rejection)
	case s.Quoted:
		return e.extensions.appendValue(e, b, s, p, depth)
	case e.standard && (s.Kind == typeinfo.Slice || s.Kind == typeinfo.Map || s.Kind == typeinfo.Bytes) && isNil(p):
		return append(b, "null"...), nil
	}
	switch s.Kind {
	case typeinfo.String:
		return jsontree.AppendString(b, *(*string)(p)), nil
	case typeinfo.Bool:
		if *(*bool)(p) {
			return append(b, "true"...), nil
		}
		return append(b, "false"...), nil
	case typeinfo.Int, typeinfo.Uint:
		if s.Size == 8 && *(*uint64)(p) <= jsontree.MaxSafeInteger {
			return jsontree.AppendUint(b, *(*uint64)(p)), nil
		}
		return e.appendInteger(b, s, p)
	case typeinfo.Float:
		if s.Size == 8 {
			return appendFloat(b, *(*float64)(p), 64)
		}
		return appendFloat(b, float64(*(*float32)(p)), 32)
	case typeinfo.Struct:
		return e.appendStruct(b, s, p, depth+1)
	case typeinfo.Slice:
		return e.appendElements(b, s.Elem, (*sliceHeader)(p).first, (*sliceHeader)(p).length, depth+1)
	case typeinfo.Pointer, typeinfo.Converted:
		inner, problem := e.unwrap(s, p)
		if inner == nil {
			return append(b, "null"...), problem
		}
		return e.appendValue(b, s.Elem, inner, depth+1)
	}
	return e.extensions.appendValue(e, b, s, p, depth)
}

func (e *encoder) appendExtended(b []byte, s *typeinfo.Shape, p unsafe.Pointer, depth int) ([]byte, *encodeError) {
	switch {
	case s.Quoted:
		return e.appendQuoted(b, s, p)
	case s.Kind == typeinfo.Time:
		return e.appendTime(b, (*time.Time)(p))
	case s.Kind == typeinfo.Map:
		return e.appendMap(b, s, p, depth+1)
	case s.Kind == typeinfo.Any && s.Type == anyType:
		return e.appendAny(b, s.Set, *(*any)(p), depth+1)
	case s.Kind == typeinfo.Any:
		return e.appendAny(b, s.Set, valueAt(s, p).Interface(), depth+1)
	case s.Kind == typeinfo.Array:
		return e.appendElements(b, s.Elem, p, s.Type.Len(), depth+1)
	}
	return e.appendLeaf(b, s, p, depth)
}

var anyType = reflect.TypeFor[any]()

// unwrap follows a pointer or applies a codec. It returns the address of an s.Elem, or nil for a missing value.
func (e *encoder) unwrap(s *typeinfo.Shape, p unsafe.Pointer) (unsafe.Pointer, *encodeError) {
	if s.Kind == typeinfo.Pointer {
		return *(*unsafe.Pointer)(p), nil
	}
	return e.extensions.applyCodec(s, p)
}

func applyCodec(s *typeinfo.Shape, p unsafe.Pointer) (unsafe.Pointer, *encodeError) {
	switch {
	case (s.Type.Kind() == reflect.Pointer || s.Type.Kind() == reflect.Interface) && isNil(p):
		return nil, nil
	case s.Codec.Encode == nil:
		return nil, newEncodeError("has a codec with no encode function")
	}
	wire, err := s.Codec.Encode(valueAt(s, p))
	if err != nil {
		return nil, wrapEncodeError(err)
	}
	return addressOf(wire), nil
}

func (e *encoder) appendElements(b []byte, elem *typeinfo.Shape, first unsafe.Pointer, length, depth int) (_ []byte, problem *encodeError) {
	b = append(b, '[')
	for i := range length {
		b, problem = e.appendValue(b, elem, unsafe.Add(first, uintptr(i)*elem.Size), depth)
		if problem != nil {
			return nil, problem.within(diagnostic.Element(i))
		}
		b = append(b, ',')
	}
	return jsontree.Close(b, ']'), nil
}

// appendAny writes the dynamic value of an interface.
func (e *encoder) appendAny(b []byte, set *typeinfo.Set, value any, depth int) ([]byte, *encodeError) {
	if value == nil {
		return append(b, "null"...), nil
	}
	if set.Codecs == nil { // the commonest values need no shape and no copy
		switch value := value.(type) {
		case string:
			return jsontree.AppendString(b, value), nil
		case float64:
			return appendFloat(b, value, 64)
		case int:
			return e.appendInt(b, int64(value))
		}
	}
	s := e.findShape(set, reflect.TypeOf(value))
	if object, isObject := value.(map[string]any); isObject {
		e.object = object
		return e.appendValue(b, s, unsafe.Pointer(&e.object), depth)
	}
	if _, isError := value.(error); isError && !e.standard && !convertsItself(s) {
		return nil, newEncodeError(typeinfo.ErrorRejection)
	}
	return e.appendValue(b, s, addressOf(reflect.ValueOf(value)), depth)
}

func convertsItself(s *typeinfo.Shape) bool {
	for s.Kind == typeinfo.Pointer {
		s = s.Elem
	}
	return s.Kind == typeinfo.Custom || s.Kind == typeinfo.Text || s.Kind == typeinfo.Converted
}

func (e *encoder) findShape(set *typeinfo.Set, t reflect.Type) *typeinfo.Shape {
	for _, s := range e.recentShapes {
		if s != nil && s.Type == t {
			return s
		}
	}
	copy(e.recentShapes[1:], e.recentShapes[:])
	e.recentShapes[0] = set.Of(t)
	return e.recentShapes[0]
}
