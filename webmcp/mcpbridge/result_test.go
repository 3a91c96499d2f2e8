//go:build !js

package mcpbridge_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestResultKeepsAllContent(t *testing.T) {
	const (
		emptyStruct = `{"type":"object","additionalProperties":false}`
		counted     = `{"type":"object","properties":{"n":{"type":"integer"}},"required":["n"],"additionalProperties":false}`
		recursive   = `{"type":"object","$ref":"#/$defs/node",` +
			`"$defs":{"node":{"type":"object","properties":{"next":{"$ref":"#"}},"additionalProperties":false}}}`
		list  = `{"type":["array","null"],"items":{"type":"integer"}}`
		saved = `{"type":"text","text":"Saved."}`
		image = `{"type":"image","mimeType":"image/png","data":"eA=="}`
	)
	for name, c := range map[string]struct{ schema, structured, content, expected string }{
		"text beside nothing":           {"", `{}`, saved, `{"result":"Saved."}`},
		"text beside null":              {"", `null`, saved, `{"result":"Saved."}`},
		"text beside an empty struct":   {emptyStruct, `{}`, saved, `{"result":"Saved."}`},
		"an empty struct alone":         {emptyStruct, `{}`, `{"type":"text","text":"{}"}`, `{}`},
		"an image with no schema":       {"", `{"n":1}`, image, `{"n":1,"_content":[` + image + `]}`},
		"both beside a closed object":   {counted, `{"n":1}`, saved + "," + image, `{"n":1,"_content":[` + saved + "," + image + `]}`},
		"text beside a reference":       {recursive, `{"next":{}}`, saved, `{"next":{},"_content":[` + saved + `]}`},
		"text beside a list":            {list, `[1]`, saved, `{"result":[1],"_content":[` + saved + `]}`},
		"text in place of an object":    {counted, ``, saved, `{"_content":[` + saved + `]}`},
		"text beside a member so named": {"", `{"_content":1}`, saved, `{"result":{"_content":1},"_content":[` + saved + `]}`},
		"the same again as text":        {counted, `{"n":1}`, `{"type":"text","text":"{ \"n\": 1 }"}`, `{"n":1}`},
		"the one member again as text":  {"", `{"note":"Saved."}`, saved, `{"note":"Saved."}`},
		"a null list":                   {list, `null`, `{"type":"text","text":"null"}`, `{"result":null}`},
	} {
		t.Run(name, func(t *testing.T) {
			actual, err := webmcptest.Call[json.RawMessage](t, bridgeFixedResult(t, c.schema, c.structured, c.content, false), nil)
			require.NoError(t, err)
			assert.JSONEq(t, c.expected, string(actual))
		})
	}
	for name, c := range map[string]struct{ structured, content, expected string }{
		"a reason only in structured content": {`{"why":"sold out"}`, ``, `{"why":"sold out"}`},
		"details beside the text":             {`{"left":2}`, `{"type":"text","text":"Too many."}`, "Too many.\n" + `{"left":2}`},
		"the same again as text":              {`{"why":"No."}`, `{"type":"text","text":"No."}`, "No."},
		"an image in a failure":               {``, `{"type":"text","text":"See:"},` + image, "See:\n" + image},
		"no reason":                           {`{}`, ``, "The tool failed, and gave no reason."},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := bridgeFixedResult(t, "", c.structured, c.content, true).Call(t.Context(), nil)
			assertFailure(t, err, webmcp.CodeToolError, c.expected)
		})
	}
}

// bridgeFixedResult bridges a tool with a fixed result. An empty schema or structured is left out.
func bridgeFixedResult(t *testing.T, schema, structured, content string, isError bool) webmcp.Tool {
	described := &mcp.Tool{Name: "sdk", InputSchema: map[string]any{"type": "object"}}
	if schema != "" {
		described.OutputSchema = json.RawMessage(schema)
	}
	result := &mcp.CallToolResult{}
	require.NoError(t, json.Unmarshal([]byte(`{"content":[`+content+`]}`), result))
	result.IsError = isError
	if structured != "" {
		result.StructuredContent = json.RawMessage(structured)
	}
	server := newServer()
	server.AddTool(described, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil })
	return bridge(t, mcpbridge.Local(server), "sdk")
}
