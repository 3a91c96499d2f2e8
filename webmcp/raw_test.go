package webmcp_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestRawHandlers(t *testing.T) {
	const input = `{"type":"object","properties":{"n":{"type":"integer","default":2}},"additionalProperties":false}`
	raw := func(in, out, result string) webmcp.Tool {
		return toolOf("raw", webmcp.RawFunc([]byte(in), []byte(out), func(_ context.Context, arguments json.RawMessage) (json.RawMessage, error) {
			if result == "" {
				return arguments, nil
			}
			return []byte(result), nil
		}))
	}
	assert.Equal(t, `{"n":5}`, requireSuccess(t, raw(input, "", ""), `{"N":"5"}`))
	assert.Equal(t, `{"n":2}`, requireSuccess(t, raw(input, input, ""), `{}`))
	assert.Equal(t, `{"result":[1]}`, requireSuccess(t, raw("", `{"type":"array"}`, ` [1] `), `{}`))
	assert.Equal(t, `{"result":"a"}`, requireSuccess(t, raw("", "", `"a"`), `{}`))
	requireFailure(t, raw("", "", ""), `{"n":1}`, webmcp.CodeInvalidInput)
	for _, result := range []string{`{"n":"x"}`, `{"isError":true}`, `[]`, `{`} {
		requireFailure(t, raw("", input, result), `{}`, webmcp.CodeInternal)
	}

	for _, typed := range []webmcp.Tool{echo[Node](), returning("out", []Node{})} {
		s := schemas(t, typed)
		assert.Equal(t, s, schemas(t, raw(string(s.InputSchema), string(s.OutputSchema), "")), "published schemas are taken as they are")
	}
	for schema, expected := range map[string]string{
		`{"type":"array"}`: `input schema: the root must have "type": "object"`,
		`{"type":"object","unevaluatedProperties":false}`: "unevaluatedProperties is not supported",
		`{"$ref":"#"}`: "refers to itself",
		`true`:         "must be a JSON object",
	} {
		_, err := webmcp.Manifest(raw(schema, "", ""))
		assert.ErrorContains(t, err, expected)
	}
}

func newRawEchoTool(input, output string) webmcp.Tool {
	return toolOf("raw", webmcp.RawFunc([]byte(input), []byte(output), echoJSON))
}

func echoJSON(_ context.Context, arguments json.RawMessage) (json.RawMessage, error) {
	return arguments, nil
}

func withV(schema string) string { return `{"type":"object","properties":{"v":` + schema + `}}` }

func TestRawHandlersReadOlderDrafts(t *testing.T) {
	for schema, expected := range map[string]expectations{
		`{"items":[{"type":"integer"},{"$ref":"#/properties/v/items/0"}],"additionalItems":false}`: {
			`[1,"2"]`: `[1,2]`, `[1,2,3]`: "!v[2]: is not allowed", `[1,"a"]`: "!v[1]: must be an integer",
		},
		`{"items":{"type":"integer"},"additionalItems":false}`: {`[1,2]`: `[1,2]`},
		`{"dependencies":{"a":["b"],"c":{"required":["d"]}}}`: {`{"a":1}`: "!v.b: is required",
			`{"c":1}`: "!v.d: is required", `{}`: `{}`},
		`{"minimum":1,"exclusiveMinimum":true,"maximum":2,"exclusiveMaximum":false}`: {`1`: "!more than 1", `2`: `2`},
		`{"$id":"#/properties/v","properties":{"a":{"required":true}}}`:              {`{}`: "!v.a: is required"},
		`{"pattern":"^\\u00e9\\p{Script=Greek}[^]\\s$"}`:                             {`"éλ\n\u00a0"`: `"éλ\n\u00a0"`, `"éa  "`: "!must match"},
	} {
		expected.assertAll(t, newRawEchoTool(withV(schema), ""))
	}
	expectations{`null`: `null`, `[]`: "!a string"}.assertAll(t, newRawEchoTool(withV(`{"type":"string","nullable":true}`), ""))
	pair := newRawEchoTool(withV(`{}`), withV(`{"items":[{}],"additionalItems":{"type":"string"}}`))
	assert.JSONEq(t, `{"prefixItems":[{}],"unevaluatedItems":{"type":"string"}}`, getOutputProperty(t, pair), "draft-07 would misread items")
	requireFailure(t, pair, `{"v":[1,2]}`, webmcp.CodeInternal)
	upgraded := newRawEchoTool(`{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"v":{"items":[{}]}}}`, "")
	assert.JSONEq(t, withV(`{"prefixItems":[{}]}`), string(schemas(t, upgraded).InputSchema))
}

