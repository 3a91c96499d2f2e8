//go:build !js

package corpus_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-github/v93/github"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

const (
	aString   = `{"type":"string"}`
	aNumber   = `{"type":"number"}`
	aBoolean  = `{"type":"boolean"}`
	anInt16   = `{"type":"integer","minimum":-32768,"maximum":32767}`
	anInt32   = `{"type":"integer","minimum":-2147483648,"maximum":2147483647}`
	anInt64   = `{"type":"integer"}`
	aDateTime = `{"type":"string","format":"date-time"}`
	aDecimal  = `{"type":"string","format":"decimal"}`
	aUUID     = `{"type":"string","format":"uuid"}`

	noon = `"2027-01-02T12:00:00+02:00"`
	id   = `"123e4567-e89b-42d3-a456-426614174000"`
)

// orNull is for a nullable type, which echoes each value and leaves out NULL.
func orNull(values ...string) map[string]string {
	echoes := map[string]string{`null`: "", `{"Valid":true}`: "!must be"}
	for _, value := range values {
		echoes[value] = value
	}
	return echoes
}

func verifyAll(t *testing.T, rows map[string]row) {
	for name, r := range rows {
		t.Run(name, r.verify)
	}
}

func TestTimesDecimalsAndUUIDs(t *testing.T) {
	verifyAll(t, map[string]row{
		"github.Timestamp":     {echo[of[github.Timestamp]](), aDateTime, map[string]string{noon: noon, `5`: "!a date and time"}},
		"zeronull.Timestamptz": {echo[of[zeronull.Timestamptz]](), aDateTime, map[string]string{noon: noon}},
		"uuid.UUID":            {echo[of[uuid.UUID]](), aUUID, map[string]string{id: id, `"1"`: "!a UUID"}},
		"decimal.Decimal": {echo[of[decimal.Decimal]](), aDecimal, map[string]string{
			`"12345678901234567890.123"`: `"12345678901234567890.123"`, `19.99`: `"19.99"`,
			`0.12345678901234568`: "!must be a string", `"1e999999999"`: "!a decimal number",
		}},
	})
}

func TestADecimalIsAStringWhateverItsPackageIsSetTo(t *testing.T) {
	decimal.MarshalJSONWithoutQuotes = true
	defer func() { decimal.MarshalJSONWithoutQuotes = false }()
	assert.Equal(t, `{"v":"19.99"}`, resultOf(t, echo[of[decimal.Decimal]](), `{"v":"19.99"}`))
}

func TestADurationHasItsUnit(t *testing.T) {
	assert.Equal(t, `{"v":"1h30m"}`, resultOf(t, echo[of[sql.Null[time.Duration]]](), `{"v":"90m"}`))
	_, err := call(t, echo[of[time.Duration]](), `{"v":5}`)
	assert.ErrorContains(t, err, `like "1h30m"`)
}

func TestDatabaseNullsAreThePlainValue(t *testing.T) {
	verifyAll(t, map[string]row{
		"sql.NullString":      {echo[of[sql.NullString]](), aString, orNull(`"a"`, `""`)},
		"sql.NullBool":        {echo[of[sql.NullBool]](), aBoolean, orNull(`false`)},
		"sql.NullByte":        {echo[of[sql.NullByte]](), `{"type":"integer","minimum":0,"maximum":255}`, orNull(`0`)},
		"sql.NullInt16":       {echo[of[sql.NullInt16]](), anInt16, orNull(`0`)},
		"sql.NullInt32":       {echo[of[sql.NullInt32]](), anInt32, orNull(`0`)},
		"sql.NullInt64":       {echo[of[sql.NullInt64]](), anInt64, orNull(`0`)},
		"sql.NullFloat64":     {echo[of[sql.NullFloat64]](), aNumber, orNull(`1.5`)},
		"sql.NullTime":        {echo[of[sql.NullTime]](), aDateTime, orNull(noon)},
		"sql.Null of decimal": {echo[of[sql.Null[decimal.Decimal]]](), aDecimal, orNull(`"19.99"`)},
		"decimal.NullDecimal": {echo[of[decimal.NullDecimal]](), aDecimal, orNull(`"19.99"`)},
		"uuid.NullUUID":       {echo[of[uuid.NullUUID]](), aUUID, orNull(id)},
		"pgtype.Text":         {echo[of[pgtype.Text]](), aString, orNull(`"a"`, `""`)},
		"pgtype.Bool":         {echo[of[pgtype.Bool]](), aBoolean, orNull(`false`)},
		"pgtype.Int2":         {echo[of[pgtype.Int2]](), anInt16, orNull(`0`)},
		"pgtype.Int4":         {echo[of[pgtype.Int4]](), anInt32, orNull(`0`)},
		"pgtype.Int8":         {echo[of[pgtype.Int8]](), anInt64, orNull(`0`)},
		"pgtype.Float4":       {echo[of[pgtype.Float4]](), aNumber, orNull(`1.1`)},
		"pgtype.Float8":       {echo[of[pgtype.Float8]](), aNumber, orNull(`1.1`)},
		"pgtype.Numeric":      {echo[of[pgtype.Numeric]](), aNumber, orNull(`19.99`)},
		"pgtype.UUID":         {echo[of[pgtype.UUID]](), aUUID, orNull(id)},
		"pgtype.Date":         {echo[of[pgtype.Date]](), `{"type":"string","format":"date"}`, orNull(`"2027-01-02"`)},
		"pgtype.Timestamptz":  {echo[of[pgtype.Timestamptz]](), aDateTime, orNull(noon)},
		"pgtype.Timestamp": {
			echo[of[pgtype.Timestamp]](), `{"type":"string","examples":["2027-01-02T15:04:05"]}`, orNull(`"2027-01-02T12:00:00"`),
		},
		"pgtype.Interval": {
			echo[of[pgtype.Interval]](), `{"type":"string","examples":["1 mon 2 day 03:04:05"]}`, orNull(`"3 day 01:00:00"`),
		},
	})
}

