package codec

import (
	"encoding"
	"reflect"
	"slices"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// This file holds the parts of the codec that are called through a table. The linker
// drops them unless a handler's types need them, or the program converts values of
// types that the build has not seen, as package fetch does.

// extensions handle every shape for which [NeedsExtensions] is true. They link most of package reflect.
type extensions struct {
	appendValue    func(e *encoder, b []byte, s *typeinfo.Shape, p unsafe.Pointer, depth int) ([]byte, *encodeError)
	appendCatchAll func(e *encoder, b []byte, s *typeinfo.Shape, owner unsafe.Pointer, depth int) ([]byte, *encodeError)
	applyCodec     func(s *typeinfo.Shape, p unsafe.Pointer) (unsafe.Pointer, *encodeError)
	findField      func(s *typeinfo.Shape, owner unsafe.Pointer, f *typeinfo.Field) unsafe.Pointer
	isOmitted      func(e *encoder, f *typeinfo.Field, p unsafe.Pointer) bool
	decodeValue    func(d *decoder, s *typeinfo.Shape, v jsontree.Node, dst reflect.Value)
	decodeCatchAll func(d *decoder, s *typeinfo.Shape, m jsontree.Member, owner reflect.Value)
}

var allExtensions = &extensions{
	appendValue:    (*encoder).appendExtended,
	appendCatchAll: (*encoder).appendCatchAll,
	applyCodec:     applyCodec,
	findField:      findField,
	isOmitted:      (*encoder).isOmittedByReflection,
	decodeValue:    (*decoder).decodeExtended,
	decodeCatchAll: (*decoder).decodeCatchAll,
}

// getHandlerExtensions is nil if no handler's type needs them.
func getHandlerExtensions() *extensions {
	if feature.Extended {
		return allExtensions
	}
	return nil
}

// NeedsExtensions reports whether s itself, apart from the shapes in it, requires feature.Extended.
func NeedsExtensions(s *typeinfo.Shape) bool {
	needsReflection := func(f typeinfo.Field) bool { return f.Indirect || f.OmitZero }
	return !isBasic(s) || s.CatchAll != nil || slices.ContainsFunc(s.Fields, needsReflection)
}

func isBasic(s *typeinfo.Shape) bool {
	switch s.Kind {
	case typeinfo.Bool, typeinfo.Int, typeinfo.Uint, typeinfo.Float, typeinfo.String, typeinfo.Slice, typeinfo.Struct, typeinfo.Pointer:
		return !s.Quoted
	}
	return false
}

// methodCallers call the methods by which a type converts itself. Such a call links
// that method of every type in the program, time.Time's among them.
type methodCallers struct {
	marshalJSON                  func(receiver any) ([]byte, error)
	appendText                   func(receiver any, b []byte) ([]byte, error)
	unmarshalJSON, unmarshalText func(receiver any, data []byte) error
}

var allMethodCallers = &methodCallers{
	marshalJSON: func(receiver any) ([]byte, error) { return receiver.(typeinfo.Marshaler).MarshalJSON() },
	appendText: func(receiver any, b []byte) ([]byte, error) {
		if appender, ok := receiver.(encoding.TextAppender); ok {
			return appender.AppendText(b)
		}
		text, err := receiver.(encoding.TextMarshaler).MarshalText()
		return append(b, text...), err
	},
	unmarshalJSON: func(receiver any, data []byte) error { return receiver.(typeinfo.Unmarshaler).UnmarshalJSON(data) },
	unmarshalText: func(receiver any, data []byte) error { return receiver.(encoding.TextUnmarshaler).UnmarshalText(data) },
}

// getHandlerMethodCallers are for the types of handlers, which the build has seen. It is nil if none has such a method.
func getHandlerMethodCallers() *methodCallers {
	if feature.Methods {
		return allMethodCallers
	}
	return nil
}
