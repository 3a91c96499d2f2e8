//go:build !js

package mcpbridge_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// bridgeEcho bridges a tool that lists the given schemas, checks nothing, and returns its arguments.
func bridgeEcho(t *testing.T, input, output string) webmcp.Tool {
	server := newServer()
	server.AddTool(&mcp.Tool{Name: "echo", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{StructuredContent: req.Params.Arguments}, nil
		})
	// The SDK would not add some schemas that other servers list.
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method != "tools/list" {
				return next(ctx, method, req)
			}
			listed := &mcp.Tool{Name: "echo", InputSchema: json.RawMessage(input), OutputSchema: json.RawMessage(output)}
			return &mcp.ListToolsResult{Tools: []*mcp.Tool{listed}}, nil
		}
	})
	return bridge(t, newPipeDialer(server), "echo")
}

func getResult(t *testing.T, tool webmcp.Tool, arguments string) string {
	t.Helper()
	result, err := webmcptest.Call[json.RawMessage](t, tool, json.RawMessage(arguments))
	require.NoError(t, err)
	return string(result)
}

func TestSchemasAsGeneratorsWriteThem(t *testing.T) {
	const draft7 = `"$schema":"http://json-schema.org/draft-07/schema#",`
	for name, c := range map[string]struct{ schema, sent, arrives string }{
		"lookahead": {
			`{` + draft7 + `"type":"object","properties":{"to":{"type":"string","format":"email","pattern":"^(?!\\.)[\\w'+\\-\\.]+@"},` +
				`"n":{"type":"integer","exclusiveMinimum":0,"maximum":9007199254740991}}}`,
			`{"to":"a@example.com","n":"2"}`, `{"to":"a@example.com","n":2}`,
		},
		"tuple": {
			`{` + draft7 + `"type":"object","properties":{"at":{"type":"array","items":[{"type":"number"},{"type":"string"}],` +
				`"additionalItems":{"$ref":"#/definitions/flag"}}},"definitions":{"flag":{"type":"boolean"}}}`,
			`{"at":["1.5",2,"true"]}`, `{"at":[1.5,"2",true]}`,
		},
		"pydantic": {
			`{"type":"object","$defs":{"Size":{"enum":["s","m"],"title":"Size","type":"string"}},"properties":{` +
				`"size":{"anyOf":[{"$ref":"#/$defs/Size"},{"type":"null"}],"default":null},"n":{"type":"integer","default":null}}}`,
			`{"size":"S"}`, `{"size":"s"}`,
		},
		"OpenAPI": {
			`{"type":"object","properties":{"n":{"type":"integer","format":"int32","nullable":true,"minimum":0,"exclusiveMinimum":true},` +
				`"pet":{"$ref":"#/components/schemas/Pet"},"file":{"type":"file"}}}`,
			`{"n":"1","pet":{},"file":"a"}`, `{"n":1,"pet":{},"file":"a"}`,
		},
		"no type at the root": {`{` + draft7 + `"properties":{"n":{"type":"integer"}}}`, `{"n":"1"}`, `{"n":1}`},
		"a reference at the root": {
			`{"$ref":"#/definitions/In","definitions":{"In":{"type":"object","properties":{"n":{"type":"integer"}}}}}`, `{"n":"1"}`, `{"n":1}`,
		},
		"no schema": {`null`, `{"n":1}`, `{"n":1}`},
	} {
		t.Run(name, func(t *testing.T) {
			assert.JSONEq(t, c.arrives, getResult(t, bridgeEcho(t, c.schema, `null`), c.sent))
			assert.NotEmpty(t, getResult(t, bridgeEcho(t, c.schema, c.schema), c.sent), "the result fits it as an output schema")
		})
	}
}

func TestANullThatOpenAPIAllowsIsKept(t *testing.T) {
	const schema = `{"type":"object","properties":{"note":{"type":"string","nullable":true}}}`
	assert.JSONEq(t, `{"note":null}`, getResult(t, bridgeEcho(t, schema, schema), `{"note":null}`))
}

func TestAServersOwnIsErrorIsNoFailure(t *testing.T) {
	const anything, flagged = `{"type":"object"}`, `{"isError":true}`
	for output, expected := range map[string]string{
		`{"type":"object","properties":{"isError":{"type":"boolean"}}}`: `{"result":` + flagged + `}`,
		`{"type":"object","required":["isError"]}`:                      `{"result":` + flagged + `,"_content":[]}`,
		`null`: `{"result":` + flagged + `}`,
	} {
		assert.JSONEq(t, expected, getResult(t, bridgeEcho(t, anything, output), flagged))
	}
}

func TestAnOutputSchemaHasNoDanglingReference(t *testing.T) {
	tool := bridgeEcho(t, `{"type":"object"}`, `{"type":"object","properties":{"pet":{"$ref":"#/components/schemas/Pet"}}}`)
	assert.NotContains(t, string(handler.Of(tool.Handler).OutputSchema), "$ref", "a client would fail to compile it, and drop every tool")
}
