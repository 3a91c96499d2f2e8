package webmcp_test

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"image"
	"io/fs"
	"log/slog"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type uuid [16]byte

func (u uuid) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, u[:]), nil }
func (u *uuid) UnmarshalText(text []byte) error {
	_, err := hex.Decode(u[:], text)
	return err
}

type weekday int

func (d weekday) MarshalText() ([]byte, error) { return []byte(time.Weekday(d).String()), nil }
func (d *weekday) UnmarshalText([]byte) error {
	*d = 1
	return nil
}

type decimal struct{ digits string }

func (d decimal) MarshalJSON() ([]byte, error) { return []byte(d.digits), nil }
func (d *decimal) UnmarshalJSON(data []byte) error {
	d.digits = string(data)
	return nil
}

type (
	Node          struct{ Kids []Node }
	Point         struct{ Name string }
	Address       struct{ City string }
	page[T any]   struct{ Items []T }
	tree[T any]   struct{ Kids []tree[T] }
	nested        []nested
	myByte        byte
	Base          struct{ ID, Name string }
	Other         struct{ ID string }
	Count         int
	count         int
	unexported    struct{ X int }
	selfEmbedding struct {
		*selfEmbedding //nolint:unused // it is there to be embedded
		X              int
	}
)

// getInputProperty returns the input schema of the member "v".
func getInputProperty(t *testing.T, tool webmcp.Tool) string {
	t.Helper()
	var schema struct{ Properties map[string]json.RawMessage }
	require.NoError(t, json.Unmarshal(schemas(t, tool).InputSchema, &schema))
	return string(schema.Properties["v"])
}

func TestSchemasOfTypes(t *testing.T) {
	const (
		str      = `{"type":"string"}`
		uintKeys = `{"type":"object","additionalProperties":` + str + `,"propertyNames":{"pattern":"^(0|[1-9][0-9]{0,19})$"}}`
		generic  = `{"type":"object","properties":{"Items":{"type":"array","items":` + str + `}},` +
			`"required":["Items"],"additionalProperties":false}`
	)
	for name, c := range map[string]struct {
		tool           webmcp.Tool
		schema, sample string
	}{
		"any":         {echo[of[any]](), `{}`, `[1]`},
		"raw":         {echo[of[json.RawMessage]](), `{}`, `{"a":null}`},
		"list of any": {echo[of[[]any]](), `{"type":"array","items":{}}`, `[null]`},
		"address":     {echo[of[netip.Addr]](), str, `"10.0.0.1"`},
		"net.IP":      {echo[of[net.IP]](), str, `"::1"`},
		"uuid":        {echo[of[uuid]](), str, `"000102030405060708090a0b0c0d0e0f"`},
		"text enum":   {echo[of[weekday]](), str, `"Monday"`},
		"slog.Level":  {echo[of[slog.Level]](), str, `"WARN"`},
		"big.Int":     {echo[of[big.Int]](), `{"type":"integer"}`, `12`},
		"json.Number": {echo[of[json.Number]](), `{"type":"number"}`, `1.5`},
		"named bytes": {echo[of[[]myByte]](), `{"type":"string","contentEncoding":"base64"}`, `"aGk="`},
		"uint8":       {echo[of[uint8]](), `{"type":"integer","minimum":0,"maximum":255}`, `255`},
		"int8":        {echo[of[int8]](), `{"type":"integer","minimum":-128,"maximum":127}`, `-128`},
		"uint":        {echo[of[uint]](), `{"type":"integer","minimum":0}`, `1`},
		"pointer":     {echo[of[**string]](), str, `"a"`},
		"uint keys":   {echo[of[map[uint]string]](), uintKeys, `{"1":"a"}`},
		"text keys":   {echo[of[map[weekday]string]](), `{"type":"object","additionalProperties":` + str + `}`, `{"Monday":"a"}`},
		"generic":     {echo[of[page[netip.Addr]]](), generic, `{"Items":[]}`},
		"recursive":   {echo[of[Node]](), `{"type":"object","$ref":"#/$defs/Node"}`, `{"Kids":[{"Kids":[]}]}`},
		"generic ref": {echo[of[tree[netip.Addr]]](), `{"type":"object","$ref":"#/$defs/tree"}`, `{"Kids":[]}`},
		"nested list": {echo[of[nested]](), `{"type":"array","$ref":"#/$defs/nested"}`, `[[],[[]]]`},
	} {
		t.Run(name, func(t *testing.T) {
			assert.JSONEq(t, c.schema, getInputProperty(t, c.tool))
			assert.JSONEq(t, `{"v":`+c.sample+`}`, requireSuccess(t, c.tool, `{"v":`+c.sample+`}`))
		})
	}
}

func compact(t *testing.T, text []byte) string {
	data, err := json.Marshal(json.RawMessage(text))
	require.NoError(t, err)
	return string(data)
}

