//go:build !js

package corpus_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type humaOpenStruct struct {
	_    struct{} `additionalProperties:"true"`
	Name string   `json:"name"`
}

type humaNullableStruct struct {
	_    struct{} `nullable:"true"`
	Name string   `json:"name"`
}

// humaCases hold field types, the tags to put on them, and the values to send.
var humaCases = []struct {
	types        []any
	tags, values []string
}{
	{
		[]any{0, int8(0), uint(0), 0.0, float32(0)},
		[]string{
			`minimum:"1" maximum:"10" doc:"Item count."`, `exclusiveMinimum:"0"`, `exclusiveMaximum:"+1e1"`, `multipleOf:"2"`, `enum:"1,2, 10"`,
			`const:"2"`, `example:"2" deprecated:"true"`, `nullable:"true"`, `required:"false"`, `readOnly:"true"`, `writeOnly:"true"`,
		},
		[]string{`-5`, `0`, `1`, `2`, `2.5`, `10`, `11`},
	},
	{
		[]any{""},
		[]string{
			`minLength:"2" maxLength:"3"`, `pattern:"^[a-c]+$" patternDescription:"letters"`, `pattern:"(?i)^AB"`, `enum:"a,b c, d,1"`,
			`const:"a"`, `example:"a,b"`, `nullable:"true"`, `nullable:"false"`, `encoding:"base64"`, `encoding:"base64" pattern:"^a"`,
		},
		[]string{`""`, `"a"`, `"ab"`, `"b c"`, `" d"`, `"d"`, `"1"`, `"é😀"`, `"abcd"`, `"YQ=="`, `"a=b"`},
	},
	{[]any{false}, []string{`const:"true"`, `enum:"false"`, `example:"false"`}, []string{`true`, `false`}},
	{
		[]any{[]string{}},
		[]string{`minItems:"1" maxItems:"2"`, `uniqueItems:"true"`, `uniqueItems:"false"`, `enum:"a,b"`, `minLength:"2"`, `const:"a"`,
			`format:"uuid"`, `example:"a, b"`, `example:"[\"a,b\"]"`},
		[]string{`[]`, `["a"]`, `["a","a"]`, `["a","b","cd"]`, `["cd"]`},
	},
	{[]any{[]int{}}, []string{`minimum:"1"`, `enum:"1,2"`, `example:"[1]"`}, []string{`[]`, `[0]`, `[1,2]`, `[3]`}},
	{
		[]any{map[string]int{}},
		[]string{`minProperties:"1" maxProperties:"2"`, `example:"{\"a\":1}"`},
		[]string{`{}`, `{"a":1}`, `{"a":1,"b":2,"c":3}`},
	},
	{[]any{named{}, humaOpenStruct{}}, []string{`doc:"A struct."`}, []string{`{}`, `{"name":"a"}`, `{"name":"a","other":1}`}},
	{[]any{humaNullableStruct{}}, []string{`doc:"A struct."`}, []string{`{"name":"a"}`, `null`}},
}

// humaSubject is one struct type with huma's schema of it.
type humaSubject struct {
	registry huma.Registry
	schema   *huma.Schema
}

func newHumaSubject(typ reflect.Type) humaSubject {
	registry := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	return humaSubject{registry, huma.SchemaFromType(registry, typ)}
}

func (s humaSubject) accepts(t *testing.T, mode huma.ValidateMode, text string) bool {
	var value any
	require.NoError(t, json.Unmarshal([]byte(text), &value))
	var result huma.ValidateResult
	huma.Validate(s.registry, s.schema, huma.NewPathBuffer(nil, 0), mode, value, &result)
	return len(result.Errors) == 0
}

func structWithTag(field any, tag string) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeOf(field), Tag: reflect.StructTag(tag)}})
}

// assertSameVerdict sends arguments to both validators. huma leaves a number that overflows its Go type to the decoder.
func assertSameVerdict(t *testing.T, typ reflect.Type, arguments string) {
	t.Helper()
	h := handlerFor(typ, nothing)
	require.NoError(t, h.Err, typ)
	decodes := json.Unmarshal([]byte(arguments), reflect.New(typ).Interface()) == nil
	expected := decodes && newHumaSubject(typ).accepts(t, huma.ModeWriteToServer, arguments)
	_, err := h.Accept([]byte(arguments), nil)
	assert.Equal(t, expected, err == nil, "%v with %s under %s: %v", typ, arguments, h.InputSchema, err)
}

