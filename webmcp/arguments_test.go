package webmcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// of is a struct with one required field.
type of[T any] struct {
	V T `json:"v"`
}

// An expectation is the JSON that the handler gets for "v", or "!" and part of the error message.
type expectations map[string]string

// assertAll sends each value as "v" to a tool that echoes it.
func (v expectations) assertAll(t *testing.T, tool webmcp.Tool) {
	t.Helper()
	for sent, expected := range v {
		arguments := `{"v":` + sent + `}`
		if expectedError, rejected := strings.CutPrefix(expected, "!"); rejected {
			assert.Contains(t, requireFailure(t, tool, arguments, webmcp.CodeInvalidInput), expectedError, sent)
		} else {
			assert.JSONEq(t, `{"v":`+expected+`}`, requireSuccess(t, tool, arguments), sent)
		}
	}
}

func TestArgumentsAsAgentsSendThem(t *testing.T) {
	type color struct {
		V string `json:"v" jsonschema:"enum=red,enum=blue"`
	}
	type bigID struct {
		V int64 `json:"v,string"`
	}
	type smallID struct {
		V int8 `json:"v,string"`
	}
	type limit struct {
		V int `json:"v" jsonschema:"default=5"`
	}
	type note struct {
		V string `json:"v" jsonschema:"default=none"`
	}
	type date struct {
		V string `json:"v" jsonschema:"format=date"`
	}
	type short struct {
		V string `json:"v" jsonschema:"maxLength=2"`
	}
	type nullable struct {
		V *int `json:"v" jsonschema:"nullable,default=3"`
	}
	const integer, unsafe = "!must be an integer", "!between -9007199254740991 and 9007199254740991"
	for name, c := range map[string]struct {
		tool     webmcp.Tool
		expected expectations
	}{
		"integer": {echo[of[int]](), expectations{
			`"5"`: "5", `" 5 "`: "5", `5.0`: "5", `"5.0"`: "5", `1e2`: "100", `"-7"`: "-7",
			`3.5`: integer, `"five"`: integer, `"1,000"`: integer, `"1.000"`: integer, `"0x10"`: integer, `"010"`: integer,
			`true`: integer, `[5]`: integer, `1e21`: unsafe, `null`: integer, `""`: integer,
		}},
		"int64": {echo[of[int64]](),
			expectations{`9007199254740991`: "9007199254740991", `9007199254740993`: "!,string", `"-9007199254740993"`: unsafe}},
		"quoted": {echo[bigID](), expectations{`"9007199254740993"`: `"9007199254740993"`, `7`: `"7"`, `"x"`: "!pattern",
			`"9999999999999999999"`: "!out of range", `9007199254740993`: "!must be a string"}},
		"quoted8": {echo[smallID](), expectations{`"-128"`: `"-128"`, `"127"`: `"127"`, `"128"`: "!pattern"}},
		"big.Int": {echo[of[*big.Int]](), expectations{`1e2`: "100", `"5.0"`: "5", `9007199254740993`: unsafe}},
		"uint8":   {echo[of[uint8]](), expectations{`255`: "255", `300`: "!at most 255, got 300", `-1`: "!at least 0"}},
		"float32": {echo[of[float32]](), expectations{`0.1`: "0.1", `1e39`: "!at most"}},
		"number": {echo[of[float64]](), expectations{`"19.99"`: "19.99", `"0.125"`: "0.125", `1e21`: "1e21", `"19,99"`: "!a number",
			`"$5"`: "!a number", `"NaN"`: "!a number", `"1e999"`: "!64 bits"}},
		"boolean": {echo[of[bool]](), expectations{`"true"`: "true", `"False"`: "false", `1`: "!true or false", `"yes"`: "!true or false"}},
		"string": {echo[of[string]](), expectations{
			`"02134"`: `"02134"`, `"true"`: `"true"`, `"[1]"`: `"[1]"`, `" a "`: `" a "`, `"\ufeff<\"\n\u0001é>"`: `"\ufeff<\"\n\u0001é>"`,
			`123`: `"123"`, `1.5`: "!a string", `true`: "!a string", `9007199254740993`: "!a string",
		}},
		"enum": {echo[color](), expectations{`"Blue"`: `"blue"`, `"green"`: `!must be one of "red", "blue", got "green"`}},
		"list": {echo[of[[]string]](), expectations{`"[\"a\"]"`: `["a"]`, `"[{}]"`: "!v[0]: must be a string", `"a"`: "!an array",
			`"a,b"`: "!an array", `"\"[]\""`: "!an array"}},
		"object":   {echo[of[struct{ X int }]](), expectations{`"{\"x\":1}"`: `{"X":1}`, `"{}"`: "!v.X: is required"}},
		"array":    {echo[of[[2]int]](), expectations{`[1,2]`: "[1,2]", `[1]`: "!at least 2 items", `[1,2,3]`: "!at most 2 items"}},
		"default":  {echo[limit](), expectations{`null`: "5", `""`: "5", `0`: "0"}},
		"optional": {echo[note](), expectations{`""`: `""`, `null`: `"none"`}},
		"nullable": {echo[nullable](), expectations{`"4"`: "4", `""`: "3", `true`: integer}},
		"time": {echo[of[time.Time]](), expectations{
			`"2027-01-02T10:00:00+01:00"`: `"2027-01-02T10:00:00+01:00"`, `"2027-01-02t10:00:00z"`: `"2027-01-02T10:00:00Z"`,
			`"2027-01-02"`: `!like "2027-01-02T15:04:05+01:00"`, `"01/02/2027"`: "!like", `"2016-12-31T23:59:60Z"`: "!leap second",
		}},
		"date": {echo[date](), expectations{`"2027-02-28"`: `"2027-02-28"`, `"2027-02-30"`: "!a real date"}},
		"code points": {echo[short](),
			expectations{`"\ud83d\ude00\ud83d\ude00"`: `"\ud83d\ude00\ud83d\ude00"`, `"abc"`: "!at most 2 characters, got 3"}},
		"bytes": {echo[of[[]byte]](), expectations{`"aGk="`: `"aGk="`, `"hi!"`: "!v: must be standard base64"}},
		"text":  {echo[of[[]netip.Addr]](), expectations{`["::1"]`: `["::1"]`, `["::1","x"]`: "!v[1]: is not valid"}},
		"int keys": {echo[of[map[int]bool]](),
			expectations{`{"-1":true}`: `{"-1":true}`, `{"01":true}`: "!not a valid key", `{"1":null}`: "!true or false"}},
		"text keys":   {echo[of[map[netip.Addr]int]](), expectations{`{"::1":1,"0::1":2}`: "!same as an earlier key"}},
		"any":         {echo[of[any]](), expectations{`{"__proto__":["5",null]}`: `{"__proto__":["5",null]}`, `[9007199254740993]`: unsafe}},
		"json.Number": {echo[of[json.Number]](), expectations{`1.5`: "1.5", `"abc"`: "!a number", `9007199254740993`: unsafe}},
	} {
		t.Run(name, func(t *testing.T) { c.expected.assertAll(t, c.tool) })
	}
	assert.JSONEq(t, `{"v":5}`, requireSuccess(t, echo[limit](), `{}`))
	assert.JSONEq(t, `{"v":3}`, requireSuccess(t, echo[nullable](), `{}`))
	assert.JSONEq(t, `{}`, requireSuccess(t, echo[nullable](), `{"v":null}`))
	assert.Equal(t, "v: is required; send an integer", requireFailure(t, echo[of[int]](), `{}`, webmcp.CodeInvalidInput))
}

