//go:build !js

package corpus_test

import (
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-playground/validator/v10"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

type (
	address struct {
		City string `json:"city,omitempty" validate:"required"`
	}
	named struct {
		Name string `json:"name"`
	}
)

const absent = "absent"

// validatorCases are types, the rules to try on them, and the values to try on those.
var validatorCases = []struct {
	types         []any
	rules, values []string
}{
	{
		[]any{"", new("")},
		[]string{
			"min=2", "max=2", "len=2", "gt=1", "gte=2", "lt=2", "lte=2", "min=0", "max=0", "min=1,max=3", "min=010", "min=0x2",
			"oneof=a bc", "oneof='a b' c", "oneof=1 2", "oneof=a0x2Cb", "email", "url", "uuid", "email,max=10",
		},
		[]string{
			`""`, `"a"`, `"bc"`, `"abc"`, `"é😀"`, `"a b"`, `"a,b"`, `"1"`, `" "`, `"12345678"`,
			`"a@example.com"`, `"a@b.co"`, `"a.b+c@d.example"`, `"a@example"`, `"a..b@c.de"`, `"a@[10.0.0.1]"`, `"a@10.0.0.1"`, `"A <a@b.co>"`,
			`"https://example.com/a?b=c#d"`, `"mailto:a@b.co"`, `"http://"`, `"http:///a"`, `"example.com"`, `"/a"`, `"a:"`, `"file:///a"`,
			`"file:///"`, `"http://example.com:port"`, `"http://a b"`,
			`"123e4567-e89b-42d3-a456-426614174000"`, `"123e4567e89b42d3a456426614174000"`, `"00000000-0000-0000-0000-000000000000"`,
		},
	},
	{
		[]any{0, new(0), int8(0), uint8(0), new(uint(0))},
		[]string{
			"min=1", "min=2", "max=2", "len=2", "gt=0", "gt=1", "gte=0", "lt=2", "lte=2", "min=1,max=3", "max=300", "min=300", "lt=0", "min=010",
			"oneof=1 2", "oneof=0 3",
		},
		[]string{`0`, `1`, `2`, `3`, `8`, `100`},
	},
	{[]any{0, int8(0)}, []string{"min=-1", "gt=-2", "max=-1", "min=-300", "max=-300", "oneof=-1 1"}, []string{`0`, `1`, `-1`, `-2`}},
	{
		[]any{0.0, new(0.0), float32(0)},
		[]string{"min=0.5", "gt=0", "gte=0", "lt=1.5", "lte=1.5", "len=1.5", "min=-1,max=1"},
		[]string{`0`, `0.25`, `0.5`, `1.5`, `2`, `-1`},
	},
	{[]any{false, new(false)}, nil, []string{`true`, `false`}},
	{
		[]any{[]string{}, new([]string{}), []*string{}},
		[]string{
			"min=1", "max=1", "len=2", "gt=0", "lt=2", "unique", "dive", "dive,required", "dive,min=2", "dive,omitempty,min=2",
			"min=1,dive,oneof=a bc", "unique,dive,email",
		},
		[]string{`[]`, `[""]`, `["a"]`, `["a","a"]`, `["a","bc"]`, `["bc"]`, `["a@b.co"]`},
	},
	{[]any{[2]int{}}, []string{"unique", "dive,min=1", "dive,required"}, []string{`[0,0]`, `[0,1]`, `[1,1]`, `[1,2]`}},
	{
		[]any{[][]int{}},
		[]string{"dive,min=1", "dive,dive,min=1", "min=1,dive,max=1,dive,required"},
		[]string{`[]`, `[[]]`, `[[0]]`, `[[1,2]]`},
	},
	{
		[]any{map[string]int{}},
		[]string{"min=1", "max=1", "dive,min=1", "dive,required", "dive,keys,min=2,endkeys", "dive,keys,oneof=a,endkeys,gt=0"},
		[]string{`{}`, `{"a":0}`, `{"a":1}`, `{"bc":1}`, `{"a":1,"bc":2}`},
	},
	{[]any{address{}, &address{}}, []string{"-"}, []string{`{}`, `{"city":""}`, `{"city":"Oslo"}`}},
	{[]any{[]address{}, []*address{}}, []string{"dive", "dive,required", "min=1,dive"}, []string{`[]`, `[{}]`, `[{"city":"Oslo"}]`}},
	{[]any{[]named{}}, []string{"unique"}, []string{`[{"name":"a"},{"name":"a"}]`, `[{"name":"a"},{"name":"b"}]`}},
	{[]any{time.Time{}, &time.Time{}}, nil, []string{`"2027-01-02T15:04:05Z"`, `"0001-01-01T00:00:00Z"`}},
	{[]any{time.Duration(0), new(time.Duration(0))}, nil, []string{`"1s"`, `"0s"`, `"0"`, `"0h0m"`, `"0.5s"`}},
	{
		[]any{uuid.UUID{}, &uuid.UUID{}},
		[]string{"uuid"},
		[]string{`"123e4567-e89b-42d3-a456-426614174000"`, `"00000000-0000-0000-0000-000000000000"`},
	},
}

// withRules returns a struct whose one field may be absent, as far as JSON goes.
func withRules(t reflect.Type, tagName, rules string) reflect.Type {
	tag := fmt.Sprintf(`json:"v,omitzero" %s:%q`, tagName, rules)
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: reflect.StructTag(tag)}})
}

