package openapi_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/openapi"
)

// A fakeAPI records the last request, and writes a fixed response.
type fakeAPI struct {
	status int
	header http.Header
	body   string

	request     *http.Request
	requestBody string
}

func (api *fakeAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	api.request, api.requestBody = r, string(body)
	for name, values := range api.header {
		w.Header()[name] = values
	}
	if api.status != 0 {
		w.WriteHeader(api.status)
	}
	_, _ = io.WriteString(w, api.body)
}

// newDocument returns an OpenAPI 3.1 document in YAML's flow style.
func newDocument(paths, schemas string) string {
	return "{openapi: 3.1.0, paths: {" + paths + "}, components: {schemas: {" + schemas + "}}}"
}

func loadTool(t *testing.T, document string, api http.Handler, operation string) webmcp.Tool {
	t.Helper()
	tools, err := openapi.Tools([]byte(document), api, operation)
	require.NoError(t, err)
	_, err = webmcp.Manifest(tools...)
	require.NoError(t, err)
	return tools[0]
}

func getInputSchema(tool webmcp.Tool) string { return string(handler.Of(tool.Handler).InputSchema) }

func getSuccessSchema(t *testing.T, tool webmcp.Tool) string {
	t.Helper()
	var schema struct{ AnyOf []json.RawMessage }
	require.NoError(t, json.Unmarshal(handler.Of(tool.Handler).OutputSchema, &schema))
	return string(schema.AnyOf[0])
}

func requireSuccess(t *testing.T, tool webmcp.Tool, arguments string) string {
	t.Helper()
	result, err := tool.Call(t.Context(), json.RawMessage(arguments))
	require.NoError(t, err, arguments)
	return string(result)
}

func requireFailure(ctx context.Context, t *testing.T, tool webmcp.Tool, arguments string) *envelope.Failure {
	t.Helper()
	result, err := tool.Call(ctx, json.RawMessage(arguments))
	failure, ok := errors.AsType[*envelope.Failure](err)
	require.True(t, ok, "%s gave %s", arguments, result)
	return failure
}
