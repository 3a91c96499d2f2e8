package envelope_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// verbatim writes and reads its own JSON.
type verbatim struct{ text string }

func (v verbatim) MarshalJSON() ([]byte, error) { return []byte(v.text), nil }
func (v *verbatim) UnmarshalJSON(data []byte) error {
	v.text = string(data)
	return nil
}

// roundTrip sends a value of T under a schema, and reads it as an Out.
func roundTrip[T, Out any](t *testing.T, schema, value string) (sent string, out Out) {
	t.Helper()
	tree, err := jsontree.Parse([]byte(schema), jsontree.DocumentDepth)
	require.NoError(t, err)
	wrapped := envelope.Wraps(codec.Outputs.Of(reflect.TypeFor[T]()), &tree)
	sent = value
	if wrapped {
		sent = envelope.WrapStart + value + envelope.WrapEnd
	}
	require.NoError(t, envelope.ReadResult(sent).Decode(&out, envelope.OutputSchema(&tree, wrapped)))
	return sent, out
}

func TestAValueIsReadAsItWasWrapped(t *testing.T) {
	const likeTheWrapper = `{"type":"object","properties":{"result":{"type":"string"}},"required":["result"],"additionalProperties":false}`
	for _, c := range []struct{ schema, value, sent string }{
		{likeTheWrapper, `{"result":"ok"}`, `{"result":"ok"}`},
		{`{"type":"object"}`, `{"result":"ok"}`, `{"result":"ok"}`},
		{`{"type":"string"}`, `"ok"`, `{"result":"ok"}`},
		{`{}`, `{"result":"ok"}`, `{"result":{"result":"ok"}}`},
	} {
		sent, out := roundTrip[verbatim, verbatim](t, c.schema, c.value)
		assert.Equal(t, c.sent, sent)
		assert.Equal(t, c.value, out.text, c.schema)
	}
	_, loose := roundTrip[map[string]int, any](t, `{"type":"object"}`, `{"result":1}`)
	assert.Equal(t, map[string]any{"result": 1.0}, loose)
	_, held := roundTrip[any, struct{ N int }](t, `{}`, `{"N":1}`)
	assert.Equal(t, 1, held.N)
}

func read[Out any](text string) (out Out, err error) {
	err = envelope.ReadResult(text).Decode(&out, nil)
	return out, err
}

func TestContentThatIsNotTextIsNeverDropped(t *testing.T) {
	const image = `{"type":"image","data":"aGk=","mimeType":"image/png"}`
	for _, result := range []string{
		`{"content":[{"type":"text","text":"A chart."},` + image + `]}`,
		`{"content":[` + image + `]}`,
		`{"content":[` + image + `],"structuredContent":{"n":1}}`,
	} {
		whole, err := read[any](result)
		require.NoError(t, err)
		again, _ := json.Marshal(whole)
		assert.JSONEq(t, result, string(again))

		_, asText := read[string](result)
		_, asStruct := read[struct{ N int }](result)
		for _, err := range []error{asText, asStruct} {
			assert.ErrorContains(t, err, "content of type image, which would be lost")
		}
	}
	message := envelope.ReadResult(`{"isError":true,"content":[{"type":"text","text":"No."},` + image + `]}`).Failure().Message
	assert.Equal(t, "No.\n(The failure also has content of type image.)", message)

	text, err := read[any](`{"content":[{"type":"text","text":"Done."}],"structuredContent":{}}`)
	require.NoError(t, err)
	assert.Equal(t, "Done.", text)
}

func TestAZeroIsSentWhereADefaultWouldReplaceIt(t *testing.T) {
	type options struct {
		Notify bool     `json:"notify,omitempty"`
		Tip    int      `json:"tip,omitzero"`
		Limit  int      `json:"limit,omitempty"`
		Sort   string   `json:"sort,omitempty"`
		Note   string   `json:"note,omitempty"`
		Tags   []string `json:"tags,omitempty"`
		Gift   *bool    `json:"gift,omitempty"`
	}
	type order struct {
		Lines []options `json:"lines"`
	}
	const schema = `{"properties":{"lines":{"items":{"$ref":"#/$defs/options"}}},"$defs":{"options":{"properties":{
		"notify":{"default":true}, "tip":{"default":5,"minimum":0}, "limit":{"default":5,"minimum":1},
		"sort":{"default":"new","enum":["new"]}, "note":{}, "tags":{"default":["a"]}, "gift":{"default":true}}}}}`
	sent, err := envelope.ArgumentsFor(codec.Outputs, []byte(schema), order{[]options{{}, {Tip: 1, Tags: []string{}}}})
	require.NoError(t, err)
	assert.JSONEq(t, `{"lines":[{"notify":false,"tip":0},{"notify":false,"tip":1,"tags":[]}]}`, string(sent))
}
