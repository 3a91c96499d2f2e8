package webmcp_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

type none struct{}

func toolOf(name string, h webmcp.Handler) webmcp.Tool {
	return webmcp.Tool{Name: name, Description: "A tool under test.", Handler: h}
}

func tool[In, Out any](name string, fn func(context.Context, In) (Out, error), opts ...webmcp.Option) webmcp.Tool {
	return toolOf(name, webmcp.Func(fn, opts...))
}

// echo returns what its handler was given.
func echo[T any](opts ...webmcp.Option) webmcp.Tool {
	return tool("echo", func(_ context.Context, in T) (T, error) { return in, nil }, opts...)
}

func newInputTool[T any](opts ...webmcp.Option) webmcp.Tool {
	return tool("accepting", func(context.Context, T) (none, error) { return none{}, nil }, opts...)
}

func returning[T any](name string, out T, opts ...webmcp.Option) webmcp.Tool {
	return tool(name, func(context.Context, none) (T, error) { return out, nil }, opts...)
}

func newFailingTool(err error) webmcp.Tool {
	return tool("failing", func(context.Context, none) (none, error) { return none{}, err })
}

type published struct{ InputSchema, OutputSchema json.RawMessage }

func schemas(t *testing.T, tool webmcp.Tool) published {
	t.Helper()
	data, err := webmcp.Manifest(tool)
	require.NoError(t, err)
	var file struct{ Tools []published }
	require.NoError(t, json.Unmarshal(data, &file))
	return file.Tools[0]
}

// requireSuccess and requireFailure send arguments as an agent would; see send.
func requireSuccess(t *testing.T, tool webmcp.Tool, arguments string) string {
	t.Helper()
	result, failure := send(t, tool, arguments)
	require.Nil(t, failure, "%.200s", arguments)
	return result
}

func requireFailure(t *testing.T, tool webmcp.Tool, arguments, code string) string {
	t.Helper()
	result, failure := send(t, tool, arguments)
	require.NotNil(t, failure, "%.200s gave %.200s", arguments, result)
	require.Equal(t, code, failure.Code, failure.Message)
	return failure.Message
}

// getOutputProperty returns the output schema of the member "v".
func getOutputProperty(t *testing.T, tool webmcp.Tool) string {
	t.Helper()
	var schema struct {
		AnyOf []struct{ Properties map[string]json.RawMessage }
	}
	require.NoError(t, json.Unmarshal(schemas(t, tool).OutputSchema, &schema))
	return string(schema.AnyOf[0].Properties["v"])
}

// getLintNotes returns the advice that lint would give on the tool's types.
func getLintNotes(tool webmcp.Tool) []string { return handler.Of(tool.Handler).Notes }
