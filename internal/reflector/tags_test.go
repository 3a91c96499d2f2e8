package reflector_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/reflector"
)

// handlerFor makes a handler that takes and gives t.
func handlerFor(t reflect.Type) *handler.Handler {
	return handler.Typed(reflector.Source, t, t, &handler.Options{}, nil)
}

// tagged makes one for a struct with one field, whose tag is made at run time.
func tagged(value any, tag string) *handler.Handler {
	t := reflect.TypeOf(value)
	if t == nil {
		t = reflect.TypeFor[any]()
	}
	return handlerFor(reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: reflect.StructTag(tag)}}))
}

// The tags that go vet would let through are tested in package webmcp.
func TestMalformedTagsAreRejected(t *testing.T) {
	for _, c := range []struct {
		value         any
		tag, expected string
	}{
		{"", `jsonschema:"pattern=^\d+$"`, "double each backslash"},
		{"", `jsonschema:"description=a\, b"`, "malformed"},
		{"", `json:"v" pattern:"^\d+$"`, "double each backslash"},
		{"", `json:"v",jsonschema:"minLength=1"`, "malformed"},
		{"", `jsonschema: "minLength=1"`, "malformed"},
		{"", `jsonschema:"title=a" jsonschema:"title=b"`, "twice"},
		{"", `json:"a'b"`, "ignores the name"},
		{0, `json:"v, omitempty"`, `did you mean "omitempty"?`},
	} {
		err := tagged(c.value, c.tag).Err
		require.ErrorContains(t, err, c.expected, c.tag)
		assert.ErrorContains(t, err, "input.V: ", c.tag)
	}
}
