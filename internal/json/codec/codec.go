// Package codec converts between Go values and JSON by their [typeinfo.Shape].
//
// It differs from encoding/json only where a schema needs it to. Decoding
// matches names exactly and gives each rejection its path. Encoding writes [] and
// {} for nil, leaves out nil pointer fields, and rejects integers that
// JavaScript would round. Fields hidden from the schema are neither read nor
// written. With the shapes of a Standard set, it does as encoding/json does.
package codec

import (
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/json/convert"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// The shapes for values that belong to no handler: a caller's, and those in a schema.
var (
	Inputs  = &typeinfo.Set{Dir: typeinfo.Input, Special: convert.Special}
	Outputs = &typeinfo.Set{Dir: typeinfo.Output, Special: convert.Special}
)

// SetWith is like [Inputs] or [Outputs], with a handler's codecs.
func SetWith(dir typeinfo.Direction, codecs map[reflect.Type]*typeinfo.Codec) *typeinfo.Set {
	return &typeinfo.Set{Dir: dir, Special: convert.Special, Codecs: codecs}
}

// Marshal is [Append] for any value, whose type is known only now.
func Marshal(set *typeinfo.Set, v any) ([]byte, error) { return marshal(encoder{}, set, v) }

// MarshalWithZeros is [Marshal], but writes the fields that omitempty and omitzero leave out, unless they are nil.
func MarshalWithZeros(set *typeinfo.Set, v any) ([]byte, error) {
	return marshal(encoder{keepZeros: true}, set, v)
}

// Tree is [Marshal] to a tree.
func Tree(v any) (jsontree.Value, error) {
	data, err := Marshal(Outputs, v)
	if err != nil {
		return jsontree.Value{}, err
	}
	return jsontree.Parse(data, jsontree.DocumentDepth)
}

func marshal(e encoder, set *typeinfo.Set, v any) ([]byte, error) {
	e.standard = set.Standard
	e.methods, e.extensions = allMethodCallers, allExtensions
	b, problem := e.appendAny(nil, set, v, 0)
	return b, problem.err()
}

var (
	standardInputs  = &typeinfo.Set{Dir: typeinfo.Input, Standard: true}
	standardOutputs = &typeinfo.Set{Dir: typeinfo.Output, Standard: true}
)

// MarshalStandard stands in for json.Marshal, whose engine would add 50 kB to the download.
func MarshalStandard(v any) ([]byte, error) { return marshal(encoder{}, standardOutputs, v) }

// UnmarshalStandard stands in for json.Unmarshal. dst points to a zero value.
func UnmarshalStandard(data []byte, dst any) error {
	v, err := jsontree.Read(string(data), jsontree.DocumentDepth)
	if err != nil {
		return err
	}
	target := reflect.ValueOf(dst).Elem()
	return DecodeLoosely(standardInputs.Of(target.Type()), v, target)
}
