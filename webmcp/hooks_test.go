package webmcp_test

// Tests of invopop's hooks, of WithTypeSchema and of warnings belong here: the other files also run in a lean module.

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/invopop/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

var sharedSchema = &jsonschema.Schema{Type: "string", Description: "A size.", Enum: []any{"s", "m"}}

type size string

func (*size) JSONSchema() *jsonschema.Schema { return sharedSchema }

type anything struct{ decimal }

func (anything) JSONSchema() *jsonschema.Schema { return jsonschema.TrueSchema }

type extended struct {
	A int `json:"a,omitempty"`
	B int `json:"b,omitempty"`
}

func (extended) JSONSchemaExtend(s *jsonschema.Schema) {
	s.MinProperties = new(uint64(1))
	s.Properties.Value("a").Maximum = "3"
}

type aliased struct{ decimal }

func (aliased) JSONSchemaAlias() any { return uint8(0) }

type documented struct {
	V decimal `json:"v"`
}

func (documented) GetFieldDocString(field string) string { return "About " + field + ", in full." }
func (documented) JSONSchemaProperty(string) any         { return 0.0 }

type Code struct {
	Code string `json:"code"`
}

func (Code) JSONSchema() *jsonschema.Schema {
	properties := jsonschema.NewProperties()
	properties.Set("code", &jsonschema.Schema{Type: "string", MinLength: new(uint64(2))})
	return &jsonschema.Schema{Type: "object", Properties: properties, Required: []string{"code"}}
}

type mistyped int

func (mistyped) JSONSchema() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }

type vague []uint8Value

type uint8Value struct{ N uint8 }

func (vague) JSONSchema() *jsonschema.Schema { return &jsonschema.Schema{MaxItems: new(uint64(2))} }

type broken int

func (broken) JSONSchema() *jsonschema.Schema { panic("boom") }

func TestHooks(t *testing.T) {
	type sizes struct {
		A size `jsonschema:"enum=s" jsonschema_description:"Small only."`
		V size `json:"v"`
	}
	type open struct {
		V anything `json:"v" jsonschema:"title=Any"`
	}
	assert.JSONEq(t, `{"type":"string","description":"A size.","enum":["s","m"]}`, getInputProperty(t, echo[sizes]()))
	assert.Contains(t, compact(t, schemas(t, echo[sizes]()).InputSchema), `"A":{"type":"string","description":"Small only.","enum":["s"]}`)
	assert.JSONEq(t, `{"title":"Any"}`, getInputProperty(t, echo[open]()))
	assert.Equal(t, &jsonschema.Schema{Type: "string", Description: "A size.", Enum: []any{"s", "m"}}, sharedSchema)
	assert.Empty(t, jsonschema.TrueSchema.Title)

	assert.JSONEq(t, `{"type":"integer","minimum":0,"maximum":255}`, getInputProperty(t, echo[of[aliased]]()))
	assert.JSONEq(t, `{"type":"number","description":"About V, in full."}`, getInputProperty(t, echo[documented]()))
	assert.Contains(t, requireFailure(t, echo[extended](), `{}`, webmcp.CodeInvalidInput), "at least 1 key")
	assert.Contains(t, requireFailure(t, echo[extended](), `{"a":4}`, webmcp.CodeInvalidInput), "at most 3")
	assert.Contains(t, requireFailure(t, echo[of[vague]](), `{"v":[{"N":256}]}`, webmcp.CodeInvalidInput), "v[0].N: must be at most 255")
	assert.Contains(t, requireFailure(t, echo[Code](), `{"code":"ab","x":1}`, webmcp.CodeInvalidInput), "x: unknown key")

	type voucher struct {
		Code
		Amount int `json:"amount"`
	}
	assert.Equal(t, `{"code":"ab","amount":1}`, requireSuccess(t, echo[voucher](), `{"code":"ab","amount":1}`))
	assert.Contains(t, requireFailure(t, echo[voucher](), `{"code":"a","amount":1}`, webmcp.CodeInvalidInput), "at least 2 characters")

	_, err := webmcp.Manifest(echo[of[mistyped]]())
	require.ErrorContains(t, err, `of.V: the schema says type "string", but webmcp_test.mistyped is "integer" in JSON`)
	_, err = webmcp.Manifest(echo[of[broken]]())
	require.ErrorContains(t, err, "of.V: panic while building the schema: boom")
}

type Paging struct {
	Page int `json:"page,omitempty"`
}

func (Paging) JSONSchemaExtend(s *jsonschema.Schema) {
	s.Properties.Value("page").Minimum, s.Required, s.Description = "1", []string{"page"}, "Paging."
}

type Sorting struct {
	Sort string `json:"sort,omitempty"`
}

func (Sorting) JSONSchemaExtend(s *jsonschema.Schema) { s.Properties.Value("sort").Enum = []any{"new"} }

type untyped string

func (untyped) JSONSchema() *jsonschema.Schema { return &jsonschema.Schema{Enum: []any{"a", "b"}} }

func TestAnEmbeddedHookDescribesOnlyItsOwnFields(t *testing.T) {
	type one struct {
		Paging
		Q string `json:"q"`
	}
	type two struct {
		Paging
		Sorting
	}
	assert.JSONEq(t, `{"type":"object","properties":{"page":{"type":"integer","minimum":1},"q":{"type":"string"}},`+
		`"additionalProperties":false,"required":["q","page"]}`,
		string(schemas(t, echo[one]()).InputSchema))
	assert.Equal(t, "page: must be at least 1, got 0\nsort: must be \"new\", got \"old\"",
		requireFailure(t, echo[two](), `{"page":0,"sort":"old"}`, webmcp.CodeInvalidInput))

	type tagged struct {
		Paging `jsonschema:"required"`
	}
	_, err := webmcp.Manifest(echo[tagged]())
	assert.ErrorContains(t, err, "tags of the embedded Paging would be ignored")
}

