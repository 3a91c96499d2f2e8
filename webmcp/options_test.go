package webmcp_test

import (
	"database/sql"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestEditsAtRunTime(t *testing.T) {
	type line struct {
		SKU string `json:"sku"`
	}
	type order struct {
		V     string `json:"v"`
		Lines []line `json:"lines,omitempty"`
		Gift  uint8  `json:"gift,omitempty"`
	}
	edited := newInputTool[order](
		webmcp.WithInput("v", map[string]any{"enum": []string{"mugs", "tea"}, "default": "tea"}),
		webmcp.WithInput("lines[].sku", map[string]any{"pattern": "^A"}),
		webmcp.WithInput("gift", nil),
	)
	assert.JSONEq(t, `{"type":"string","enum":["mugs","tea"],"default":"tea"}`, getInputProperty(t, edited))
	assert.JSONEq(t, `{"type":"string"}`, getInputProperty(t, echo[order]()), "another tool's copy is untouched")
	requireSuccess(t, edited, `{}`)
	assert.Contains(t, requireFailure(t, edited, `{"lines":[{"sku":"B"}]}`, webmcp.CodeInvalidInput), "lines[0].sku: must match")
	assert.Contains(t, requireFailure(t, edited, `{"gift":1}`, webmcp.CodeInvalidInput), "unknown key")
	assert.Contains(t, string(schemas(t, echo[order](webmcp.WithOutput("v", map[string]any{"title": "Kind"}))).OutputSchema), "Kind")

	for expected, option := range map[string]webmcp.Option{
		`no property "sk"; the JSON names there are: sku`: webmcp.WithInput("lines[].sk", map[string]any{}),
		"neither a list nor a map":                        webmcp.WithInput("v[]", map[string]any{}),
		`order.V: the schema says type "integer"`:         webmcp.WithInput("v", map[string]any{"type": "integer"}),
		"order.V: the schema offers 1":                    webmcp.WithInput("v", map[string]any{"enum": []int{1}}),
		"order.V: the enum has no choices":                webmcp.WithInput("v", map[string]any{"enum": []string(nil)}),
		"order.Gift: maximum is 300":                      webmcp.WithInput("gift", map[string]any{"maximum": 300}),
		`order.Lines.SKU: unknown keyword "maxLenght"`:    webmcp.WithInput("lines[].sku", map[string]any{"maxLenght": 3}),
		"has no such field": webmcp.WithInput("",
			map[string]any{"properties": map[string]any{"x": map[string]any{}}}),
		"which would be sent":       webmcp.WithOutput("", map[string]any{"properties": map[string]any{"gift": nil}}),
		"cannot be written as JSON": webmcp.WithInput("v", map[string]any{"default": func() {}}),
	} {
		_, err := webmcp.Manifest(echo[order](option))
		assert.ErrorContains(t, err, expected)
	}
}

// foreignOrder stands for a struct of another module.
type foreignOrder struct {
	ID      int           `json:"id"`
	Done    chan bool     `json:"done"`
	Odd     string        `json:"odd" jsonschema:"min=1"`
	Buyer   foreignUser   `json:"buyer"`
	Helpers []foreignUser `json:"helpers"`
}

type foreignUser struct {
	Name  string `json:"name"`
	Email string `json:"email"`
}

func TestADefinitionErrorNamesAFixThatWorks(t *testing.T) {
	_, err := webmcp.Manifest(newInputTool[of[[]foreignOrder]]())
	require.ErrorContains(t, err, `webmcp.WithCodec for it, or leave the field out with webmcp.WithInput("v[].done", nil)`)

	edited := newInputTool[of[[]foreignOrder]](webmcp.WithInput("v[].done", nil), webmcp.WithInput("v[].odd", nil))
	requireSuccess(t, edited, `{"v":[{"id":1,"buyer":{"name":"a","email":"b"},"helpers":[]}]}`)
	assert.NotContains(t, getInputProperty(t, edited), "done")
}

func TestWithOutputLeavesAFieldOutJustWhereItPoints(t *testing.T) {
	user := foreignUser{"a", "secret"}
	order := &foreignOrder{ID: 1, Buyer: user, Helpers: []foreignUser{user}}
	out := returning("out", order, webmcp.WithOutput("done", nil), webmcp.WithOutput("odd", nil), webmcp.WithOutput("helpers[].email", nil))
	assert.Equal(t, `{"id":1,"buyer":{"name":"a","email":"secret"},"helpers":[{"name":"a"}]}`, requireSuccess(t, out, `{}`))
	assert.Equal(t, 2, strings.Count(string(schemas(t, out).OutputSchema), `"email"`), "the buyer's property, and that it is required")
	assert.Equal(t, `{"name":"a","email":"secret"}`, requireSuccess(t, returning("out", user), `{}`), "another tool still sends it")

	type thread struct {
		Email   string    `json:"email"`
		Replies []*thread `json:"replies"`
	}
	nested := returning("out", map[string]thread{"a": {"secret", []*thread{{"secret", nil}}}}, webmcp.WithOutput("[].email", nil))
	assert.Equal(t, `{"a":{"replies":[{"replies":[]}]}}`, requireSuccess(t, nested, `{}`))
}

// shade and stamp stand for a protobuf enum and Timestamp.
type (
	shade int32
	stamp struct {
		state   sync.Mutex //nolint:unused // as in a message
		Seconds int64
	}
)

func (shade) Enum() []any { return []any{shade(0), shade(1)} }

func newShadeAndStampCodecs() []webmcp.Option {
	names := []string{"DARK", "LIGHT"}
	return []webmcp.Option{
		webmcp.WithCodec(
			func(s shade) (string, error) { return names[s], nil },
			func(name string) (shade, error) { return shade(slices.Index(names, name)), nil }),
		webmcp.WithCodec(
			func(s *stamp) (time.Time, error) { return time.Unix(s.Seconds, 0).UTC(), nil },
			func(at time.Time) (*stamp, error) {
				if at.Unix() < 0 {
					return nil, errors.New("it is before 1970")
				}
				return &stamp{Seconds: at.Unix()}, nil
			}),
	}
}

func TestWithCodecAppliesWhereverTheTypeAppears(t *testing.T) {
	codecs := newShadeAndStampCodecs()
	const shades = `{"type":"string","enum":["DARK","LIGHT"]}`
	assert.JSONEq(t, shades, getInputProperty(t, echo[of[shade]](codecs...)))
	assert.JSONEq(t, `{"type":"integer","enum":[0,1]}`, getInputProperty(t, echo[of[shade]]()), "another handler has no codec")
	expectations{`["light"]`: `["LIGHT"]`, `[1]`: "!must be one of"}.assertAll(t, echo[of[[]*shade]](codecs...))
	expectations{`{"DARK":"LIGHT"}`: `{"DARK":"LIGHT"}`, `{"0":"DARK"}`: "!not a valid key"}.assertAll(t, echo[of[map[shade]shade]](codecs...))
	expectations{`"DARK"`: `"DARK"`}.assertAll(t, echo[of[sql.Null[shade]]](codecs...))
	assert.Equal(t, `{"a":["LIGHT"]}`, requireSuccess(t, returning("out", map[string]any{"a": []any{shade(1)}}, codecs...), `{}`))

	stamped := echo[of[*stamp]](codecs...)
	assert.JSONEq(t, `{"type":"string","format":"date-time"}`, getInputProperty(t, stamped))
	expectations{`"2027-01-02T00:00:00Z"`: `"2027-01-02T00:00:00Z"`,
		`"1969-01-02T00:00:00Z"`: "!v: is not valid: it is before 1970"}.assertAll(t, stamped)
	assert.Equal(t, `{}`, requireSuccess(t, stamped, `{}`))
	assert.Equal(t, `{"result":[null]}`, requireSuccess(t, returning("out", []*stamp{nil}, codecs...), `{}`))
}

func TestWithCodecFixesATypeWithNoJSONForm(t *testing.T) {
	asText := webmcp.WithCodec(func(err error) (string, error) { return err.Error(), nil }, nil)
	assert.Equal(t, `{"v":"EOF"}`, requireSuccess(t, returning("out", of[error]{io.EOF}, asText), `{}`))
	assert.Equal(t, `{}`, requireSuccess(t, returning("out", of[error]{}, asText), `{}`))
	_, err := webmcp.Manifest(newInputTool[of[error]](asText))
	assert.ErrorContains(t, err, "WithCodec has no decode function")

	link := webmcp.WithCodec(func(u *url.URL) (string, error) { return u.String(), nil }, url.Parse)
	expectations{`"https://a.example/b"`: `"https://a.example/b"`}.assertAll(t, echo[of[*url.URL]](link))

	broken := webmcp.WithCodec(func(chan int) (int, error) { return 0, io.EOF }, nil)
	requireFailure(t, returning("out", of[chan int]{}, broken), `{}`, webmcp.CodeInternal)
}
