package webmcp

import (
	"context"
	"encoding/json/jsontext"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// A RegisteredTool is a tool that this page can call, in whatever language it
// was written. [GetTools] and [WaitForTool] return one.
type RegisteredTool struct {
	// Name, Title and Description are as in [Tool].
	Name, Title, Description string
	// Origin is that of the document which registered the tool.
	Origin string
	// Frame is where that document is. Two frames may each have a tool of one name.
	Frame Frame
	// Annotations are the hints that the browser reports.
	Annotations Annotations
	// InputSchema and OutputSchema are nil if the tool has none. Some browsers
	// drop the output schema of tools that this program did not register.
	InputSchema, OutputSchema jsontext.Value

	listed *host.Listed
}

// A Frame is the page's top window or one of its iframes.
type Frame struct {
	// ID is 0 for the frame that this program runs in. Each other frame has a
	// number of its own, the same in every list.
	ID int
	// Name is the iframe's name, or else its id. It is empty for another origin.
	Name string
	// URL is that of the frame's document. It is empty for another origin.
	URL string
}

// GetTools returns the tools of this page and its same-origin frames, sorted by
// name, and those that frames from the given origins expose to it.
//
// A host with ToolSource does not report that a frame has no tools, so there the
// first call that meets such a frame takes half a second, and later calls about 60 ms.
func GetTools(ctx context.Context, fromOrigins ...string) ([]RegisteredTool, error) {
	if err := validateOrigins("fromOrigins", fromOrigins); err != nil {
		return nil, diagnostic.Wrap("webmcp: ", err)
	}
	h, err := findHost(ctx)
	if err != nil {
		return nil, err
	}
	listed, err := h.Tools(ctx, fromOrigins)
	if err != nil {
		return nil, fromHost(err)
	}
	frames := host.ReadFrames(listed)
	copySchema := newSchemaCopier(listed)
	tools := make([]RegisteredTool, len(listed))
	for i := range listed {
		t := &listed[i]
		tools[i] = RegisteredTool{
			Name:         t.Name,
			Title:        t.Title,
			Description:  t.Description,
			Origin:       t.Origin,
			Frame:        Frame(frames[i]),
			Annotations:  Annotations(t.Hints),
			InputSchema:  copySchema(t.InputSchema),
			OutputSchema: copySchema(t.OutputSchema),
			listed:       t,
		}
	}
	return tools, nil
}

// newSchemaCopier returns a function that copies the schemas of tools, with one allocation for all.
func newSchemaCopier(tools []host.Listed) func(schema []byte) []byte {
	size := 0
	for i := range tools {
		size += len(tools[i].InputSchema) + len(tools[i].OutputSchema)
	}
	buffer := make([]byte, 0, size)
	return func(schema []byte) []byte {
		if schema == nil {
			return nil
		}
		start := len(buffer)
		buffer = append(buffer, schema...)
		return slices.Clip(buffer[start:])
	}
}

// findHost returns the browser's API, once its list shows this program's changes.
func findHost(ctx context.Context) (host.Host, error) {
	h, err := host.Find(ctx)
	return h, fromHost(err)
}
