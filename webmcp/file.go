package webmcp

import (
	"context"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// A File is a file in a tool's input or output, at any depth.
//
// An agent passes a data URL, such as "data:text/csv;name=a.csv;base64,YSxi", and the
// page passes a Blob. In a result, an agent receives {"name","type","size"}. The page
// receives a Blob, and an MCP client image content or an embedded resource.
type File struct {
	// Name and MediaType may be empty. In an input they are the caller's
	// claims: do not use Name as a path, and do not trust MediaType.
	Name, MediaType string
	// Data is not copied. Do not modify it after returning it.
	Data []byte
}

var _ = attachment.File(File{}) // package codec relies on one layout

// getFiles returns the transport's files. A call that a handler makes has none, since they belong
// to the outer call, unless it goes through a transport of its own, as under mcpbridge.Local.
func (c *call) getFiles(ctx context.Context) *attachment.Set {
	if !feature.Files {
		return nil
	}
	files := caller.From(ctx).Files
	if c.outer != nil && (c.outer.browserCall != nil || files == c.outer.files) {
		return nil
	}
	return files
}
