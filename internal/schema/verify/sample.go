package verify

import (
	"reflect"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// tryMarshal encodes *pointer with its own methods, which may panic on a value that they do not expect.
func tryMarshal(pointer any) (written jsontree.Value, ok bool) {
	defer func() { _ = recover() }()
	data, err := codec.MarshalStandard(pointer)
	if err == nil {
		written, err = jsontree.Parse(data, jsontree.DocumentDepth)
	}
	return written, err == nil
}

// tryUnmarshal is [tryMarshal] for decoding data.
func tryUnmarshal(pointer any, data []byte) (ok bool) {
	defer func() { _ = recover() }()
	return codec.UnmarshalStandard(data, pointer) == nil
}

// probe returns the schema of the JSON that t decodes and encodes back
// unchanged, if that is any JSON at all, or only scalars. Otherwise it returns nil.
func probe(t reflect.Type) *jsontree.Value {
	zero, ok := tryMarshal(reflect.New(t).Interface())
	text := findRoundTrip(t, `"word"`, `"12"`, `"1h30m0s"`, `"2027-01-02"`, `"2027-01-02T15:04:05Z"`)
	number := findRoundTrip(t, `1.5`, `12`)
	keepsObject, keepsList := roundTrips(t, `{"key":["a"]}`), roundTrips(t, `["a",{"key":1}]`)
	switch {
	case ok && keepsObject && keepsList && text != "" && number != "":
		return new(jsontree.Obj())
	case keepsObject || keepsList:
		return nil
	case zero.Kind == jsontree.String && text != "", zero.Kind == jsontree.Number && number != "":
		return scalarSchema(text, number)
	}
	return nil
}

// scalarSchema describes the string and the number that survived a round trip. One of them may be "".
func scalarSchema(text, number string) *jsontree.Value {
	numberType := jsontree.Str("integer")
	if strings.Contains(number, ".") {
		numberType = jsontree.Str("number")
	}
	types := jsontree.List(jsontree.Str("string"), numberType)
	switch {
	case text == "":
		types = numberType
	case number == "":
		types = jsontree.Str("string")
	}
	schema := jsontree.Obj(types.As("type"))
	if text != "" && text != `"word"` {
		schema.Set("examples", jsontree.List(jsontree.Str(strings.Trim(text, `"`))))
	}
	return &schema
}

func findRoundTrip(t reflect.Type, samples ...string) string {
	for _, sample := range samples {
		if roundTrips(t, sample) {
			return sample
		}
	}
	return ""
}

// roundTrips reports whether a type reads some JSON, and then writes the same.
func roundTrips(t reflect.Type, sample string) bool {
	value := reflect.New(t).Interface()
	if !tryUnmarshal(value, []byte(sample)) {
		return false
	}
	written, ok := tryMarshal(value)
	return ok && string(written.JSON()) == sample
}
