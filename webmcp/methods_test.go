package webmcp_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func assertDefinitionError(t *testing.T, tool webmcp.Tool, expected string) {
	t.Helper()
	assert.ErrorContains(t, handler.Of(tool.Handler).Err, expected)
}

// assertEncodingError returns out inside an interface, where no schema describes it.
func assertEncodingError(t *testing.T, out any, expected string) {
	t.Helper()
	readLog := console(t)
	requireFailure(t, returning("out", out), `{}`, webmcp.CodeInternal)
	assert.Contains(t, readLog(), expected)
}

// decodeArguments returns what a handler receives.
func decodeArguments[In any](t *testing.T, arguments string, opts ...webmcp.Option) (received In) {
	t.Helper()
	record := func(_ context.Context, in In) (none, error) {
		received = in
		return none{}, nil
	}
	requireSuccess(t, tool("record", record, opts...), arguments)
	return received
}

type (
	maskedSecret string
	maskedCard   struct{ Number string }
	maskedSSN    struct{ sql.NullString }
)

func (maskedSecret) MarshalJSONTo(e *jsontext.Encoder) error {
	return e.WriteToken(jsontext.String("***"))
}
func (c maskedCard) AppendText(b []byte) ([]byte, error) { return append(b, "*"+c.Number[12:]...), nil }
func (maskedSSN) MarshalText() ([]byte, error)           { return []byte("***-**"), nil }

func TestAMarshalMethodMasksItsValueWhereverItAppears(t *testing.T) {
	secret, card := maskedSecret("hunter2"), maskedCard{"4111111111111111"}
	ssn := maskedSSN{sql.NullString{String: "078-05", Valid: true}}
	for _, c := range []struct {
		tool     webmcp.Tool
		expected string
	}{
		{returning("out", secret), `{"result":"***"}`},
		{returning("out", of[*maskedSecret]{&secret}), `{"v":"***"}`},
		{returning("out", of[[]maskedSecret]{[]maskedSecret{secret}}), `{"v":["***"]}`},
		{returning("out", of[sql.Null[maskedSecret]]{sql.Null[maskedSecret]{V: secret, Valid: true}}), `{"v":"***"}`},
		{returning("out", map[string]any{"a": secret, "b": card, "c": ssn}), `{"a":"***","b":"*1111","c":"***-**"}`},
		{returning("out", of[maskedCard]{card}), `{"v":"*1111"}`},
		{returning("out", map[maskedCard]int{card: 1}), `{"*1111":1}`},
		{returning("out", of[maskedSSN]{ssn}), `{"v":"***-**"}`},
	} {
		assert.Equal(t, c.expected, requireSuccess(t, c.tool, `{}`))
		assert.NoError(t, handler.Of(c.tool.Handler).CheckResult([]byte(c.expected)))
	}
}

type (
	guardedRole string
	wholeCents  int
)

func (r *guardedRole) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if err := jsonv2.UnmarshalDecode(d, (*string)(r)); err != nil || *r != "admin" {
		return err
	}
	return errors.New("admin is reserved")
}

func (c *wholeCents) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	err := jsonv2.UnmarshalDecode(d, (*int)(c))
	*c *= 100
	return err
}

func TestUnmarshalJSONFromDecides(t *testing.T) {
	expectations{`"guest"`: `"guest"`, `"admin"`: "!v: is not valid: admin is reserved"}.assertAll(t, echo[of[guardedRole]]())
	expectations{`[12]`: `[1200]`}.assertAll(t, echo[of[[]wholeCents]]())
}

// timeoutPolicy delegates to encoding/json/v2, whose own defaults reject a duration.
type timeoutPolicy struct{ Limit time.Duration }

func (p timeoutPolicy) MarshalJSONTo(e *jsontext.Encoder) error {
	type plain timeoutPolicy
	return jsonv2.MarshalEncode(e, plain(p))
}

// tokenCount writes that many values. A negative count declines.
type tokenCount int

func (n tokenCount) MarshalJSONTo(e *jsontext.Encoder) (err error) {
	if n < 0 {
		return errors.ErrUnsupported
	}
	for range n {
		err = e.WriteToken(jsontext.True)
	}
	return err
}

func TestAStreamingMethodIsCalledAsByEncodingJSON(t *testing.T) {
	assert.Equal(t, `{"v":{"Limit":5}}`, requireSuccess(t, returning("out", of[timeoutPolicy]{timeoutPolicy{5}}), `{}`))
	assert.Equal(t, `{"v":-1}`, requireSuccess(t, returning("out", of[tokenCount]{-1}), `{}`))
	for _, count := range []tokenCount{0, 2} {
		assertEncodingError(t, of[tokenCount]{count}, "exactly one JSON value")
	}
}