func TestRawHandlersRejectOnlyAnInputThatTheyCannotEnforce(t *testing.T) {
	for pattern, cause := range map[string]string{`^(?!a)`: "a lookahead or lookbehind", `(a)\\1`: "a backreference",
		`(a{2000}){2000}`: "300000"} {
		schema := withV(`{"pattern":"` + pattern + `"}`)
		_, err := webmcp.Manifest(newRawEchoTool(schema, ""))
		require.ErrorContains(t, err, cause)
		assert.Contains(t, string(schemas(t, newRawEchoTool("", schema)).OutputSchema), pattern)
	}
	_, err := webmcp.Manifest(newRawEchoTool("", withV(`{"pattern":"(a"}`)))
	assert.ErrorContains(t, err, "output schema: #/properties/v: pattern")
}

func TestARelayedToolIsCheckedAsFarAsItCanBe(t *testing.T) {
	const email = `"pattern":"^(?!\\.)[a-z.]+@"`
	for schema, expected := range map[string]expectations{
		`{"type":"string","maxLength":5,` + email + `}`: {`".a"`: `".a"`, `12`: `"12"`,
			`"abcdef"`: "!at most 5"},
		`{"not":{` + email + `}}`:                                                        {`".a"`: `".a"`},
		`{"oneOf":[{` + email + `},{"const":".a"}]}`:                                     {`".a"`: `".a"`},
		`{"patternProperties":{"^(?=a)":{}},"additionalProperties":false}`:               {`{"a":1}`: `{"a":1}`},
		`{"type":"integer","$ref":"https://example.com/v","default":"x","maxValue":3}`:   {`"5"`: `5`},
		`{"type":"object","unevaluatedProperties":false,"required":["a"],"minimum":"1"}`: {`{}`: "!v.a: is required"},
	} {
		relayed := toolOf("relayed", webmcp.Handler{})
		handler.Put(&relayed.Handler, handler.Relayed([]byte(withV(schema)), []byte(withV(schema)), echoJSON))
		assert.JSONEq(t, schema, getInputProperty(t, relayed))
		expected.assertAll(t, relayed)
	}
	unpublishable := handler.Relayed([]byte(withV(`{"pattern":"(?#python)a"}`)), nil, echoJSON)
	assert.JSONEq(t, withV(`{}`), string(unpublishable.InputSchema))
}

func TestPatternsWithLargeRepeatCountsAreEnforced(t *testing.T) {
	type comment struct {
		V string `json:"v" jsonschema:"pattern=^.{1,2000}$"`
	}
	echoArguments := func(_ context.Context, arguments json.RawMessage) (json.RawMessage, error) { return arguments, nil }
	schema := json.RawMessage(`{"type":"object","properties":{"v":{"type":"string","pattern":"^.{1,2000}$"}}}`)
	longest, tooLong := `"`+strings.Repeat("é", 2000)+`"`, `"`+strings.Repeat("é", 2001)+`"`
	for _, tool := range []webmcp.Tool{echo[comment](), toolOf("raw", webmcp.RawFunc(schema, nil, echoArguments))} {
		expectations{`"a"`: `"a"`, longest: longest, tooLong: "!must match the pattern ^.{1,2000}$"}.assertAll(t, tool)
	}
}
