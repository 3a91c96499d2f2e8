// Package mcphints converts between a tool's WebMCP annotations and MCP's.
package mcphints

import (
	"cmp"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// metaKey is the member of a tool's _meta that holds its WebMCP hints unchanged, for [Read].
const metaKey = "webmcp/annotations"

type metaHints struct {
	ReadOnlyHint         bool `json:"readOnlyHint,omitempty"`
	UntrustedContentHint bool `json:"untrustedContentHint,omitempty"`
	ConsequentialHint    bool `json:"consequentialHint,omitempty"`
	Debugging            bool `json:"debugging,omitempty"`
	ModifiesHint         bool `json:"modifiesHint,omitempty"`
	TrustedContentHint   bool `json:"trustedContentHint,omitempty"`
}

// Write sets the annotations and the _meta of tool. It omits a hint that is not set,
// since false in MCP promises that the tool is safe.
func Write(tool *mcp.Tool, hints webmcp.Annotations) {
	tool.Meta = mcp.Meta{metaKey: metaHints(hints)}
	annotations := mcp.ToolAnnotations{ReadOnlyHint: hints.ReadOnlyHint && !hints.ConsequentialHint}
	if hints.ConsequentialHint || hints.ModifiesHint {
		annotations.DestructiveHint = new(hints.ConsequentialHint)
	}
	if hints.UntrustedContentHint || hints.TrustedContentHint {
		annotations.OpenWorldHint = new(hints.UntrustedContentHint)
	}
	if annotations != (mcp.ToolAnnotations{}) {
		tool.Annotations = &annotations
	}
}

// Read returns the hints of tool, with MCP's conservative default for one that is omitted.
func Read(tool *mcp.Tool) webmcp.Annotations {
	var original *metaHints
	if text, err := json.Marshal(tool.Meta[metaKey]); err == nil && json.Unmarshal(text, &original) == nil && original != nil {
		return webmcp.Annotations(*original)
	}
	hints := cmp.Or(tool.Annotations, &mcp.ToolAnnotations{})
	destructive := *cmp.Or(hints.DestructiveHint, new(true))
	openWorld := *cmp.Or(hints.OpenWorldHint, new(true))
	return webmcp.Annotations{
		ReadOnlyHint:         hints.ReadOnlyHint,
		ConsequentialHint:    !hints.ReadOnlyHint && destructive,
		ModifiesHint:         !hints.ReadOnlyHint && !destructive,
		UntrustedContentHint: openWorld,
		TrustedContentHint:   !openWorld,
	}
}
