package codec

import (
	"encoding/base64"
	"math"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// appendLeaf writes the kinds that have no parts and are not plain scalars.
func (e *encoder) appendLeaf(b []byte, s *typeinfo.Shape, p unsafe.Pointer, depth int) ([]byte, *encodeError) {
	switch {
	case s.Kind == typeinfo.Bytes:
		b = base64.StdEncoding.AppendEncode(append(b, '"'), *(*[]byte)(p))
		return append(b, '"'), nil
	case s.Kind == typeinfo.Number:
		return e.appendNumber(b, *(*string)(p))
	case feature.Files && s.Kind == typeinfo.File:
		return e.appendFile(b, (*attachment.File)(p)), nil
	}
	receiver := reflect.NewAt(s.Type, p).Interface()
	switch {
	case feature.Streaming && s.Unstreamed != nil:
		return e.appendStreamed(b, s, p, depth)
	case s.Kind == typeinfo.Text:
		text, err := e.methods.appendText(receiver, nil)
		return jsontree.AppendString(b, string(text)), wrapEncodeError(err)
	}
	data, err := e.methods.marshalJSON(receiver)
	if err != nil {
		return nil, wrapEncodeError(err)
	}
	return e.appendRaw(b, string(data))
}

// appendQuoted writes a scalar inside a string, which can hold any integer.
func (e *encoder) appendQuoted(b []byte, s *typeinfo.Shape, p unsafe.Pointer) ([]byte, *encodeError) {
	exact := encoder{standard: true, extensions: e.extensions}
	text, problem := exact.appendValue(nil, &typeinfo.Shape{Type: s.Type, Size: s.Size, Kind: s.Kind}, p, 0)
	return jsontree.AppendString(b, string(text)), problem
}

// loadBits returns the integer, boolean or pointer at p, extended with zeros.
func loadBits(s *typeinfo.Shape, p unsafe.Pointer) uint64 {
	switch s.Size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

func (e *encoder) appendInteger(b []byte, s *typeinfo.Shape, p unsafe.Pointer) ([]byte, *encodeError) {
	bits := loadBits(s, p)
	if s.Kind == typeinfo.Uint {
		return e.appendUint(b, bits)
	}
	unusedBits := 64 - 8*s.Size
	return e.appendInt(b, int64(bits<<unusedBits)>>unusedBits) // which extends the sign
}

func (e *encoder) appendInt(b []byte, n int64) ([]byte, *encodeError) {
	if n < 0 {
		return e.appendUint(append(b, '-'), -uint64(n))
	}
	return e.appendUint(b, uint64(n))
}

func (e *encoder) appendUint(b []byte, n uint64) ([]byte, *encodeError) {
	if n > jsontree.MaxSafeInteger && !e.standard {
		return nil, newEncodeError(diagnostic.UnsafeInteger)
	}
	return jsontree.AppendUint(b, n), nil
}

func appendFloat(b []byte, f float64, bits int) ([]byte, *encodeError) {
	if isFinite := -math.MaxFloat64 <= f && f <= math.MaxFloat64; !isFinite {
		return nil, newEncodeError("is " + strconv.FormatFloat(f, 'g', -1, 64) + ", which JSON cannot hold")
	}
	return jsontree.AppendFloat(b, f, bits), nil
}

// appendNumber writes a json.Number.
func (e *encoder) appendNumber(b []byte, text string) ([]byte, *encodeError) {
	switch {
	case text == "":
		return append(b, '0'), nil
	case text[0] != '-' && (text[0] < '0' || text[0] > '9'):
		return nil, newEncodeError(diagnostic.Quote(text) + " is not a number")
	}
	return e.appendRaw(b, text)
}
