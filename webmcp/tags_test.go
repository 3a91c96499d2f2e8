package webmcp_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestTagsAreReadWhole(t *testing.T) {
	for _, c := range []struct {
		tool     webmcp.Tool
		expected string
	}{
		{echo[struct {
			V string `jsonschema:"description=City, state, or ZIP,minLength=1"`
		}](), `{"type":"string","description":"City, state, or ZIP","minLength":1}`},
		{echo[struct {
			V string `jsonschema:"description=a\\,required"`
		}](), `{"type":"string","description":"a,required"}`},
		{echo[struct {
			V string `jsonschema:"the city, as in a=b"`
		}](), `{"type":"string","description":"the city, as in a=b"}`},
		{echo[struct {
			V string `jsonschema_description:"a,b"`
		}](), `{"type":"string","description":"a,b"}`},
		{echo[struct {
			V string `jsonschema:"pattern=^[A-Z]{2,3}$,title=Code"`
		}](), `{"type":"string","title":"Code","pattern":"^[A-Z]{2,3}$"}`},
		{echo[struct {
			V string `jsonschema:"pattern=^[a,b]\\d$"`
		}](), `{"type":"string","pattern":"^[a,b]\\d$"}`},
		{echo[struct {
			V string `jsonschema:"enum=a\\,b,enum=,default="`
		}](), `{"type":"string","enum":["a,b",""],"default":""}`},
		{echo[struct {
			V string `jsonschema:"readOnly,format=email,example=a@example.com"`
		}](), `{"type":"string","readOnly":true,"format":"email","examples":["a@example.com"]}`},
		{echo[struct {
			V int `jsonschema:"minimum=1, maximum=1e1"`
		}](), `{"type":"integer","minimum":1,"maximum":10}`},
		{echo[struct {
			V uint8 `jsonschema:"exclusiveMinimum=0,maximum=9"`
		}](), `{"type":"integer","exclusiveMinimum":0,"maximum":9}`},
		{echo[struct {
			V bool `jsonschema:"default=false"`
		}](), `{"type":"boolean","default":false}`},
		{echo[struct {
			V []int `jsonschema:"default=1,default=2,minimum=1,uniqueItems"`
		}](), `{"type":"array","items":{"type":"integer","minimum":1},"default":[1,2],"uniqueItems":true}`},
		{echo[struct {
			V []int `jsonschema:"uniqueItems=false"`
		}](), `{"type":"array","items":{"type":"integer"}}`},
		{echo[struct {
			V []string `jsonschema:"enum=a=b,enum=c,minItems=1"`
		}](), `{"type":"array","items":{"type":"string","enum":["a=b","c"]},"minItems":1}`},
		{echo[struct {
			V map[string]any `jsonschema_extras:"maxProperties=3,x-widget=grid,deprecated=true"`
		}](), `{"type":"object","maxProperties":3,"x-widget":"grid","deprecated":true}`},
		{echo[struct {
			V string `jsonschema_extras:"const=5"`
		}](), `{"type":"string","const":"5"}`},
		{echo[struct {
			V *string `jsonschema:"nullable,description=Maybe"`
		}](), `{"description":"Maybe","oneOf":[{"type":"string"},{"type":"null"}]}`},
		{echo[struct {
			V any `jsonschema:"oneof_type=string;integer"`
		}](), `{"oneOf":[{"type":"string"},{"type":"integer"}]}`},
		{echo[struct {
			V any `jsonschema:"nullable"`
		}](), `{}`},
		{echo[struct {
			V int `jsonschema:"nullable" jsonschema_extras:"default=5"`
		}](), `{"default":5,"oneOf":[{"type":"integer"},{"type":"null"}]}`},
		{echo[struct {
			V float64 `jsonschema:"maximum=10000000000000000"`
		}](), `{"type":"number","maximum":1e16}`},
		{echo[struct {
			V float64 `jsonschema:"type=integer,minimum=1"`
		}](), `{"type":"integer","minimum":1}`},
	} {
		var schema struct{ Properties struct{ V json.RawMessage } }
		require.NoError(t, json.Unmarshal(schemas(t, c.tool).InputSchema, &schema))
		assert.JSONEq(t, c.expected, string(schema.Properties.V))
	}
}