type (
	namedAddress struct {
		netip.Addr
		Name string
	}
	wrappedAddress struct{ namedAddress }
	labelledSpan   struct {
		span
		Label string
	}
	// ownAddress overrides the promoted method, so it loses nothing.
	ownAddress[T any] struct {
		netip.Addr
		Name T
	}
)

func (a ownAddress[T]) AppendText(b []byte) ([]byte, error) { return append(b, "own"...), nil }

func TestAPromotedMethodMustNotDropAField(t *testing.T) {
	assertDefinitionError(t, returning("out", namedAddress{}), "from the netip.Addr that it embeds, so Name would be lost")
	assertDefinitionError(t, returning("out", of[[]wrappedAddress]{}), "so Name would be lost")
	assertDefinitionError(t, newInputTool[of[namedAddress]](), "so Name would be lost")
	assertDefinitionError(t, newInputTool[labelledSpan](), "so Label would be lost")
	assertEncodingError(t, namedAddress{}, "so Name would be lost")
	assert.Equal(t, `{"v":"own"}`, requireSuccess(t, returning("out", of[ownAddress[int]]{}), `{}`))
}

type (
	// plainAccount is what a MarshalJSON method passes to encoding/json, which ignores jsonschema:"-".
	plainAccount struct {
		Name string `json:"name"`
		Hash string `json:"hash" jsonschema:"-"`
	}
	marshaledAccount plainAccount
	accountHolder    struct{ accounts []plainAccount }
	marshaledUser    struct {
		Name  string `json:"name"`
		Token string `json:"token"`
		Hash  string `json:"-" jsonschema:"-"`
	}
)

func (a marshaledAccount) MarshalJSON() ([]byte, error) { return json.Marshal(plainAccount(a)) }
func (a *marshaledAccount) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, (*plainAccount)(a))
}
func (h accountHolder) MarshalJSON() ([]byte, error) { return json.Marshal(h.accounts) }
func (u marshaledUser) MarshalJSON() ([]byte, error) {
	type plain marshaledUser
	return json.Marshal(plain(u))
}

func TestAJSONMethodCannotExposeAHiddenField(t *testing.T) {
	assertDefinitionError(t, returning("out", marshaledAccount{}), `may send the hidden field webmcp_test.marshaledAccount.Hash`)
	assertDefinitionError(t, returning("out", accountHolder{}), `tag that field json:"-"`)
	assertEncodingError(t, marshaledAccount{}, "may send the hidden field")

	removal := webmcp.WithOutput("token", nil)
	assertDefinitionError(t, returning("out", marshaledUser{}, removal), `cannot edit "token"`)
	assert.Equal(t, `{"result":{"name":"","token":""}}`, requireSuccess(t, returning("out", marshaledUser{Hash: "x7"}), `{}`))
}

type (
	pageParams struct {
		Limit int    `json:"limit"`
		Name  string `json:"name"`
	}
	embeddedStruct struct {
		Name   bool       `json:"name"`
		Params pageParams `json:",embed"`
	}
	embeddedPointer struct {
		Params *pageParams `json:",embed"`
	}
	embeddedMap struct {
		Name  string         `json:"name"`
		Admin int            `json:"admin" jsonschema:"-"`
		Rest  map[string]int `json:",embed"`
	}
	embeddedValue struct {
		Name string         `json:"name"`
		Rest jsontext.Value `json:",embed"`
	}
)

func TestTheEmbedOptionFlattens(t *testing.T) {
	for arguments, tool := range map[string]webmcp.Tool{
		`{"name":true,"limit":2}`:      echo[embeddedStruct](),
		`{"limit":2,"name":"a"}`:       echo[embeddedPointer](),
		`{}`:                           echo[embeddedPointer](),
		`{"name":"a","b":1,"c":2}`:     echo[embeddedMap](),
		`{"name":"a","b":[1],"c":"d"}`: echo[embeddedValue](),
	} {
		assert.Equal(t, arguments, requireSuccess(t, tool, arguments))
		assert.NoError(t, handler.Of(tool.Handler).CheckResult([]byte(arguments)))
	}
	assert.JSONEq(t, `{"type":"object","properties":{"name":{"type":"string"}},"required":["name"],"additionalProperties":{"type":"integer"}}`,
		string(schemas(t, echo[embeddedMap]()).InputSchema))
	type masked struct {
		Card maskedCard `json:",embed"`
	}
	assertDefinitionError(t, returning("out", masked{}), "would bypass the methods")
}

