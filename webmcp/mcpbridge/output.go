//go:build !js

package mcpbridge

import (
	"encoding/json"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// withContentSchema admits a result that has content beside its structured content.
const withContentSchema = `{"type":"object","properties":{"` + contentKey + `":{"type":"array","items":{"type":"object"},` +
	`"description":"The text, images and links that the tool gave beside the other members."}},"required":["` + contentKey + `"]}`

// emptyStructSchema is the SDK's for struct{}, the output of a tool that has none.
const emptyStructSchema = `{"additionalProperties":false,"type":"object"}`

// An outputFormat is the shape of a bridged tool's results.
type outputFormat struct {
	schema  json.RawMessage // nil admits anything
	exact   bool            // the tool is a webmcp.Tool, whose structured content is its whole result
	wrapped bool            // the structured content goes under "result"
}

// newOutputFormat widens an MCP tool's output schema, which describes only its
// structured content, to all that the tool may return.
func newOutputFormat(declared any) (outputFormat, error) {
	text := encode(declared)
	if text[0] != '{' {
		return outputFormat{}, nil
	}
	schema, err := handler.ReadSchema(text)
	if err != nil {
		return outputFormat{}, err
	}
	success := envelope.SuccessSchema(schema.Clone())
	if success.Canonical() != schema.Canonical() {
		return outputFormat{schema: text, exact: true}, nil
	}
	if string(text) == emptyStructSchema {
		return outputFormat{}, nil
	}
	// OutputSchema moves a schema and its references into the first of two options.
	wrapped := schema.Get("type").Content() != "object" || schema.Get("properties").Get(failureKey) != nil
	either, err := jsontree.Parse(envelope.OutputSchema(&schema, wrapped), jsontree.DocumentDepth)
	if err != nil {
		return outputFormat{}, err
	}
	either.Get("anyOf").Items[1], err = jsontree.Parse([]byte(withContentSchema), jsontree.DocumentDepth)
	return outputFormat{schema: either.JSON(), wrapped: wrapped}, err
}
