//go:build !js

package corpus_test

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/reflector"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

var nothing = reflect.TypeFor[struct{}]()

func handlerFor(in, out reflect.Type) *handler.Handler {
	return handler.Typed(reflector.Source, in, out, &handler.Options{}, nil)
}

// of has one field, of the type under test.
type of[T any] struct {
	V T `json:"v" jsonschema_description:"The value under test."`
}

// echo returns what its handler was given.
func echo[T any](opts ...webmcp.Option) webmcp.Tool {
	same := func(_ context.Context, in T) (T, error) { return in, nil }
	return webmcp.Tool{Name: "echo", Description: "Return the input.", Handler: webmcp.Func(same, opts...)}
}

func returning[T any](out T, opts ...webmcp.Option) webmcp.Tool {
	fixed := func(context.Context, struct{}) (T, error) { return out, nil }
	return webmcp.Tool{Name: "get", Description: "Return a value.", Handler: webmcp.Func(fixed, opts...)}
}

// call validates the result against the output schema, with package validate and with the oracle.
func call(t *testing.T, tool webmcp.Tool, arguments string) (result string, err error) {
	t.Helper()
	raw, err := webmcptest.Call[json.RawMessage](t, tool, json.RawMessage(arguments))
	if err == nil {
		assert.NoError(t, compileOracle(t, handler.Of(tool.Handler).OutputSchema).Validate(parsed(t, raw)))
	}
	return string(raw), err
}

func resultOf(t *testing.T, tool webmcp.Tool, arguments string) string {
	t.Helper()
	result, err := call(t, tool, arguments)
	require.NoError(t, err, arguments)
	return result
}

// schemasOfV returns those of the member "v", without its description.
func schemasOfV(t *testing.T, tool webmcp.Tool) (input, output any) {
	t.Helper()
	type object struct{ Properties struct{ V map[string]any } }
	var in object
	var out struct{ AnyOf []object }
	h := handler.Of(tool.Handler)
	require.NoError(t, h.Err)
	require.NoError(t, json.Unmarshal(h.InputSchema, &in))
	require.NoError(t, json.Unmarshal(h.OutputSchema, &out))
	delete(in.Properties.V, "description")
	delete(out.AnyOf[0].Properties.V, "description")
	return in.Properties.V, out.AnyOf[0].Properties.V
}

// A row is a type's echo, with its schema in both directions.
type row struct {
	tool   webmcp.Tool
	schema string
	// echoes are what comes back for each "v": "" if it is left out, or "!" and part of the rejection.
	echoes map[string]string
}

func (r row) verify(t *testing.T) {
	input, output := schemasOfV(t, r.tool)
	assert.Equal(t, parsed(t, []byte(r.schema)), input, "the input schema")
	assert.Equal(t, parsed(t, []byte(r.schema)), output, "the output schema")
	for sent, expected := range r.echoes {
		result, err := call(t, r.tool, `{"v":`+sent+`}`)
		rejection, isRejected := strings.CutPrefix(expected, "!")
		switch {
		case isRejected:
			assert.ErrorContains(t, err, rejection, "%s gave %s", sent, result)
		case !assert.NoError(t, err, sent):
		case expected == "":
			assert.Equal(t, `{}`, result, sent)
		default:
			assert.Equal(t, `{"v":`+expected+`}`, result, sent)
		}
	}
}
