package typeinfo

import (
	"encoding"
	"encoding/json/jsontext"
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/feature"
)

// The interfaces of encoding/json and encoding/json/v2. Importing either would link its engine and fmt.
type (
	// Marshaler is json.Marshaler.
	Marshaler interface{ MarshalJSON() ([]byte, error) }
	// Unmarshaler is json.Unmarshaler.
	Unmarshaler interface{ UnmarshalJSON(data []byte) error }
	// MarshalerTo is json.MarshalerTo, the streaming form of Marshaler.
	MarshalerTo interface {
		MarshalJSONTo(encoder *jsontext.Encoder) error
	}
	// UnmarshalerFrom is json.UnmarshalerFrom, the streaming form of Unmarshaler.
	UnmarshalerFrom interface {
		UnmarshalJSONFrom(decoder *jsontext.Decoder) error
	}
)

// HasStreamingMethod reports whether t or *t has MarshalJSONTo, or UnmarshalJSONFrom for an input.
func HasStreamingMethod(t reflect.Type, dir Direction) bool {
	if !feature.Streaming {
		return false
	}
	if dir == Input {
		return Implements[UnmarshalerFrom](t)
	}
	return Implements[MarshalerTo](t)
}

// hasBytesMethod reports whether t or *t has MarshalJSON, or UnmarshalJSON for an input.
func hasBytesMethod(t reflect.Type, dir Direction) bool {
	if dir == Input {
		return Implements[Unmarshaler](t)
	}
	return Implements[Marshaler](t)
}

// HasJSONMethod reports whether t or *t converts itself from or to JSON.
func HasJSONMethod(t reflect.Type, dir Direction) bool {
	return HasStreamingMethod(t, dir) || hasBytesMethod(t, dir)
}

// HasTextMethod reports whether t or *t converts itself from or to text.
func HasTextMethod(t reflect.Type, dir Direction) bool {
	if dir == Input {
		return Implements[encoding.TextUnmarshaler](t)
	}
	return Implements[encoding.TextAppender](t) || Implements[encoding.TextMarshaler](t)
}

func hasMethod(t reflect.Type, dir Direction) bool {
	return HasJSONMethod(t, dir) || HasTextMethod(t, dir)
}

// Implements reports whether t or *t has the methods of the interface I.
func Implements[I any](t reflect.Type) bool { return implements(t, reflect.TypeFor[I]()) }

func implements(t, methods reflect.Type) bool {
	return canHaveMethods(t) && reflect.PointerTo(t).Implements(methods)
}

// canHaveMethods is true of declared types and of structs, which may embed one. It saves PointerTo, which is slow.
func canHaveMethods(t reflect.Type) bool { return t.PkgPath() != "" || t.Kind() == reflect.Struct }