func TestAFieldShadowsTheKeysOfAnEmbeddedMap(t *testing.T) {
	shadowed := embeddedMap{Name: "a", Rest: map[string]int{"name": 1, "admin": 2, "b": 3}}
	assert.Equal(t, `{"name":"a","b":3}`, requireSuccess(t, returning("out", shadowed), `{}`))
	for _, key := range []string{"admin", "ADMIN", "NAME"} {
		assert.Contains(t, requireFailure(t, echo[embeddedMap](), `{"name":"a","`+key+`":1}`, webmcp.CodeInvalidInput), key+": is a reserved key")
	}
	requireFailure(t, echo[embeddedValue](webmcp.WithInput("name", nil)), `{"name":"a"}`, webmcp.CodeInvalidInput)
	requireFailure(t, returning("out", embeddedMap{Rest: map[string]int{"isError": 1}}), `{}`, webmcp.CodeInternal)
}

func TestARemovedInputIsNotSetThroughAnOpenObject(t *testing.T) {
	open := webmcp.WithInput("", map[string]any{"additionalProperties": true})
	assert.Equal(t, pageParams{Name: "a"}, decodeArguments[pageParams](t, `{"name":"a","limit":9}`, open, webmcp.WithInput("limit", nil)))
}

func TestCaseStrictKeysAreNotRepaired(t *testing.T) {
	type filter struct {
		MaxPrice int `json:"maxPrice,omitempty,case:strict"`
	}
	type search struct {
		MaxPrice int                `json:"maxPrice,omitempty"`
		Filters  []filter           `json:"filters,omitempty"`
		Named    map[string]*filter `json:"named,omitempty"`
		Next     *search            `json:"next"`
	}
	message := requireFailure(t, echo[filter](), `{"MAXPRICE":1}`, webmcp.CodeInvalidInput)
	assert.Contains(t, message, `MAXPRICE: unknown key; did you mean "maxPrice"?`)
	for _, arguments := range []string{`{"filters":[{"max_price":1}]}`, `{"next":{"named":{"a":{"MAXPRICE":1}}}}`} {
		assert.Contains(t, requireFailure(t, echo[search](), arguments, webmcp.CodeInvalidInput), "unknown key")
	}
	assert.Equal(t, `{"maxPrice":1}`, requireSuccess(t, echo[search](), `{"MAXPRICE":1}`))
}

func TestTagsMeanWhatTheyMeanToEncodingJSON(t *testing.T) {
	type priced struct {
		Price int `json:"price€"`
	}
	type formatted struct {
		V time.Time `json:"v,format:unix"`
	}
	assert.Equal(t, `{"price€":1}`, requireSuccess(t, echo[priced](), `{"price€":1}`))
	assert.Equal(t, `{"result":[{"price€":1}]}`, requireSuccess(t, returning("out", []any{priced{1}}), `{}`))
	assertDefinitionError(t, echo[formatted](), "rejects the option format")
	assertEncodingError(t, formatted{}, "rejects the option format")
	assertEncodingError(t, struct {
		Session string `header:"Set-Cookie"`
	}{}, "is an HTTP header")
}

func TestAThirdPartyTypeIsNotRecognisedByItsName(t *testing.T) {
	tool := returning("out", of[Decimal]{Decimal{"one and a half"}})
	assert.JSONEq(t, `{"type":"string"}`, getOutputProperty(t, tool))
	expectations{`"one and a half"`: `"one and a half"`}.assertAll(t, echo[of[Decimal]]())
	assert.JSONEq(t, `{"type":"string"}`, getOutputProperty(t, returning("out", of[shortUUID]{})))
	require.Equal(t, `{"v":"***"}`, requireSuccess(t, returning("out", of[maskedUUID]{}), `{}`))
}

type (
	Decimal    struct{ words string }
	shortUUID  [16]byte
	maskedUUID [16]byte
)

func (d Decimal) MarshalText() ([]byte, error) { return []byte(d.words), nil }
func (d *Decimal) UnmarshalText(text []byte) error {
	d.words = string(text)
	return nil
}
func (shortUUID) MarshalText() ([]byte, error)    { return []byte("mhvXdrZT4jP5T8vBxuvm75"), nil }
func (u maskedUUID) MarshalText() ([]byte, error) { return UUID(u).MarshalText() }
func (maskedUUID) MarshalJSON() ([]byte, error)   { return []byte(`"***"`), nil }