func TestTagsAndEditsNarrowWhatHooksGave(t *testing.T) {
	type list struct {
		V []size `json:"v" jsonschema:"enum=s"`
	}
	type preset struct {
		V untyped `json:"v" jsonschema:"default=a"`
	}
	type nullable struct {
		V int `json:"v" jsonschema:"nullable"`
	}
	assert.JSONEq(t, `{"type":"array","items":{"type":"string","enum":["s"]}}`,
		getInputProperty(t, echo[list](webmcp.WithTypeSchema[size](`{"$schema":"x","type":"string","enum":["s","m"]}`))))
	assert.Equal(t, `{"v":"a"}`, requireSuccess(t, echo[preset](), `{}`))
	assert.Equal(t, `{"v":5}`, requireSuccess(t, echo[nullable](webmcp.WithInput("v", map[string]any{"default": 5})), `{}`))
	requireFailure(t, echo[of[map[string]any]](webmcp.WithInput("v[]", map[string]any{"type": "boolean"})),
		`{"v":{"a":1}}`, webmcp.CodeInvalidInput)
	_, err := webmcp.Manifest(echo[of[decimal]](webmcp.WithTypeSchema[decimal](`{"items":{"$ref":"#"}}`)))
	assert.ErrorContains(t, err, "write it inline")
}

var today = "Monday"

type special string

func (special) JSONSchemaExtend(s *jsonschema.Schema) { s.Enum = []any{today} }

func TestHooksAreCalledAtEachDefinition(t *testing.T) {
	for _, today = range []string{"Monday", "Tuesday"} {
		assert.Contains(t, getInputProperty(t, echo[of[special]]()), today)
	}
}

func TestWithTypeSchema(t *testing.T) {
	number := webmcp.WithTypeSchema[decimal](`{"type":"number","minimum":0}`)
	assert.JSONEq(t, `{"type":"number","minimum":0}`, getInputProperty(t, echo[of[decimal]](number)))
	assert.Equal(t, `{"v":1.25}`, requireSuccess(t, echo[of[decimal]](number), `{"v":1.25}`))

	logged := console(t)
	requireFailure(t, returning("out", decimal{"1"}, webmcp.WithTypeSchema[decimal](`{"type":"string"}`)), `{}`, webmcp.CodeInternal)
	assert.Contains(t, logged(), "must be a string, got 1")

	_, err := webmcp.Manifest(echo[none](webmcp.WithTypeSchema[int](`{`)))
	assert.ErrorContains(t, err, "the schema given for int")
}

func TestWithTypeSchemaCannotContradictAConversion(t *testing.T) {
	_, err := webmcp.Manifest(echo[of[time.Duration]](webmcp.WithTypeSchema[time.Duration](`{"type":"integer"}`)))
	assert.ErrorContains(t, err, `but time.Duration is "string" in JSON`)
}

func TestWithTypeSchemaDescribesAnInterface(t *testing.T) {
	asText := webmcp.WithTypeSchema[fmt.Stringer](`{"type":"string"}`)
	out := returning("out", of[fmt.Stringer]{netip.IPv6Loopback()}, asText)
	assert.JSONEq(t, `{"type":"string"}`, getOutputProperty(t, out))
	assert.Equal(t, `{"v":"::1"}`, requireSuccess(t, out, `{}`))
	assert.Empty(t, getLintNotes(out))
}

func TestAGivenSchemaDoesNotLetAJSONMethodExposeAField(t *testing.T) {
	const object = `{"type":"object","properties":{"name":{"type":"string"},"token":{"type":"string"}}}`
	removal := webmcp.WithOutput("token", nil)
	assertDefinitionError(t, newInputTool[marshaledAccount](webmcp.WithTypeSchema[marshaledAccount](object)), "may set the hidden field")
	assertDefinitionError(t, returning("out", marshaledUser{}, removal, webmcp.WithTypeSchema[marshaledUser](object)), "cannot be left out")
}

func TestLintNamesHumaTagsThatAreNotApplied(t *testing.T) {
	type filter struct {
		IDs   []int  `json:"ids" example:"1,2"`
		Match string `json:"match" format:"regex"`
	}
	warnings := getLintNotes(newInputTool[filter]())
	require.Len(t, warnings, 2)
	assert.Contains(t, warnings[0], `filter.IDs: example:"1,2" must be JSON`)
	assert.Contains(t, warnings[1], `filter.Match: format:"regex" is not enforced`)
}

type patternCycle map[string]any

func (patternCycle) JSONSchema() *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object"}
	s.PatternProperties = map[string]*jsonschema.Schema{"^a": s}
	return s
}

type dependentCode struct {
	Code string `json:"code" validate:"max=3"`
}

func (dependentCode) JSONSchemaExtend(s *jsonschema.Schema) {
	s.DependentSchemas = map[string]*jsonschema.Schema{"code": {Properties: s.Properties}}
}

func TestAHookMayPutSubschemasInMaps(t *testing.T) {
	assertDefinitionError(t, echo[of[patternCycle]](), "the schema contains itself")

	const properties = `"properties":{"code":{"type":"string","maxLength":3}}`
	assert.JSONEq(t, `{"type":"object",`+properties+`,"dependentSchemas":{"code":{`+properties+`}},`+
		`"additionalProperties":false,"required":["code"]}`, string(schemas(t, echo[dependentCode]()).InputSchema))
}