func TestKeys(t *testing.T) {
	type input struct {
		Query    string `json:"query,omitempty"`
		MaxPrice int    `json:"maxPrice,omitempty"`
		N        int    `json:"n,omitempty" jsonschema:"maximum=10"`
		Admin    bool   `json:"admin" jsonschema:"-"`
	}
	for _, key := range []string{"max_price", "MaxPrice", "max-price"} {
		assert.JSONEq(t, `{"maxPrice":3}`, requireSuccess(t, echo[input](), `{"`+key+`":3}`))
	}
	never := tool("never", func(_ context.Context, in input) (none, error) {
		t.Errorf("the handler got %+v", in)
		return none{}, nil
	})
	for arguments, expectedError := range map[string]string{
		`{"n":1,"N":99}`:                 `N: unknown key; "n" is already given`,
		`{"N":99,"n":1}`:                 `N: unknown key`,
		`{"N":99}`:                       `n: must be at most 10, got 99`,
		`{"max_price":1,"MaxPrice":2}`:   `MaxPrice: unknown key`,
		`{"qeury":"a"}`:                  `qeury: unknown key; did you mean "query"?`,
		`{"admin":true}`:                 `admin: unknown key; the keys are query, maxPrice, n`,
		`{"__proto__":{"maxPrice":"x"}}`: `__proto__: unknown key`,
		`[]`:                             `must be an object, got an array`,
	} {
		assert.Contains(t, requireFailure(t, never, arguments, webmcp.CodeInvalidInput), expectedError)
	}
	assert.Equal(t, "{}", requireSuccess(t, echo[none](), `{}`))
	requireFailure(t, echo[none](), `[]`, webmcp.CodeInvalidInput)
}

func TestAllValidationErrorsAreReported(t *testing.T) {
	type line struct {
		SKU string `json:"sku"`
		Qty int    `json:"qty" jsonschema:"minimum=1"`
	}
	assert.Equal(t, "qty: must be at least 1, got -4\nsku: is required; send a string",
		requireFailure(t, echo[line](), `{"qty":-4}`, webmcp.CodeInvalidInput))

	arguments := `{"v":[` + strings.Repeat(`{"qty":1},`, 50) + `{}]}`
	errorLines := strings.Split(requireFailure(t, echo[of[[]line]](), arguments, webmcp.CodeInvalidInput), "\n")
	assert.Equal(t, []string{"v[19].sku: is required; send a string", "(only the first 20 faults are shown)"}, errorLines[19:])
}

