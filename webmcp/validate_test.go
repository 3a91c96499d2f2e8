package webmcp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// These rules are also checked against the real validator, in internal/testkit/corpus.

func TestValidatorTagsAreEnforced(t *testing.T) {
	type signUp struct {
		Email string   `json:"email,omitempty" validate:"required,email"`
		Age   uint8    `json:"age" validate:"gte=18,lte=300"`
		Page  int      `json:"page" binding:"omitempty,min=1"`
		Floor int      `json:"floor" validate:"omitempty,min=3"`
		Size  *string  `json:"size" validate:"omitnil,oneof=s 'extra large'"`
		Tags  []string `json:"tags,omitempty" validate:"max=2,unique,dive,required" jsonschema:"maxItems=5"`
	}
	const valid = `"email":"a@example.com","age":18`
	for _, accepted := range []string{``, `,"page":0,"floor":0`, `,"size":"extra large","tags":["a"]`} {
		requireSuccess(t, echo[signUp](), `{`+valid+accepted+`}`)
	}
	for arguments, expectedError := range map[string]string{
		`{"email":"nope","age":3}`:         "email: must be an email address, like \"name@example.com\", got \"nope\"\nage: must be at least 18",
		`{"age":18}`:                       "email: is required",
		`{"email":"a@example","age":18}`:   "email: must match",
		`{` + valid + `,"page":-1}`:        "page: must be at least 0",
		`{` + valid + `,"floor":2}`:        "must be at least 3",
		`{` + valid + `,"size":"m"}`:       `size: must be one of "s", "extra large"`,
		`{` + valid + `,"tags":["a","a"]}`: "tags[1]: repeats",
		`{` + valid + `,"tags":[""]}`:      "tags[0]: must have at least 1 character",
		`{` + valid + `,"tags":[1,2,3]}`:   "tags: must have at most 2 items",
	} {
		assert.Contains(t, requireFailure(t, echo[signUp](), arguments, webmcp.CodeInvalidInput), expectedError)
	}
	assert.NotContains(t, string(schemas(t, echo[signUp]()).OutputSchema), "extra large", "an output is not validated")
}

func TestRequiredRejectsTheZeroValue(t *testing.T) {
	type terms struct {
		V bool `json:"v" validate:"required"`
	}
	type amount struct {
		V float64 `json:"v" validate:"required"`
	}
	type pointer struct {
		V *int `json:"v" validate:"required"`
	}
	type outer struct {
		V terms `json:"v,omitzero"`
	}
	expectations{`true`: `true`, `false`: "!must be true"}.assertAll(t, echo[terms]())
	expectations{`-1`: `-1`, `0`: "!must not be 0"}.assertAll(t, echo[amount]())
	expectations{`0`: `0`, `null`: "!must be an integer"}.assertAll(t, echo[pointer]())
	assert.Contains(t, requireFailure(t, echo[outer](), `{}`, webmcp.CodeInvalidInput), "v: is required")
}

func TestOmissionRuleSkipsOnlyTheRulesAfterIt(t *testing.T) {
	type email struct {
		V string `json:"v" validate:"required,omitempty,email"`
	}
	type count struct {
		V int `json:"v" validate:"min=1,omitempty"`
	}
	type pointer struct {
		V *int `json:"v" validate:"required,omitnil"`
	}
	type twoTags struct {
		V int `json:"v" validate:"omitempty" binding:"required"`
	}
	for _, tool := range []webmcp.Tool{echo[email](), echo[count](), echo[pointer](), echo[twoTags]()} {
		assert.Contains(t, requireFailure(t, tool, `{}`, webmcp.CodeInvalidInput), "v: is required")
	}
	expectations{`1`: `1`, `0`: "!must be at least 1"}.assertAll(t, echo[count]())
}
