//go:build !js

package mcpserver

import (
	"encoding/json"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// convertInputSchema returns the page's schema, repaired where MCP is stricter than
// WebMCP: clients reject the whole list for one schema of another shape.
func convertInputSchema(pageSchema []byte) json.RawMessage {
	schema, err := jsontree.Parse(pageSchema, jsontree.DocumentDepth)
	if err != nil {
		schema = jsontree.Obj()
	}
	schema.Set("type", jsontree.Str("object"))
	if required := schema.Get("required"); required.Is(jsontree.Array) {
		required.Items = slices.DeleteFunc(required.Items, func(name jsontree.Value) bool { return name.Kind != jsontree.String })
	} else {
		schema.Delete("required")
	}
	if !schema.Get("properties").Is(jsontree.Object) {
		schema.Delete("properties")
	}
	for i := range schema.Get("properties").Children() {
		property := &schema.Get("properties").Items[i]
		if property.False() {
			property.Become(jsontree.Obj(jsontree.Obj().As("not")))
		} else if property.Kind != jsontree.Object {
			property.Become(jsontree.Obj())
		}
	}
	// Standard input has no headers, and the SDK panics on an invalid header name.
	schematree.Walk(&schema, func(node *jsontree.Value) { node.Delete("x-mcp-header") })
	return schema.JSON()
}

// navigationSchema admits the result of a tool that navigates instead of responding.
const navigationSchema = `{"type":"object","properties":{"navigatedTo":{"type":"string"}},"required":["navigatedTo"]}`

// convertOutputSchema returns the schema to publish, or nil. Clients discard a result
// that violates it, after the action has run, so it is published only for this
// library's tools, whose results always conform.
func convertOutputSchema(pageSchema []byte) any {
	schema, err := jsontree.Parse(pageSchema, jsontree.DocumentDepth)
	if err != nil {
		return nil
	}
	isUsable := envelope.IsOwnSchema(pageSchema)
	// One pattern that the client's own engine cannot compile would cost it the whole list.
	pattern.MakePortable(&schema, func(*jsontree.Value, string) { isUsable = false })
	if !isUsable {
		return nil
	}
	navigation, _ := jsontree.Parse([]byte(navigationSchema), jsontree.DocumentDepth)
	options := schema.Get("anyOf")
	options.Items = append(options.Items, navigation)
	return json.RawMessage(schema.JSON())
}