// prefixed returns each rule alone, and after each rule about presence.
func prefixed(rules []string) (all []string) {
	for _, presence := range []string{"", "required", "omitempty", "omitnil", "omitzero"} {
		all = append(all, presence)
		for _, rule := range rules {
			if rule != "-" || presence == "" {
				all = append(all, strings.TrimPrefix(presence+","+rule, ","))
			}
		}
	}
	return all
}

// withLateOmissions returns tags in which an omission rule follows other rules.
func withLateOmissions(rules []string) (all []string) {
	for _, omission := range []string{"omitempty", "omitnil", "omitzero"} {
		all = append(all, "required,"+omission, "omitnil,required,"+omission)
		for i, rule := range rules {
			if rule == "-" {
				continue
			}
			all = append(all, "required,"+omission+","+rule)
			if !strings.Contains(rule, "dive") {
				all = append(all, rule+","+omission, "omitnil,"+rule+","+omission, rule+","+omission+","+rules[(i+1)%len(rules)])
			}
		}
	}
	return all
}

func TestTheValidatorGivesTheSameVerdicts(t *testing.T) {
	validate := validator.New()
	compared := 0
	for _, testCase := range validatorCases {
		for _, value := range testCase.types {
			for _, rules := range slices.Concat(prefixed(testCase.rules), withLateOmissions(testCase.rules)) {
				compared += compareVerdicts(t, validate, reflect.TypeOf(value), rules, append(testCase.values, absent))
			}
		}
	}
	t.Logf("%d verdicts", compared)
	assert.Greater(t, compared, 10_000)
}

func compareVerdicts(t *testing.T, validate *validator.Validate, field reflect.Type, rules string, values []string) (compared int) {
	typ := withRules(field, "validate", rules)
	h, withoutRules := handlerFor(typ, nothing), handlerFor(withRules(field, "validate", "-"), nothing)
	if h.Err != nil {
		assert.ErrorContains(t, h.Err, "no value satisfies both", "%v `%s`", field, rules)
		return 0
	}
	assert.NotContains(t, fmt.Sprint(h.Notes), "the rule ", "%v `%s`", field, rules)
	for _, value := range values {
		arguments := []byte(`{"v":` + value + `}`)
		if value == absent {
			arguments = []byte(`{}`)
		}
		about := fmt.Sprintf("%v `%s` with %s under %s", field, rules, value, h.InputSchema)
		accepted, rejection := h.Accept(arguments, nil)
		if rejection == nil {
			assert.NoError(t, validate.Struct(accepted.Value), "we accept %s", about)
			continue
		}
		unchecked, err := withoutRules.Accept(arguments, nil)
		require.NoError(t, err, about)
		sent := reflect.ValueOf(unchecked.Value).Elem().Convert(typ)
		if !isZeroStruct(sent.Field(0)) {
			assert.Error(t, validate.Struct(sent.Interface()), "we reject %s", about)
		}
	}
	return len(values)
}

// isZeroStruct finds the one value that omitempty lets pass and we do not: an object that is sent keeps its fields' rules.
func isZeroStruct(v reflect.Value) bool {
	v = reflect.Indirect(v)
	return v.Kind() == reflect.Struct && v.Type() == reflect.TypeFor[address]() && v.IsZero()
}

func TestBindingTagsAreReadAsGinDoes(t *testing.T) {
	type signUp struct {
		Email string `json:"email" binding:"required,email"`
		Age   int    `json:"age" binding:"gte=18"`
	}
	validate := validator.New()
	validate.SetTagName("binding")
	for _, in := range []signUp{{"a@example.com", 18}, {"nope", 18}, {"a@example.com", 3}, {}} {
		_, err := webmcptest.Call[signUp](t, echo[signUp](), in)
		assert.Equal(t, validate.Struct(in) == nil, err == nil, "%v: %v", in, err)
	}
}

func TestLintNamesEachRuleThatIsNotEnforced(t *testing.T) {
	type booking struct {
		Phone string        `json:"phone" validate:"required,e164"`
		Stay  time.Duration `json:"stay" validate:"min=1h"`
		Level slog.Level    `json:"level" validate:"required"`
		Stops []address     `json:"stops"`
	}
	warnings := fmt.Sprint(webmcptest.Lint(t, echo[booking]()))
	for _, expected := range []string{`Phone: the rule "e164"`, `Stay: the rule "min=1h"`, `Level: the rule "required"`, `has no "dive"`} {
		assert.Contains(t, warnings, expected)
	}
}
