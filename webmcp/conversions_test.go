package webmcp_test

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

type (
	timestamp struct{ time.Time }
	// day, unixTime and maybeTime each write the time in a way of their own.
	day       struct{ time.Time }
	unixTime  struct{ time.Time }
	maybeTime struct{ time.Time }
)

func (d day) MarshalJSON() ([]byte, error) { return json.Marshal(d.Format(time.DateOnly)) }
func (d *day) UnmarshalJSON(data []byte) (err error) {
	d.Time, err = time.Parse(`"2006-01-02"`, string(data))
	return err
}

func (u unixTime) MarshalJSON() ([]byte, error) { return json.Marshal(u.Unix()) }

func (m maybeTime) MarshalJSON() ([]byte, error) {
	if m.IsZero() {
		return []byte("null"), nil
	}
	return m.Time.MarshalJSON()
}

// These have none of the methods of time.Time.
type (
	bareTime time.Time
	dueDate  time.Time
)

func (d dueDate) MarshalJSON() ([]byte, error) { return day{time.Time(d)}.MarshalJSON() }
func (d *dueDate) UnmarshalJSON(data []byte) error {
	read, err := time.Parse(`"2006-01-02"`, string(data))
	*d = dueDate(read)
	return err
}

// UUID has the methods of the real ones.
type UUID [16]byte

func (u UUID) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%x-%x-%x-%x-%x", u[:4], u[4:6], u[6:8], u[8:10], u[10:]), nil
}

func (u *UUID) UnmarshalText(text []byte) error {
	_, err := hex.Decode(u[:], bytes.ReplaceAll(text, []byte("-"), nil))
	return err
}

// span reads itself, and is written in the ordinary way.
type span struct {
	From int `json:"from" jsonschema:"minimum=1"`
	To   int `json:"to"`
}

func (s *span) UnmarshalJSON(data []byte) error {
	type plain span
	if err := json.Unmarshal(data, (*plain)(s)); err != nil || s.From <= s.To {
		return err
	}
	return errors.New("from is after to")
}

func TestTypesWithTheirOwnJSONForm(t *testing.T) {
	const (
		dateTime = `{"type":"string","format":"date-time"}`
		noon     = `"2027-01-02T12:00:00Z"`
		id       = `"123e4567-e89b-42d3-a456-426614174000"`
	)
	for name, c := range map[string]struct {
		tool     webmcp.Tool
		schema   string
		expected expectations
	}{
		"embedded time": {echo[of[timestamp]](), dateTime, expectations{noon: noon, `"noon"`: "!a date and time"}},
		"its own date": {echo[of[day]](), `{"type":"string","format":"date"}`,
			expectations{`"2027-01-02"`: `"2027-01-02"`, noon: "!a real date"}},
		"defined time": {echo[of[bareTime]](), dateTime, expectations{noon: noon}},
		"defined day":  {echo[of[dueDate]](), `{"type":"string","format":"date"}`, expectations{`"2027-01-02"`: `"2027-01-02"`}},
		"NullString":   {echo[of[sql.NullString]](), `{"type":"string"}`, expectations{`""`: `""`, `{"Valid":true}`: "!a string"}},
		"NullInt16":    {echo[of[sql.NullInt16]](), `{"type":"integer","minimum":-32768,"maximum":32767}`, expectations{`"0"`: `0`}},
		"NullTime":     {echo[of[sql.NullTime]](), dateTime, expectations{noon: noon}},
		"Null[T]":      {echo[of[sql.Null[[]bool]]](), `{"type":"array","items":{"type":"boolean"}}`, expectations{`[true]`: `[true]`}},
		"UUID":         {echo[of[UUID]](), `{"type":"string","format":"uuid"}`, expectations{id: id, `"1"`: "!a UUID"}},
		"own UnmarshalJSON": {
			echo[of[span]](),
			`{"type":"object","properties":{"from":{"type":"integer","minimum":1},"to":{"type":"integer"}},` +
				`"required":["from","to"],"additionalProperties":false}`,
			expectations{`{"from":"1","to":2.0}`: `{"from":1,"to":2}`, `{"from":0,"to":2}`: "!at least 1", `{"from":3,"to":2}`: "!from is after to"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.JSONEq(t, c.schema, getInputProperty(t, c.tool))
			assert.JSONEq(t, c.schema, getOutputProperty(t, c.tool))
			c.expected.assertAll(t, c.tool)
		})
	}
}

