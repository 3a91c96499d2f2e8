package webmcp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// internal/testkit/corpus compares these tags with the real huma module. The tests here also run in a lean module.

func TestHumaTagsArePublishedAndEnforced(t *testing.T) {
	type line struct {
		Count int      `json:"count" minimum:"1" maximum:"10" doc:"Item count." example:"3"`
		Size  string   `json:"size" enum:"s,m" default:"m"`
		Code  string   `json:"code" required:"false" pattern:"^[A-Z]+$" patternDescription:"upper-case letters"`
		Tags  []string `json:"tags,omitempty" maxItems:"2" minLength:"2" dependentRequired:"code"`
		Limit int      `query:"limit"`
	}
	assert.JSONEq(t, `{"type":"object","additionalProperties":false,"required":["count"],"dependentRequired":{"tags":["code"]},"properties":{
		"count":{"type":"integer","description":"Item count.","minimum":1,"maximum":10,"examples":[3]},
		"size":{"type":"string","enum":["s","m"],"default":"m"},
		"code":{"type":"string","pattern":"^[A-Z]+$","patternDescription":"upper-case letters"},
		"tags":{"type":"array","maxItems":2,"items":{"type":"string","minLength":2}},
		"Limit":{"type":"integer"}}}`, string(schemas(t, echo[line]()).InputSchema))
	assert.JSONEq(t, `{"count":1,"size":"m","code":"","Limit":0}`, requireSuccess(t, echo[line](), `{"count":1}`))
	for arguments, expected := range map[string]string{
		`{"count":-5}`:                        "count: must be at least 1, got -5",
		`{"count":1,"size":"l"}`:              `size: must be one of "s", "m"`,
		`{"count":1,"code":"a"}`:              "code: must match the pattern ^[A-Z]+$ (upper-case letters)",
		`{"count":1,"tags":["ab"]}`:           `code: is required when "tags" is given`,
		`{"count":1,"code":"A","tags":["a"]}`: "tags[0]: must have at least 2 characters",
	} {
		assert.Contains(t, requireFailure(t, echo[line](), arguments, webmcp.CodeInvalidInput), expected)
	}
}

func TestInvalidHumaTagsAreDefinitionErrors(t *testing.T) {
	for expected, tool := range map[string]webmcp.Tool{
		`minimum:"one" must be a JSON number`: echo[struct {
			V int `minimum:"one"`
		}](),
		`maxLength:"-1" must be a non-negative integer`: echo[struct {
			V string `maxLength:"-1"`
		}](),
		`required:"yes" must be true or false`: echo[struct {
			V string `required:"yes"`
		}](),
		`enum:"1,two" must be JSON`: echo[struct {
			V int `enum:"1,two"`
		}](),
		`dependentRequired names "W"`: echo[struct {
			V int `dependentRequired:"W"`
		}](),
		"minimum twice": echo[struct {
			V int `minimum:"1" jsonschema:"minimum=2"`
		}](),
		"minLength has no effect on this integer": echo[struct {
			V int `minLength:"1"`
		}](),
		"default: must be at least 5": echo[struct {
			V int `minimum:"5" default:"1"`
		}](),
	} {
		_, err := webmcp.Manifest(tool)
		require.ErrorContains(t, err, expected)
		assert.ErrorContains(t, err, "input.V: ")
	}
}

func TestHeaderAndCookieFieldsAreDefinitionErrors(t *testing.T) {
	type identity struct {
		UserID string `header:"X-User-ID"`
	}
	type embedding struct{ identity }
	type signedIn struct {
		SetCookie string `header:"Set-Cookie"`
		Body      struct{ Name string }
	}
	type session struct {
		Token string `cookie:"session" json:",omitempty"`
	}
	for expected, tool := range map[string]webmcp.Tool{
		"identity.UserID: the field is an HTTP header":    newInputTool[identity](),
		"embedding.UserID: the field is an HTTP header":   newInputTool[embedding](),
		"signedIn.SetCookie: the field is an HTTP header": returning("sign_in", signedIn{}),
		"of.V.Token: the field is an HTTP cookie":         newInputTool[of[[]session]](),
	} {
		_, err := webmcp.Manifest(tool)
		require.ErrorContains(t, err, expected)
		assert.ErrorContains(t, err, `json:"-"`)
	}

	withoutCookie := returning("sign_in", signedIn{SetCookie: "session=abc"}, webmcp.WithOutput("SetCookie", nil))
	assert.JSONEq(t, `{"Body":{"Name":""}}`, requireSuccess(t, withoutCookie, `{}`))
	type explicit struct {
		Language string `header:"Accept-Language" json:"language"`
		UserID   string `header:"X-User-ID" json:"-"`
	}
	assert.JSONEq(t, `{"language":"nb"}`, requireSuccess(t, echo[explicit](), `{"language":"nb"}`))
}

func TestHiddenAndWriteOnlyFieldsAreNotSent(t *testing.T) {
	type account struct {
		Name     string `json:"name"`
		Password string `json:"password" writeOnly:"true"`
		Role     string `json:"role" hidden:"true"`
	}
	value := account{"ada", "hunter2", "admin"}
	assert.Contains(t, string(schemas(t, echo[account]()).InputSchema), `"writeOnly": true`)
	assert.JSONEq(t, `{"name":"ada"}`, requireSuccess(t, returning("get", value), `{}`))
	assert.JSONEq(t, `{"v":{"name":"ada"}}`, requireSuccess(t, returning("get", of[any]{value}), `{}`))
	assert.Contains(t, requireFailure(t, echo[account](), `{"name":"a","password":"b","role":"c"}`, webmcp.CodeInvalidInput),
		"role: unknown key")
}
