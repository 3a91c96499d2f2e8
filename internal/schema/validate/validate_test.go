package validate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

func tree(t testing.TB, text string) *jsontree.Value {
	t.Helper()
	v, err := jsontree.Parse([]byte(text), jsontree.DocumentDepth)
	require.NoError(t, err)
	return &v
}

func TestRejectsSchemasThatItCannotEnforce(t *testing.T) {
	for schema, reason := range map[string]string{
		`{"$ref":"#"}`: "refers to itself",
		`{"$defs":{"a":{"anyOf":[{"$ref":"#/$defs/b"}]},"b":{"not":{"$ref":"#/$defs/a"}}}}`: "refers to itself",
		`{"$ref":"#/$defs/missing"}`:            "points to nothing",
		`{"$ref":"https://example.com/s.json"}`: "not supported",
		`{"$ref":"#anchor"}`:                    "not supported",
		`{"$dynamicRef":"#a"}`:                  "$dynamicRef is not supported",
		`{"unevaluatedProperties":false}`:       "unevaluatedProperties is not supported",
		`{"dependencies":{"a":["b"]}}`:          "dependencies is not supported",
		`{"items":[{"type":"string"}]}`:         "must be an object or a boolean",
		`{"items":{"$id":"x"}}`:                 "only at the root",
		`{"properties":{"a":{"minimun":1}}}`:    `#/properties/a: unknown keyword "minimun"; did you mean "minimum"?`,
		`{"type":"int"}`:                        `type "int" is not one of`,
		`{"maxItems":"3"}`:                      "whole number",
		`{"multipleOf":0}`:                      "more than 0",
		`{"pattern":"^(?=a)"}`:                  "RE2",
		`{"minimum":5,"default":1}`:             "default: must be at least 5, got 1",
		`{"minimum":5,"exclusiveMaximum":5}`:    "no value satisfies both",
		strings.Repeat(`{"items":`, 500) + "{}" + strings.Repeat("}", 500): "nested more than",
		strings.Repeat(`{"not":`, 30) + "{}" + strings.Repeat("}", 30):     "chained subschemas",
	} {
		_, err := validate.CompileInput(tree(t, schema))
		assert.ErrorContains(t, err, reason, "%.80s", schema)
	}
}

func TestArgumentsUnderCombinedSchemas(t *testing.T) {
	const either = `{"properties":{"v":{"anyOf":[{"type":"integer"},{"type":"boolean"}]}}}`
	for _, c := range []struct{ name, schema, sent, expected, expectedError string }{
		{"one alternative can read it", either, `{"v":"5"}`, `{"v":5}`, ""},
		{"none can", either, `{"v":"x"}`, "", `v: matches none of the alternatives: (1) must be an integer, got "x"; (2) must be true or false`},
		{"a fitting alternative beats a repair", `{"properties":{"v":{"anyOf":[{"type":"integer"},{"type":"string"}]}}}`, `{"v":"5"}`,
			`{"v":"5"}`, ""},
		{"two readings",
			`{"properties":{"v":{"anyOf":[{"enum":["a"]},{"enum":["A"],"type":"string"},{"enum":["ab"]},{"enum":["AB"]}]}}}`,
			`{"v":"aB"}`, "", "matches none"},
		{"nullable keeps null", `{"properties":{"v":{"type":["integer","null"],"default":3}}}`, `{"v":null}`, `{"v":null}`, ""},
		{"nullable reports the inner error", `{"properties":{"v":{"oneOf":[{"type":"integer","maximum":3},{"type":"null"}]}}}`,
			`{"v":4}`, "", "v: must be at most 3, got 4"},
		{"a default that would break a rule is not applied", `{"properties":{"a":{"default":1},"b":{}},"maxProperties":1}`, `{"b":2}`,
			`{"b":2}`, ""},
		{"the other defaults are",
			`{"properties":{"a":{"default":1},"b":{},"n":{"default":5}},"oneOf":[{"required":["a"]},{"required":["b"]}]}`, `{"b":2}`,
			`{"b":2,"n":5}`, ""},
		{"defaults that make a duplicate", `{"properties":{"v":{"uniqueItems":true,"items":{"properties":{"n":{"default":5}}}}}}`,
			`{"v":[{},{"n":5}]}`, "", "once the defaults are filled in:\nv[1]: repeats"},
		{"defaults inside a default", `{"properties":{"p":{"default":{},"properties":{"n":{"default":5}}}}}`, `{}`, `{"p":{"n":5}}`, ""},
		{"a repair that breaks a rule is rejected", `{"properties":{"v":{"allOf":[{"type":"integer"},{"type":"string"}]}}}`,
			`{"v":"5"}`, "", "must be an integer"},
		{"a repair that makes a duplicate", `{"properties":{"v":{"uniqueItems":true,"items":{"type":"integer"}}}}`, `{"v":[1,"1"]}`,
			"", "v[1]: repeats item 0"},
		{"defaults below a reference", `{"properties":{"n":{"default":1},"kid":{"$ref":"#"}}}`, `{"kid":{}}`, `{"kid":{"n":1},"n":1}`, ""},
		{"decimal multiples", `{"properties":{"v":{"multipleOf":0.01}}}`, `{"v":19.99}`, `{"v":19.99}`, ""},
		{"not a multiple", `{"properties":{"v":{"multipleOf":0.01}}}`, `{"v":19.995}`, "", "multiple of 0.01"},
		{"an unsafe integer anywhere", `{}`, `{"a":[{"b":9007199254740993}]}`, "", "a[0].b: must be between"},
		{"an unsafe integer beside alternatives", `{"anyOf":[{"required":["a"]}]}`, `{"a":9007199254740993}`, "", "must be between"},
		{"the last duplicate counts", `{"properties":{"n":{"maximum":5}}}`, `{"n":1,"n":99}`, "", "at most 5"},
		{"keys", `{"propertyNames":{"pattern":"^a"}}`, `{"b c":1}`, "", `["b c"]: is not a valid key: must match the pattern ^a`},
	} {
		t.Run(c.name, func(t *testing.T) {
			schema, err := validate.CompileInput(tree(t, c.schema))
			require.NoError(t, err)
			got, _, err := schema.Arguments([]byte(c.sent))
			if c.expectedError != "" {
				require.ErrorContains(t, err, c.expectedError)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, c.expected, string(got.JSON()))
		})
	}
}