func TestADurationHasItsUnit(t *testing.T) {
	expectations{
		`"1h30m"`: `"1h30m"`, `"90m"`: `"1h30m"`, `"60m"`: `"1h"`, `"-1.5µs"`: `"-1.5us"`, `"10m10s"`: `"10m10s"`, `"0"`: `"0s"`,
		`5`: `!like "1h30m"`, `"5"`: `!like "1h30m"`, `"2d"`: `!like "1h30m"`, `"9999999h"`: "!under 290 years",
	}.assertAll(t, echo[of[time.Duration]]())
	type withDefaultDuration struct {
		V time.Duration `json:"v" jsonschema:"default=30s"`
	}
	assert.Equal(t, `{"v":"30s"}`, requireSuccess(t, echo[withDefaultDuration](), `{"v":""}`))
	assert.Equal(t, `{"a":"2s"}`, requireSuccess(t, returning("out", map[string]any{"a": 2 * time.Second}), `{}`))
}

// These read and write themselves, and give no other sign of their form.
type (
	interval struct{ length time.Duration }
	document struct{ raw []byte }
	weight   struct{ grams int }
)

func (i interval) MarshalJSON() ([]byte, error) { return json.Marshal(i.length.String()) }
func (i *interval) UnmarshalJSON(data []byte) (err error) {
	i.length, err = time.ParseDuration(strings.Trim(string(data), `"`))
	return err
}

func (d document) MarshalJSON() ([]byte, error) { return json.RawMessage(d.raw).MarshalJSON() }
func (d *document) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, (*json.RawMessage)(&d.raw))
}

func (w weight) MarshalJSON() ([]byte, error)     { return json.Marshal(w.grams) }
func (w *weight) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &w.grams) }

func TestAnInputIsDescribedByTheJSONThatItsMethodsKeep(t *testing.T) {
	assert.JSONEq(t, `{"type":"string","examples":["1h30m0s"]}`, getInputProperty(t, echo[of[interval]]()))
	assert.JSONEq(t, `{"type":"integer"}`, getInputProperty(t, echo[of[weight]]()))
	assert.JSONEq(t, `{}`, getInputProperty(t, echo[of[document]]()))
	assert.JSONEq(t, `{}`, getOutputProperty(t, echo[of[weight]]()), "another value may be written otherwise")
	expectations{`"90m"`: `"1h30m0s"`, `"soon"`: "!is not valid: time: invalid duration", `[]`: "!a string"}.assertAll(t, echo[of[interval]]())
	expectations{`"5"`: `5`}.assertAll(t, echo[of[weight]]())
	assert.Contains(t, getLintNotes(newInputTool[of[weight]]())[0], "may admit more than it takes")
}

// coupon is a JSON column, and no nullable value.
type coupon struct {
	Code  string
	Valid bool
}

func (*coupon) Scan(any) error              { return nil }
func (coupon) Value() (driver.Value, error) { return nil, nil }

func TestAMissingValueIsLeftOutOrNull(t *testing.T) {
	for _, sent := range []string{`{}`, `{"v":null}`} {
		assert.Equal(t, `{}`, requireSuccess(t, echo[of[sql.NullString]](), sent))
	}
	for expected, tool := range map[string]webmcp.Tool{
		`{}`:                        returning("out", of[maybeTime]{}),
		`{"result":[null]}`:         returning("out", []sql.NullBool{{}}),
		`{"a":null}`:                returning("out", map[string]maybeTime{"a": {}}),
		`{"result":null}`:           returning("out", sql.NullInt64{}),
		`{"Code":"","Valid":false}`: returning("out", coupon{}),
	} {
		assert.Equal(t, expected, requireSuccess(t, tool, `{}`))
		require.NoError(t, handler.Of(tool.Handler).CheckResult([]byte(expected)), "the schema admits it")
	}
}

func TestAnOutputOfUnknownFormIsSent(t *testing.T) {
	for expected, tool := range map[string]webmcp.Tool{
		`{"v":[1]}`:   returning("out", of[decimal]{decimal{"[1]"}}),
		`{"v":60}`:    returning("out", of[unixTime]{unixTime{time.Unix(60, 0)}}),
		`{"v":"::1"}`: returning("out", of[fmt.Stringer]{netip.IPv6Loopback()}),
	} {
		assert.Equal(t, expected, requireSuccess(t, tool, `{}`))
		assert.JSONEq(t, `{}`, getOutputProperty(t, tool))
	}
	_, err := webmcp.Manifest(newInputTool[of[fmt.Stringer]]())
	assert.ErrorContains(t, err, "nothing can be decoded into it")
}

type (
	flavour string
	spice   int
)

func (flavour) Enum() []any { return []any{flavour("mint"), "lime", flavour("mint")} }
func (*spice) Enum() []any  { return []any{1, spice(2)} }

type namedDay struct{ weekday }

func (namedDay) Enum() []any { return []any{namedDay{1}} }

