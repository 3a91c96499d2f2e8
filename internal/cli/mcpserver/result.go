//go:build !js

package mcpserver

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/cli/inspect"
)

// convertResult puts all that a page's tool returned into an MCP result. With
// hasSchema, a success is the value that the tool's output schema describes.
func convertResult(outcome inspect.Outcome, hasSchema bool) *mcp.CallToolResult {
	pageResult := envelope.ReadResult(outcome.Text)
	failure := pageResult.Failure()
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: outcome.Text}}, IsError: failure != nil}
	if strings.HasPrefix(outcome.Text, "{") && json.Valid([]byte(outcome.Text)) {
		result.StructuredContent = json.RawMessage(outcome.Text)
	}
	if pageResult.IsMCPResult() && (result.IsError || !hasSchema) {
		unwrapContent(result, outcome.Text, failure != nil && failure.Code != "")
	}

	for _, prompt := range outcome.Declined {
		result.Content = append(result.Content, &mcp.TextContent{Text: declinedNote + prompt})
	}
	if outcome.HasResult && outcome.NewURL != "" {
		result.Content = append(result.Content, &mcp.TextContent{Text: "The page is now at " + outcome.NewURL})
	}
	return result
}

const declinedNote = "The page asked for approval, and was declined because its window is hidden, so nobody could answer. " +
	`Tell the person to run "webmcp mcp" with a display and without --headless. The question was: `

// unwrapContent passes on a result that is in MCP's own form, so that the client sees an
// image as an image. With hasCode, the failure object stays as the structured content.
func unwrapContent(result *mcp.CallToolResult, text string, hasCode bool) {
	var inner mcp.CallToolResult
	if err := json.Unmarshal([]byte(text), &inner); err != nil || len(inner.Content) == 0 {
		return
	}
	_, isObject := inner.StructuredContent.(map[string]any)
	if slices.ContainsFunc(inner.Content, isMalformed) || inner.StructuredContent != nil && !isObject {
		return
	}
	result.Content = inner.Content
	if isObject || !hasCode {
		result.StructuredContent = inner.StructuredContent
	}
}

// isMalformed is true for a block that lost its data in decoding, or that a client would reject.
func isMalformed(block mcp.Content) bool {
	switch b := block.(type) {
	case *mcp.TextContent:
		return b.Text == ""
	case *mcp.ImageContent:
		return b.MIMEType == "" || len(b.Data) == 0
	case *mcp.AudioContent:
		return b.MIMEType == "" || len(b.Data) == 0
	case *mcp.ResourceLink:
		return b.URI == "" || b.Name == ""
	case *mcp.EmbeddedResource:
		return b.Resource == nil || b.Resource.URI == "" || b.Resource.Text == "" && len(b.Resource.Blob) == 0
	}
	return true
}
