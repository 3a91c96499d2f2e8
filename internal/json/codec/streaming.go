package codec

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"reflect"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// This file calls MarshalJSONTo and UnmarshalJSONFrom. It links jsontext's
// Encoder and Decoder, so every call into it is behind feature.Streaming.

var errNotOneValue = errors.New("its MarshalJSONTo or UnmarshalJSONFrom must write or read exactly one JSON value")

func (e *encoder) appendStreamed(b []byte, s *typeinfo.Shape, p unsafe.Pointer, depth int) ([]byte, *encodeError) {
	var buffer bytes.Buffer
	encoder := jsontext.NewEncoder(&buffer, coderOptions(s.QuotesNumbers)...)
	err := reflect.NewAt(s.Type, p).Interface().(typeinfo.MarshalerTo).MarshalJSONTo(encoder)
	_, valueCount := encoder.StackIndex(0)
	isSupported, err := checkStream(err, encoder.StackDepth(), valueCount)
	switch {
	case err != nil:
		return nil, wrapEncodeError(err)
	case !isSupported:
		return e.appendValue(b, s.Unstreamed, p, depth)
	}
	return e.appendRaw(b, buffer.String())
}

func (d *decoder) decodeStreamed(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(v.JSON()), coderOptions(s.QuotesNumbers)...)
	err := dst.Addr().Interface().(typeinfo.UnmarshalerFrom).UnmarshalJSONFrom(decoder)
	_, valueCount := decoder.StackIndex(0)
	isSupported, err := checkStream(err, decoder.StackDepth(), valueCount)
	switch {
	case err != nil:
		d.errors.Add(describeError(err))
	case !isSupported:
		d.decodeValue(s.Unstreamed, v, dst)
	}
}

// checkStream interprets a method's error, given the depth and the top-level value count at which it left the coder.
func checkStream(err error, depth int, valueCount int64) (isSupported bool, _ error) {
	switch {
	case valueCount == 0 && errors.Is(err, errors.ErrUnsupported):
		return false, nil
	case err == nil && (depth != 0 || valueCount != 1):
		return true, errNotOneValue
	}
	return true, err
}