func TestAnEnumMethodListsTheChoices(t *testing.T) {
	const flavours = `{"type":"string","enum":["mint","lime"]}`
	type narrowed struct {
		V flavour `json:"v" jsonschema:"enum=mint"`
	}
	type quoted struct {
		V spice `json:"v,string"`
	}
	assert.JSONEq(t, flavours, getInputProperty(t, echo[of[*flavour]]()))
	assert.JSONEq(t, `{"type":"array","items":`+flavours+`}`, getOutputProperty(t, echo[of[[]flavour]]()))
	assert.JSONEq(t, `{"type":"string","enum":["mint"]}`, getInputProperty(t, echo[narrowed]()))
	assert.JSONEq(t, `{"type":"integer","enum":[1,2]}`, getInputProperty(t, echo[of[spice]]()))
	assert.JSONEq(t, `{"type":"string","enum":["1","2"]}`, getInputProperty(t, echo[quoted]()))
	assert.JSONEq(t, `{"type":"string","enum":["Monday"]}`, getInputProperty(t, echo[of[namedDay]]()))
	anyFlavour := webmcp.WithOutput("v", map[string]any{"enum": nil})
	assert.JSONEq(t, `{"type":"string"}`, getOutputProperty(t, echo[of[flavour]](anyFlavour)))
	assert.JSONEq(t, flavours, getInputProperty(t, echo[of[flavour]](anyFlavour)))
	expectations{`{"lime":1}`: `{"lime":1}`, `{"salt":1}`: `!not a valid key: must be one of "mint", "lime"`}.assertAll(t,
		echo[of[map[flavour]spice]]())
}

// mood has a constant that it will not write, and one that it will not read.
type mood int

func (mood) Enum() []any { return []any{mood(0), mood(1), mood(2)} }

func (m mood) MarshalText() ([]byte, error) {
	if m == 0 {
		return nil, errors.New("the mood is not set")
	}
	return []byte([]string{1: "calm", 2: "unknown"}[m]), nil
}

func (m *mood) UnmarshalText(text []byte) error {
	if string(text) != "calm" {
		return errors.New("no such mood")
	}
	*m = 1
	return nil
}

func TestAChoiceThatCannotBeEncodedIsNotOffered(t *testing.T) {
	assert.JSONEq(t, `{"type":"string","enum":["calm"]}`, getInputProperty(t, echo[of[mood]]()))
	assert.JSONEq(t, `{"type":"string","enum":["calm","unknown"]}`, getOutputProperty(t, echo[of[mood]]()))
}

// Commented has the method that "webmcp generate" writes.
type Commented struct {
	V      string `json:"v"`
	Tagged string `json:"tagged" jsonschema_description:"From the tag."`
}

func (*Commented) WebMCPDocs() (of any, docs map[string]string) {
	return (*Commented)(nil), map[string]string{"": "The struct.", "V": "The field.", "Tagged": "From the comment."}
}

func TestGeneratedDocsDescribeOnlyTheirOwnStruct(t *testing.T) {
	type outer struct {
		Commented
		Tagged int `json:"other"`
	}
	const fields = `"v":{"type":"string","description":"The field."},"tagged":{"type":"string","description":"From the tag."}`
	assert.JSONEq(t, `{"type":"object","description":"The struct.","properties":{`+fields+`},`+
		`"required":["v","tagged"],"additionalProperties":false}`,
		string(schemas(t, echo[Commented]()).InputSchema))
	assert.JSONEq(t, `{"type":"object","properties":{`+fields+`,"other":{"type":"integer"}},`+
		`"required":["v","tagged","other"],"additionalProperties":false}`, string(schemas(t, echo[outer]()).InputSchema))
}

type (
	holdsCommented struct{ Commented }
	behindNil      struct{ *holdsCommented }
)

func TestAPromotedDocsMethodMayBeBehindANilPointer(t *testing.T) {
	assert.JSONEq(t, `{"type":"string","description":"The field."}`, getOutputProperty(t, returning("out", behindNil{})))
}

// Each of these contains eight of the last, which inline makes 4,096 leaves.
type (
	eight[T any] struct{ A, B, C, D, E, F, G, H T }
	vast         = eight[eight[eight[eight[bool]]]]
)

func TestALargeOutputDefinesEachRepeatedTypeOnce(t *testing.T) {
	large := string(schemas(t, returning("out", vast{})).OutputSchema)
	assert.Equal(t, 8, strings.Count(large, `"boolean"`))
	require.NoError(t, handler.Of(returning("out", vast{}).Handler).CheckResult([]byte(requireSuccess(t, returning("out", vast{}), `{}`))))
	assert.NotContains(t, string(schemas(t, returning("out", eight[eight[bool]]{})).OutputSchema), "$ref")
	assert.NotContains(t, string(schemas(t, newInputTool[eight[eight[eight[bool]]]]()).InputSchema), "$ref")

	edited := returning("out", vast{}, webmcp.WithOutput("A.A.A.A", nil))
	assert.Equal(t, 4095, strings.Count(requireSuccess(t, edited, `{}`), "false"), "an edit stays where its path points")
}