func TestInputSchemasAreInlineOrderedAndWithoutNull(t *testing.T) {
	type order struct {
		Ship, Bill Address
		S          []string
		M          map[string]int
		P          *string
	}
	const address = `{"type":"object","properties":{"City":{"type":"string"}},"additionalProperties":false,"required":["City"]}`
	assert.Equal(t, `{"type":"object","properties":{"Ship":`+address+`,"Bill":`+address+`,"S":{"type":"array","items":{"type":"string"}},`+
		`"M":{"type":"object","additionalProperties":{"type":"integer"}},"P":{"type":"string"}},`+
		`"additionalProperties":false,"required":["Ship","Bill","S","M"]}`, compact(t, schemas(t, echo[order]()).InputSchema))
	assert.JSONEq(t, `{"type":"object","properties":{}}`, string(schemas(t, echo[map[string]any]()).InputSchema))
}

func TestRecursionAndNamesakes(t *testing.T) {
	s := schemas(t, echo[Node]())
	assert.Contains(t, compact(t, s.InputSchema), `"items":{"type":"object","$ref":"#"}`)
	assert.Contains(t, compact(t, s.OutputSchema), `"$ref":"#/anyOf/0"`)
	assert.Contains(t, requireFailure(t, echo[Node](), `{"Kids":[{"Kids":[{}]}]}`, webmcp.CodeInvalidInput),
		"Kids[0].Kids[0].Kids: is required")

	type sameNamedTypes struct {
		A Point
		B image.Point
		C tree[int]
		D tree[string]
	}
	const both = `{"A":{"Name":"a"},"B":{"X":1,"Y":2},"C":{"Kids":[]},"D":{"Kids":[]}}`
	assert.Equal(t, both, requireSuccess(t, echo[sameNamedTypes](), both))
	assert.Contains(t, string(schemas(t, echo[sameNamedTypes]()).InputSchema), `"#/$defs/tree2"`)
}

func TestEmbeddingFollowsEncodingJSON(t *testing.T) {
	type shadowing struct {
		ID   int
		Name string `json:",omitempty"`
		Base
	}
	type pointer struct {
		*Base
		Count
		count
		unexported
	}
	type onlyPointer struct{ *Base } // whose field offsets exceed its own size
	type odd struct {
		Inline Address `json:",inline"`
		Dash   int     `json:"-,"` //nolint:staticcheck // the name under test
		Skip   func()  `json:"-"`
		Base   `json:"base"`
	}
	type hidden struct {
		Base `jsonschema:"-"`
		X    int
	}
	for _, c := range []struct {
		tool     webmcp.Tool
		accepted string
	}{
		{echo[shadowing](), `{"ID":1}`},
		{echo[pointer](), `{"Count":1,"X":2}`},
		{echo[pointer](), `{"ID":"a","Name":"b","Count":1,"X":2}`},
		{echo[onlyPointer](), `{"ID":"a","Name":"b"}`},
		{echo[odd](), `{"Inline":{"City":"c"},"-":1,"base":{"ID":"a","Name":"b"}}`},
		{echo[selfEmbedding](), `{"X":1}`},
		{echo[hidden](), `{"X":1}`},
	} {
		assert.Equal(t, c.accepted, requireSuccess(t, c.tool, c.accepted))
	}
	requireFailure(t, echo[shadowing](), `{"ID":"a"}`, webmcp.CodeInvalidInput)
	requireFailure(t, echo[hidden](), `{"X":1,"ID":"a"}`, webmcp.CodeInvalidInput)
	_ = pointer{}.count
}

func TestTypesWithNoTrueSchemaAreRejected(t *testing.T) {
	type lost time.Location
	type stamped struct {
		time.Time
		Note string
	}
	type clash struct {
		Base
		Other
	}
	type sealed struct{ *unexported }
	type quotedString struct {
		S string `json:"s,string"`
	}
	type deep struct {
		Lines []map[string]*of[chan int]
	}
	type ownFlag struct {
		Failed bool `json:"isError"`
	}
	type loop *loop
	for _, c := range []struct {
		tool     webmcp.Tool
		expected string
	}{
		{echo[of[chan int]](), "of.V: chan int has no JSON form"},
		{echo[of[func()]](), "of.V: func() has no JSON form"},
		{echo[of[[]complex128]](), "of.V: complex128 has no JSON form"},
		{echo[of[uintptr]](), "of.V: uintptr has no JSON form"},
		{echo[of[loop]](), "no JSON form"},
		{echo[of[error]](), "of.V: the interface error has no fixed JSON form"},
		{returning("out", of[map[string]error]{}), "of.V: the interface error"},
		{echo[of[*url.URL]](), "of.V: url.URL is not a string in JSON"},
		{echo[deep](), "deep.Lines.V: chan int has no JSON form"},
		{echo[of[decimal]](), "of.V: webmcp_test.decimal has its own UnmarshalJSON, so its JSON form is unknown; " +
			"give it a JSONSchema method, or pass webmcp.WithTypeSchema"},
		{returning("out", stamped{}), "has its own MarshalJSON"},
		{echo[of[lost]](), "of.V: webmcp_test.lost has no exported fields"},
		{echo[of[map[bool]int]](), "of.V: bool cannot be a key"},
		{echo[clash](), `both named "ID"`},
		{echo[sealed](), "sealed.X: the field is behind an embedded pointer"},
		{echo[quotedString](), "quotedString.S: \",string\" on a string"},
		{returning("out", ownFlag{}), `ownFlag.Failed: a top-level "isError"`},
		{echo[any](), "use a struct or a map with string keys"},
		{echo[[]int](), "use a struct or a map with string keys"},
		{echo[map[int]int](), "use a struct or a map with string keys"},
		{echo[time.Time](), "use a struct or a map with string keys"},
	} {
		_, err := webmcp.Manifest(c.tool)
		require.ErrorContains(t, err, c.expected)
		assert.True(t, strings.HasPrefix(err.Error(), `webmcp: tool "`+c.tool.Name+`": `), err)
	}
}