func TestLimitsOnArguments(t *testing.T) {
	length := tool("length", func(_ context.Context, in of[string]) (int, error) { return len(in.V), nil })
	const room = 4<<20 - len(`{"v":""}`)
	assert.Equal(t, fmt.Sprintf(`{"result":%d}`, room), requireSuccess(t, length, `{"v":"`+strings.Repeat("a", room)+`"}`))
	assert.Contains(t, requireFailure(t, length, `{"v":"`+strings.Repeat("a", room+1)+`"}`, webmcp.CodeInvalidInput), "limit of 4 MiB")

	type chain struct {
		Next *chain `json:"n"`
	}
	nest := func(levels int) string {
		return strings.Repeat(`{"n":`, levels-1) + "{}" + strings.Repeat("}", levels-1)
	}
	assert.Equal(t, nest(64), requireSuccess(t, echo[chain](), nest(64)))
	quoted, _ := json.Marshal(nest(64))
	for _, arguments := range []string{nest(65), `{"n":` + string(quoted) + `}`} {
		assert.Contains(t, requireFailure(t, echo[chain](), arguments, webmcp.CodeInvalidInput), "limit of 64 levels")
	}
}

func TestCaseIsNotRepairedIntoAnotherUnit(t *testing.T) {
	among := func(choices ...string) webmcp.Tool {
		return echo[of[string]](webmcp.WithInput("v", map[string]any{"enum": choices}))
	}
	const rejected = "!must be"
	expectations{`"Mb"`: rejected, `"mb"`: rejected, `"b"`: rejected, `"MB"`: `"MB"`}.assertAll(t, among("B", "KB", "MB"))
	expectations{`"mW"`: rejected, `"mw"`: rejected}.assertAll(t, among("MW"))
	expectations{`"MW"`: rejected, `"MBps"`: rejected, `"Percent"`: `"percent"`}.assertAll(t, among("mW", "Mbps", "percent", "count", "ratio"))
	expectations{`"1m"`: rejected}.assertAll(t, among("1d", "1w", "1M"))
	expectations{`"usd"`: `"USD"`, `"BLUE"`: `"blue"`, `"Blue"`: `"blue"`, `"iphone"`: `"iPhone"`}.assertAll(t, among("USD", "blue", "iPhone"))
	expectations{`"M"`: `"m"`, `"XL"`: `"xl"`}.assertAll(t, among("s", "m", "l", "xl"))
	expectations{`"gb"`: `"GB"`}.assertAll(t, among("DE", "GB", "US"))
}

func TestAFloat32IsCheckedAsItArrives(t *testing.T) {
	type share struct {
		V float32 `json:"v" jsonschema:"exclusiveMinimum=0,exclusiveMaximum=1"`
	}
	type distinct struct {
		V []float32 `json:"v" jsonschema:"uniqueItems,maximum=0.1"`
	}
	expectations{
		`1e-50`: "!v: must be more than 0, got 0", `0.9999999999`: "!less than 1", `0.1234567891`: `0.12345679`,
	}.assertAll(t, echo[share]())
	expectations{`[0.1]`: `[0.1]`, `[0.05,0.050000000001]`: "!v[1]: repeats"}.assertAll(t, echo[distinct]())
}

func TestEmptyTextIsAbsentWhereItIsInvalid(t *testing.T) {
	type filters struct {
		Color string    `json:"color,omitempty" jsonschema:"enum=red"`
		Mode  string    `json:"mode,omitempty" jsonschema:"enum=NULL"`
		Since time.Time `json:"since,omitzero"`
		Tags  []string  `json:"tags,omitempty"`
		ID    int64     `json:"id,string,omitempty"`
		Note  *string   `json:"note"`
	}
	for _, text := range []string{`""`, `"null"`} {
		all := strings.ReplaceAll(`{"color":?,"since":?,"tags":?,"id":?,"note":?}`, "?", text)
		assert.Equal(t, `{"note":`+text+`}`, requireSuccess(t, echo[filters](), all))
	}
	assert.Equal(t, `{"mode":"NULL"}`, requireSuccess(t, echo[filters](), `{"mode":"null"}`))
	expectations{`""`: "!a date and time", `"null"`: "!a date and time"}.assertAll(t, echo[of[time.Time]]())
}

func TestTheLibrarysOwnMessagesAreASCII(t *testing.T) {
	for _, sent := range []string{`9007199254740993`, `"` + strings.Repeat("long", 99) + `"`} {
		assert.Regexp(t, `^[ -~]*$`, requireFailure(t, echo[of[int]](), `{"v":`+sent+`}`, webmcp.CodeInvalidInput))
	}
}

func TestArgumentsThatWouldFillMemoryAreRejected(t *testing.T) {
	type roomy struct {
		Cells [100]int `json:"cells,omitzero"`
	}
	type filled struct {
		A, B, C, D int `jsonschema:"default=1"`
	}
	many := `{"v":[` + strings.Repeat(`{},`, 300_000) + `{}]}`
	for _, tool := range []webmcp.Tool{newInputTool[of[[]roomy]](), newInputTool[of[[]filled]]()} {
		assert.Contains(t, requireFailure(t, tool, many, webmcp.CodeInvalidInput), "48 MiB of memory")
	}
	requireSuccess(t, newInputTool[of[[]none]](), many)
}
