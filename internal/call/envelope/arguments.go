package envelope

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// Arguments encodes a caller's input, which must come to an object.
func Arguments(input any) ([]byte, error) { return ArgumentsFor(codec.Outputs, nil, input) }

// ArgumentsFor is [Arguments] for a tool with the given input schema. Where
// omitempty would leave out a zero, and the tool would then put its default in
// that place, the zero is sent. One that the schema rejects can only mean "not set".
func ArgumentsFor(set *typeinfo.Set, inputSchema []byte, input any) ([]byte, error) {
	if raw, ok := input.(jsontext.Value); ok && len(raw) == 0 {
		input = nil
	}
	text, err := codec.Marshal(set, input)
	switch {
	case err != nil:
		return nil, err
	case string(text) == "null":
		return []byte("{}"), nil
	case text[0] != '{':
		return nil, errors.New("the arguments must be an object, got " + diagnostic.Clip(string(text), 64))
	case !bytes.Contains(inputSchema, []byte(`"default"`)):
		return text, nil
	}
	withZeros, err := codec.MarshalWithZeros(set, input)
	if err != nil || bytes.Equal(withZeros, text) {
		return text, nil // a zero may have no JSON, and was not to be sent
	}
	// All three were written by an encoder.
	schema, _ := jsontree.Parse(inputSchema, jsontree.DocumentDepth)
	sent, _ := jsontree.Parse(text, jsontree.DocumentDepth)
	full, _ := jsontree.Parse(withZeros, jsontree.DocumentDepth)
	restoreZeros(&schema, &schema, &sent, &full)
	return sent.JSON(), nil
}

// restoreZeros gives sent the members of full that would otherwise get a default.
func restoreZeros(root, schema, sent, full *jsontree.Value) {
	schema = described(root, schema)
	if sent.Kind != full.Kind {
		return
	}
	sameParts := len(sent.Items) == len(full.Items)
	for i := range full.Items {
		part := &full.Items[i]
		partSchema := schemaOfPart(schema, full.Kind, part.Key)
		switch {
		case partSchema == nil:
		case sameParts:
			restoreZeros(root, partSchema, &sent.Items[i], part)
		case sent.Get(part.Key) != nil:
			restoreZeros(root, partSchema, sent.Get(part.Key), part)
		case partSchema.Get("default") != nil && admitsZero(described(root, partSchema), part):
			sent.Set(part.Key, *part)
		}
	}
}

func schemaOfPart(schema *jsontree.Value, container jsontree.Kind, key string) *jsontree.Value {
	if container == jsontree.Array {
		return schema.Get("items")
	}
	if property := schema.Get("properties").Get(key); property != nil {
		return property
	}
	return schema.Get("additionalProperties")
}

func described(root, schema *jsontree.Value) *jsontree.Value {
	schema = schematree.NonNull(schema)
	if target, err := schematree.Resolve(root, schema.Get("$ref").Content()); err == nil {
		return target
	}
	return schema
}

// admitsZero reports whether a schema allows false, 0, "" or an empty list. It
// goes by the simple keywords, so that calling a tool does not link the checks of a schema.
func admitsZero(schema, zero *jsontree.Value) bool {
	for _, member := range schema.Items {
		keyword := schematree.Lookup(member.Key)
		switch {
		case keyword == nil:
		case keyword.Name == "pattern" || keyword.Name == "format" || keyword.Name == "required":
			return false
		case keyword.Name == "const" && member.Canonical() != zero.Canonical():
			return false
		case keyword.Name == "enum" && !isAmong(zero, member.Items):
			return false
		case keyword.Has(schematree.Lower|schematree.Upper) && !keyword.Admits(member.Float(), 0):
			return false
		}
	}
	return true
}

func isAmong(v *jsontree.Value, choices []jsontree.Value) bool {
	for i := range choices {
		if choices[i].Canonical() == v.Canonical() {
			return true
		}
	}
	return false
}
