//go:build !js

package mcpbridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/server/mcphints"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// Tools returns the named tools of an MCP server, in that order. No other tool
// is exposed, and a name that the server lacks is an error.
//
// Every call dials a session of its own with the call's context, so that no two
// visitors ever share one. Its result is the structured content, with any
// content that says more in the member "_content". Without structured content it
// is the text, or all the content if not all is text.
//
// Arguments are repaired and checked as far as this library can. A constraint
// that it cannot check, such as a lookahead, is left to the server.
//
// A yes-or-no elicitation becomes [webmcp.Confirm], and any other fails the call.
func Tools(ctx context.Context, dial Dialer, names ...string) ([]webmcp.Tool, error) {
	if len(names) == 0 {
		return nil, errors.New("mcpbridge: name the tools to expose")
	}
	session, err := connect(ctx, dial, nil)
	if err != nil {
		return nil, fmt.Errorf("mcpbridge: listing tools: %w", err)
	}
	defer session.Close()
	offered, err := listTools(ctx, session)
	if err != nil {
		return nil, fmt.Errorf("mcpbridge: listing tools: %w", err)
	}
	tools := make([]webmcp.Tool, len(names))
	for i, name := range names {
		if offered[name] == nil {
			others := strings.Join(slices.Sorted(maps.Keys(offered)), ", ")
			return nil, fmt.Errorf("mcpbridge: the server has no tool %q; it has: %s", name, others)
		}
		tools[i], err = convertTool(offered[name], dial)
		if err != nil {
			return nil, fmt.Errorf("mcpbridge: tool %q: %w", name, err)
		}
	}
	if _, err := webmcp.Manifest(tools...); err != nil {
		return nil, err
	}
	return tools, nil
}

func listTools(ctx context.Context, session *mcp.ClientSession) (map[string]*mcp.Tool, error) {
	tools := map[string]*mcp.Tool{}
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		tools[tool.Name] = tool
	}
	return tools, nil
}

func convertTool(t *mcp.Tool, dial Dialer) (webmcp.Tool, error) {
	out, err := newOutputFormat(t.OutputSchema)
	if err != nil {
		return webmcp.Tool{}, fmt.Errorf("output schema: %w", err)
	}
	run := func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) {
		result, err := callUpstream(ctx, dial, t.Name, arguments)
		if err != nil {
			return nil, err
		}
		if set, files := caller.From(ctx).Files, readFiles(result.Content); set != nil && files != nil && out.exact {
			set.SetOutputs(files)
		}
		return out.readResult(result), nil
	}
	title := t.Title
	if title == "" && t.Annotations != nil {
		title = t.Annotations.Title
	}
	tool := webmcp.Tool{
		Name:        t.Name,
		Title:       title,
		Description: cmp.Or(t.Description, title, t.Name),
		Annotations: mcphints.Read(t),
	}
	handler.Put(&tool.Handler, handler.Relayed(addObjectType(t.InputSchema), out.schema, run))
	return tool, nil
}

// addObjectType adds the type that MCP requires of an input schema, and that some servers omit.
func addObjectType(declared any) json.RawMessage {
	schema := map[string]any{}
	if keywords, isObject := declared.(map[string]any); isObject {
		maps.Copy(schema, keywords)
	}
	schema["type"] = "object"
	return encode(schema)
}