func TestExponentialSchemasAreStopped(t *testing.T) {
	schema, err := validate.CompileInput(tree(t, `{"anyOf":[
		{"properties":{"k":{"$ref":"#"}},"required":["a"]},
		{"properties":{"k":{"$ref":"#"}},"required":["b"]}]}`))
	require.NoError(t, err)
	_, _, err = schema.Arguments([]byte(strings.Repeat(`{"k":`, 60) + "{}" + strings.Repeat("}", 60)))
	assert.ErrorContains(t, err, "exceeds the step limit")
}

func TestEmptyItemsBesideAReferenceAddNothing(t *testing.T) {
	schema, err := validate.CompileInput(tree(t, `{"type":"object","properties":{"v":{"$ref":"#/$defs/list","items":{}}},
		"$defs":{"list":{"type":["array","number"],"items":{"$ref":"#/$defs/list","items":{}}}}}`))
	require.NoError(t, err)
	nested := func(inside string) []byte {
		return []byte(`{"v":` + strings.Repeat("[", 60) + inside + strings.Repeat("]", 60) + "}")
	}
	_, _, err = schema.Arguments(nested(strings.Repeat("0,", 20_000) + "100000000000000000000"))
	assert.NoError(t, err)
	_, _, err = schema.Arguments(nested("true"))
	assert.Error(t, err)
}

func TestUniqueItemsOfAnySize(t *testing.T) {
	schema, err := validate.Compile(tree(t, `{"uniqueItems":true}`))
	require.NoError(t, err)
	validateItems := func(items ...string) error {
		return schema.Validate(tree(t, "["+strings.Join(items, ",")+"]").Node(), 0)
	}
	for _, size := range []int{1, 62, 63, 64, 510, 511, 512, 5000} {
		zeros := "[" + strings.Repeat("0,", size-1)
		same, other, longer := zeros+"0]", zeros+"1]", zeros+"0,0]"
		assert.NoError(t, validateItems("1", same, other, longer), size)
		assert.ErrorContains(t, validateItems(same, longer, same), "[2]: repeats item 0", size)
		assert.ErrorContains(t, validateItems(longer, same, longer), "[2]: repeats item 0", size)
		assert.ErrorContains(t, validateItems(same, "1", "1.0"), "[2]: repeats item 1", size)
	}
}

func TestFormats(t *testing.T) {
	for format, texts := range map[string]map[string]bool{
		"date-time": {"2027-01-02T10:00:00.5+01:00": true, "2016-12-31t23:59:60z": true, "2027-01-02T10:00:00": false,
			"2027-01-02T10:00:60Z": false},
		"date":     {"2028-02-29": true, "2027-02-29": false, "2027-1-2": false},
		"time":     {"10:00:00Z": true, "10:00": false, "24:00:00Z": false, "10:00:00+24:00": false},
		"email":    {"a.b+c@example.com": true, `"a b"@[IPv6:::1]`: true, "a..b@example.com": false, "A <a@example.com>": false},
		"uri":      {"https://u@[::1]:80/a?b#c": true, "mailto:a@example.com": true, "/path": false, "https://example.com/a b": false},
		"uuid":     {"123E4567-e89b-42d3-a456-426614174000": true, "123e4567e89b42d3a456426614174000": false},
		"hostname": {"only an annotation": true},
	} {
		schema, err := validate.Compile(tree(t, `{"format":"`+format+`"}`))
		require.NoError(t, err)
		for text, valid := range texts {
			assert.Equal(t, valid, schema.Validate(jsontree.Scalar(jsontree.String, text), validate.Formats) == nil, "%s %s", format, text)
		}
	}
}