func TestATimeOfDayIsARealOne(t *testing.T) {
	assert.Equal(t, `{"v":"15:04:05.000000"}`, resultOf(t, echo[of[pgtype.Time]](), `{"v":"15:04:05"}`))
	_, err := call(t, echo[of[pgtype.Time]](), `{"v":"99:99:99"}`)
	assert.ErrorContains(t, err, `like "15:04:05"`)
}

func TestARowAsSQLCWritesIt(t *testing.T) {
	type author struct {
		ID   int64
		Bio  pgtype.Text
		Born pgtype.Date
		Tags []pgtype.Text
	}
	assert.Equal(t, `{"ID":1,"Bio":"Poet","Tags":[]}`, resultOf(t, echo[author](), `{"ID":1,"Bio":"Poet","Born":"","Tags":[]}`))
	assert.Equal(t, `{"ID":0,"Tags":[null]}`, resultOf(t, returning(author{Tags: []pgtype.Text{{}}}), `{}`))
}

func TestATypeThatOnlyReadsItselfDecidesLast(t *testing.T) {
	input, _ := schemasOfV(t, echo[of[github.RequiredReviewer]]())
	assert.Contains(t, input.(map[string]any)["properties"], "reviewer")
	const team = `{"v":{"type":"Team","reviewer":{"slug":"core"}}}`
	assert.Equal(t, team, resultOf(t, echo[of[github.RequiredReviewer]](), team))
	_, err := call(t, echo[of[github.RequiredReviewer]](), `{"v":{"type":"Robot"}}`)
	assert.ErrorContains(t, err, "v: is not valid: ")
}

func TestAnOutputOfUnknownFormIsSentAndLinted(t *testing.T) {
	for expected, tool := range map[string]webmcp.Tool{
		`{"v":"a"}`:      returning(of[*structpb.Value]{structpb.NewStringValue("a")}),
		`{"v":{"id":7}}`: returning(of[fmt.Stringer]{github.User{ID: new(int64(7))}}),
	} {
		assert.JSONEq(t, expected, resultOf(t, tool, `{}`))
		assert.Contains(t, fmt.Sprint(webmcptest.Lint(t, tool)), "describe it with webmcp.WithTypeSchema")
	}
	_, err := webmcp.Manifest(returning(of[error]{}))
	assert.ErrorContains(t, err, `webmcp.WithOutput("v", nil)`)
}

func TestAnIssueHasASchemaThatHostsAccept(t *testing.T) {
	issue := github.Issue{Number: new(7), User: &github.User{Login: new("octocat")}, Body: new("Long.")}
	tool := returning(issue, webmcp.WithOutput("body", nil))
	assert.Equal(t, `{"number":7,"user":{"login":"octocat"}}`, resultOf(t, tool, `{}`))

	published := handler.Of(tool.Handler).OutputSchema
	assert.Less(t, len(published), 32_000)
	assert.Empty(t, handler.Of(tool.Handler).Notes, "nothing is left undescribed")
	var schema struct {
		Defs map[string]json.RawMessage `json:"$defs"`
	}
	require.NoError(t, json.Unmarshal(published, &schema))
	assert.Contains(t, schema.Defs, "User")
}
