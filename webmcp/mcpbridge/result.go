//go:build !js

package mcpbridge

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

// contentKey is the member of a result that holds what a tool returned beside its
// structured content.
const contentKey = "_content"

// failureKey marks a failed call in a result, so structured content that has it goes under "result".
const failureKey = "isError"

// readResult returns all that a tool returned, in the shape that o publishes.
func (o outputFormat) readResult(result *mcp.CallToolResult) json.RawMessage {
	structured := result.StructuredContent
	extra := slices.DeleteFunc(result.Content, func(block mcp.Content) bool { return duplicatesStructured(block, structured) })
	if o.schema == nil && isEmpty(structured) && (structured == nil || len(extra) > 0) {
		return readContent(extra)
	}
	if o.exact {
		return encode(structured)
	}
	members, isObject := structured.(map[string]any)
	_, keyTaken := members[contentKey]
	_, looksFailed := members[failureKey]
	switch {
	case structured == nil:
		members = map[string]any{contentKey: append([]mcp.Content{}, extra...)}
	case !isObject || o.wrapped || keyTaken && len(extra) > 0:
		members = map[string]any{"result": structured}
	case looksFailed:
		members = map[string]any{"result": structured}
		if o.schema != nil { // which admits this only as a result with content
			members[contentKey] = []mcp.Content{}
		}
	}
	if len(extra) > 0 {
		members[contentKey] = extra
	}
	return encode(members)
}

// readContent is the result of a tool that has no structured content.
func readContent(content []mcp.Content) json.RawMessage {
	if texts := collectTexts(content); len(texts) == len(content) {
		return encode(strings.Join(texts, "\n"))
	}
	return encode(map[string]any{"content": content}) // images and the like
}

// readFailure returns this library's failure object if the result has one. Otherwise it
// joins all the content of the failed result into one message.
func readFailure(result *mcp.CallToolResult) *envelope.Failure {
	structured := result.StructuredContent
	var parts []string
	for _, block := range result.Content {
		if text, ok := block.(*mcp.TextContent); ok {
			parts = append(parts, text.Text)
		} else {
			parts = append(parts, string(encode(block)))
		}
	}
	failure := envelope.ReadResult(string(encode(structured))).Failure()
	if failure != nil && failure.Text() == strings.Join(parts, "\n") {
		return failure
	}
	isCopy := func(block mcp.Content) bool { return duplicatesStructured(block, structured) }
	if !isEmpty(structured) && !slices.ContainsFunc(result.Content, isCopy) {
		parts = append(parts, string(encode(structured)))
	}
	members, _ := structured.(map[string]any)
	code, _ := members["code"].(string)
	return &envelope.Failure{Code: code, Message: cmp.Or(joinNonEmpty(parts, "\n"), "The tool failed, and gave no reason.")}
}

// duplicatesStructured reports whether a block is only the structured content again, or its
// one member, as servers send it for older clients.
func duplicatesStructured(block mcp.Content, structured any) bool {
	text, ok := block.(*mcp.TextContent)
	if !ok || structured == nil {
		return false
	}
	if members, _ := structured.(map[string]any); len(members) == 1 {
		for _, only := range members {
			if equalsJSON(text.Text, only) {
				return true
			}
		}
	}
	return equalsJSON(text.Text, structured)
}

// equalsJSON reports whether text is value: the string itself, or its JSON in any layout.
func equalsJSON(text string, value any) bool {
	if value == text {
		return true
	}
	var read any
	if err := json.Unmarshal([]byte(text), &read); err != nil {
		return false
	}
	expected, _ := decodeAs[any](value) // so that numbers have one type
	return reflect.DeepEqual(read, expected)
}

func isEmpty(structured any) bool {
	text := string(encode(structured))
	return text == "null" || text == "{}"
}

func collectTexts(content []mcp.Content) (texts []string) {
	for _, block := range content {
		if text, ok := block.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	return texts
}