func TestHumaGivesTheSameVerdicts(t *testing.T) {
	t.Parallel()
	for _, c := range humaCases {
		for _, field := range c.types {
			for _, tag := range c.tags {
				typ := structWithTag(field, `json:"v" `+tag)
				assertSameVerdict(t, typ, `{}`)
				if strings.Contains(tag, "nullable") {
					assertSameVerdict(t, typ, `{"v":null}`)
				}
				for _, value := range c.values {
					assertSameVerdict(t, typ, `{"v":`+value+`}`)
				}
			}
		}
	}
	assertSameVerdict(t, structWithTag(new(0), `json:"v,omitempty" required:"true"`), `{}`)
	assertSameVerdict(t, structWithTag(0, `json:"v" required:"true" default:"1"`), `{}`)
	dependent := reflect.TypeFor[struct {
		A string `json:"a,omitempty" dependentRequired:"b,c"`
		B string `json:"b,omitempty"`
		C string `json:"c,omitempty"`
	}]()
	for _, arguments := range []string{`{}`, `{"a":"x"}`, `{"a":"x","b":"x"}`, `{"a":"x","b":"x","c":"x"}`, `{"b":"x"}`} {
		assertSameVerdict(t, dependent, arguments)
	}
}

func TestHumaPublishesTheSameAnnotations(t *testing.T) {
	t.Parallel()
	for tag, field := range map[string]any{
		`doc:"Text, with a comma." example:"a" deprecated:"true" default:"b"`: "",
		`readOnly:"true" encoding:"base32" format:"password"`:                 "",
		`writeOnly:"true" default:"5" example:"7"`:                            0,
		`default:"true"`:                true,
		`default:"a, b" example:"c"`:    []string{},
		`default:"[1,2]" example:"[3]"`: []int{},
		`timeFormat:"2006-01-02"`:       "",
	} {
		typ := structWithTag(field, `json:"v" `+tag)
		humaSchema, err := json.Marshal(newHumaSubject(typ).schema)
		require.NoError(t, err)
		var expected, actual struct{ Properties struct{ V map[string]any } }
		require.NoError(t, json.Unmarshal(humaSchema, &expected))
		require.NoError(t, json.Unmarshal(handlerFor(typ, nothing).InputSchema, &actual))
		for keyword, value := range expected.Properties.V {
			if !slices.Contains([]string{"type", "items"}, keyword) && value != "int64" {
				assert.Equal(t, value, actual.Properties.V[keyword], "%s of `%s`", keyword, tag)
			}
		}
	}
}

func TestHumaFormatsGiveTheSameVerdicts(t *testing.T) {
	t.Parallel()
	for format, values := range map[string][]string{
		"date-time":             {"2027-01-02T15:04:05Z", "2027-01-02"},
		"date-time-http":        {"Fri, 31 Dec 2021 23:59:59 GMT", "Fri, 41 Dec 2021 23:59:59 GMT", "2027-01-02T15:04:05Z"},
		"date":                  {"2027-01-02", "2027-02-30"},
		"time":                  {"23:59:59", "23:59:59Z", "23:59:59.5+01:00", "24:00:00", "10:00"},
		"duration":              {"1h30m", "0", "-1.5s", "5", "PT1H"},
		"email":                 {"a@example.com", "A <a@example.com>"},
		"idn-email":             {"bjørn@blåbær.no", "bjørn"},
		"hostname":              {"example.com", "a", "-a.com", "a..com", "a_b.com", strings.Repeat("a", 64), strings.Repeat("a.", 128) + "a"},
		"idn-hostname":          {"example.com", "a b"},
		"ip":                    {"127.0.0.1", "::1", "localhost"},
		"ipv4":                  {"127.0.0.1", "::1", "1.2.3", "1.2.3.04", "1.2.3.256"},
		"ipv6":                  {"::1", "2001:db8::ffff:1", "127.0.0.1", "::ffff:1.2.3.4", "1::2::3"},
		"uri":                   {"https://example.com/a", "/a"},
		"iri":                   {"https://example.com/blåbær", "/a"},
		"uri-reference":         {"/a/b?c", "https://example.com", "a", "//host/a:b", ":a", "/%zz"},
		"iri-reference":         {"/blåbær", "/%zz"},
		"uri-template":          {"/a/{id}{?q}", "/a/{id", "/a/{}", "/%zz"},
		"uuid":                  {"123e4567-e89b-42d3-a456-426614174000", "123"},
		"json-pointer":          {"/a/~0b", "a", "/~2"},
		"relative-json-pointer": {"0/a", "1#", "01", "/a"},
	} {
		for _, value := range values {
			assertSameVerdict(t, structWithTag("", fmt.Sprintf(`json:"v" format:%q`, format)), fmt.Sprintf(`{"v":%q}`, value))
		}
	}
}