func TestTagsThatWouldBeDroppedAreRejected(t *testing.T) {
	for _, c := range []struct {
		tool     webmcp.Tool
		expected string
	}{
		{echo[struct {
			V string `jsonschema_desc:"a"`
		}](), "unknown struct tag jsonschema_desc"},
		{echo[struct {
			V string `jsonshema:"minLength=1"`
		}](), "unknown struct tag"},
		{echo[struct {
			V string `jsonschema:"requried"` //nolint:misspell // the error under test
		}](), `did you mean "required"?`},
		{echo[struct {
			V string `jsonschema:"required=true"`
		}](), "takes no value"},
		{echo[struct {
			V string `jsonschema:"enum=a,b"`
		}](), "enum=a,enum=b"},
		{echo[struct {
			V string `jsonschema:"enum=a|b"`
		}](), "enum=a,enum=b"},
		{echo[struct {
			V string `jsonschema:"description=a,b"`
		}](), "jsonschema_description"},
		{echo[struct {
			V string `jsonschema:"description=a, required" jsonschema_description:"b"`
		}](), "description twice"},
		{echo[struct {
			V string `jsonschema:"maximum price in cents"`
		}](), "jsonschema_description"},
		{echo[struct {
			V string `jsonschema:"const=a"`
		}](), "put it in jsonschema_extras"},
		{echo[struct {
			V string `jsonschema:"deprecated=true"`
		}](), "put it in jsonschema_extras"},
		{echo[struct {
			V string `jsonschema:"pattern=^(?=a)"`
		}](), "RE2"},
		{echo[struct {
			V string `jsonschema:"type=array,format=x"`
		}](), "would be dropped"},
		{echo[struct {
			V string `jsonschema:"oneof_type=string;integer"`
		}](), `says type "integer"`},
		{echo[struct {
			V string `jsonschema:"oneof_ref=#/$defs/none"`
		}](), "points to nothing"},
		{echo[struct {
			V string `jsonschema:"enum=a,default=b"`
		}](), `default: must be "a"`},
		{echo[struct {
			V string `jsonschema:"required,default=b"`
		}](), "would never apply"},
		{echo[struct {
			V int `jsonschema:"minimun=1"`
		}](), `did you mean "minimum"?`},
		{echo[struct {
			V int `jsonschema:"Page size,minimum=1"`
		}](), `unknown keyword "Page size"`},
		{echo[struct {
			V []int64 `json:"v,string"` //nolint:staticcheck // the error under test
		}](), "does not reach the elements"},
		{echo[struct {
			V string `jsonschema:"format=email ,minLength=1"`
		}](), "ends with a space"},
		{echo[struct {
			V []string `jsonschema:"default=[]"`
		}](), "would be one item"},
		{echo[struct {
			V []string `jsonschema_extras:"minLength=3"`
		}](), "has no effect on this array"},
		{echo[struct {
			V time.Time `jsonschema:"format=date"`
		}](), "always a date-time"},
		{echo[struct {
			V int `jsonschema:"Minimum=1"`
		}](), `did you mean "minimum"?`},
		{echo[struct {
			V int `jsonschema:"min=1"`
		}](), "use minimum"},
		{echo[struct {
			V int `jsonschema:"maximum=ten"`
		}](), "must be a JSON number"},
		{echo[struct {
			V int `jsonschema:"maximum=Inf"`
		}](), "must be a JSON number"},
		{echo[struct {
			V int `jsonschema:"minimum=+1"`
		}](), "must be a JSON number"},
		{echo[struct {
			V int `jsonschema:"minimum=1,minimum=2"`
		}](), "minimum twice"},
		{echo[struct {
			V int `jsonschema:"minimum=5,default=1"`
		}](), "default: must be at least 5"},
		{echo[struct {
			V int `jsonschema:"minimum=5,maximum=1"`
		}](), "no value satisfies both"},
		{echo[struct {
			V int `jsonschema:"default=x"`
		}](), "must be an integer"},
		{echo[struct {
			V int `jsonschema:"enum=two"`
		}](), "must be an integer"},
		{echo[struct {
			V int `jsonschema:"minLength=1"`
		}](), "would be dropped from this integer"},
		{echo[struct {
			V int `jsonschema:"readOnly=true"`
		}](), "would be dropped"},
		{echo[struct {
			V int `jsonschema:"type=int"`
		}](), `says type "int"`},
		{echo[struct {
			V int `json:",string" jsonschema:"minimum=1"`
		}](), `",string"`},
		{echo[struct {
			V uint8 `jsonschema:"maximum=300"`
		}](), "stops at 255"},
		{echo[struct {
			V uint8 `jsonschema:"enum=300"`
		}](), "does not decode"},
		{echo[struct {
			V bool `jsonschema:"enum=true"`
		}](), "would be dropped"},
		{echo[struct {
			V any `jsonschema:"enum=a"`
		}](), "would be dropped"},
		{echo[struct {
			V [2]int `jsonschema:"maxItems=3"`
		}](), "always has 2 items"},
		{echo[struct {
			V [][]int `jsonschema:"minimum=1"`
		}](), "would be dropped"},
		{echo[struct {
			V map[string]int `jsonschema:"minProperties=1"`
		}](), "put it in jsonschema_extras"},
		{echo[struct {
			V map[string]int `jsonschema_extras:"maxProperties=many"`
		}](), "whole number"},
	} {
		_, err := webmcp.Manifest(c.tool)
		require.ErrorContains(t, err, c.expected)
		assert.ErrorContains(t, err, "input.V: ")
	}
}

func TestWhichFieldsAreRequired(t *testing.T) {
	for _, c := range []struct {
		tool     webmcp.Tool
		required bool
	}{
		{echo[struct {
			V int
		}](), true},
		{echo[struct {
			V *int
		}](), false},
		{echo[struct {
			V int `json:",omitempty"`
		}](), false},
		{echo[struct {
			V int `json:",omitzero"`
		}](), false},
		{echo[struct {
			V int `jsonschema:"default=0"`
		}](), false},
		{echo[struct {
			V *int `jsonschema:"required"`
		}](), true},
		{echo[struct {
			V string `json:",omitempty" jsonschema:"description=a\\,required"`
		}](), false},
	} {
		var schema struct{ Required []string }
		require.NoError(t, json.Unmarshal(schemas(t, c.tool).InputSchema, &schema))
		assert.Equal(t, c.required, schema.Required != nil, "%s", schemas(t, c.tool).InputSchema)
	}
}