func TestOutputsHaveTheirPublishedShape(t *testing.T) {
	type zero struct {
		S []string
		M map[string]int
		P *string
	}
	type omitting struct {
		S      []string  `json:",omitempty"`
		Z      []string  `json:",omitzero"`
		T      time.Time `json:",omitzero"`
		B      []byte
		Secret string `jsonschema:"-"`
	}
	type promise struct {
		N int `json:"n" jsonschema:"minimum=1"`
	}
	kept := &zero{}
	for expected, tool := range map[string]webmcp.Tool{
		`{"S":[],"M":{}}`:                   returning("out", kept),
		`{"B":""}`:                          returning("out", omitting{Secret: "s"}),
		`{"result":[null,{"S":[],"M":{}}]}`: returning("out", []*zero{nil, kept}),
		`{"result":{"S":[],"M":{}}}`:        returning[any]("out", zero{}),
		`{"result":null}`:                   returning[any]("out", nil),
		`{"result":""}`:                     returning("out", ""),
		`{"result":[]}`:                     returning[[]int]("out", nil),
		`{}`:                                returning[map[string]int]("out", nil),
		`{"a":[],"b":{"isError":true}}`:     returning("out", map[string]any{"b": map[string]bool{"isError": true}, "a": []int(nil)}),
		`{"result":"0001-01-01T00:00:00Z"}`: returning("out", time.Time{}),
		`{"v":"a` + "\uFFFD" + `"}`:         returning("out", of[string]{"a\xff"}),
		`{"n":0}`:                           returning("out", promise{}),
	} {
		assert.Equal(t, expected, requireSuccess(t, tool, `{}`))
	}
	assert.Equal(t, &zero{}, kept, "the handler's data is untouched")
	assert.Contains(t, compact(t, schemas(t, returning("out", []*int{})).OutputSchema),
		`"items":{"anyOf":[{"type":"integer"},{"type":"null"}]}`)
}

func TestOutputsThatCannotBeSentAreInternal(t *testing.T) {
	type ring struct{ Next *ring }
	loop := &ring{}
	loop.Next = loop
	cyclic := map[string]any{}
	cyclic["a"], cyclic["b"] = cyclic, cyclic
	for detail, tool := range map[string]webmcp.Tool{
		"point to itself":          returning("out", loop),
		"nested too deeply":        returning("out", cyclic),
		"v[1]: is NaN":             returning("out", of[[]float64]{[]float64{1, math.NaN()}}),
		"v: must be between":       returning("out", of[int64]{1 << 53}),
		`",string"`:                returning[any]("out", uint64(1<<60)),
		"id: must be between":      returning("out", json.RawMessage(`{"id":9007199254740993}`)),
		"nil pointer":              returning[*ring]("out", nil),
		`"isError"`:                returning("out", map[string]bool{"isError": false}),
		"no JSON form":             returning[any]("out", func() {}),
		"not valid JSON":           returning("out", decimal{"1."}),
		"a: the interface error":   returning("out", map[string]any{"a": errors.New("lost")}),
		"[0]: the interface error": returning("out", []any{&fs.PathError{Op: "open"}}),
		"has no exported fields":   returning[any]("out", struct{ lost int }{1}),
		"url.URL is not a string":  returning[any]("out", &url.URL{}),
	} {
		logged := console(t)
		message := requireFailure(t, tool, `{}`, webmcp.CodeInternal)
		assert.Contains(t, message, "may have taken place")
		assert.NotContains(t, message, detail)
		assert.Contains(t, logged(), detail)
	}
}

func TestMapsAndInterfacesKeepNothingOfTheirNeighbours(t *testing.T) {
	type tree map[int]map[string]any
	many := []any{int8(1), int16(2), int32(3), 4, uint8(5), uint16(6), uint32(7), uint(8), float32(9.5), 10.5, "11", true,
		[]int{12}, new(13), of[int]{14}}
	out := []tree{
		{3: {"c": 1, "b": map[string]any{"z": tree{9: {}}, "y": many}, "a": "x"}, 1: {"d": nil}, 2: {}},
		{7: {"e": many}},
		{},
		{4: {"a": 1, "b": 2, "c": 3, "d": 4}, 5: {"f": false}, 6: {}, 10: {}},
	}
	expected, err := json.Marshal(map[string]any{"result": out})
	require.NoError(t, err)
	assert.JSONEq(t, string(expected), requireSuccess(t, returning("maps", out), `{}`))
}
