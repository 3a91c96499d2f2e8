//go:build !js

package mcpbridge

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// fileKey is the member of a content block's _meta that holds a file's name and type unchanged, for readFiles.
const fileKey = "webmcp/file"

type metaFile struct {
	Name      string `json:"name"`
	MediaType string `json:"type"`
}

// newFileContent returns image content for an image, and otherwise an embedded resource. index makes its URI unique.
func newFileContent(index int, file attachment.File) mcp.Content {
	meta := mcp.Meta{fileKey: metaFile{file.Name, file.MediaType}}
	mediaType := cmp.Or(file.MediaType, "application/octet-stream")
	if strings.HasPrefix(strings.ToLower(mediaType), "image/") && len(file.Data) > 0 {
		return &mcp.ImageContent{Meta: meta, MIMEType: mediaType, Data: file.Data}
	}
	uri := "attachment:///" + strconv.Itoa(index) + "/" + url.PathEscape(file.Name)
	blob := append([]byte{}, file.Data...) // the SDK omits a nil blob
	return &mcp.EmbeddedResource{Meta: meta, Resource: &mcp.ResourceContents{URI: uri, MIMEType: mediaType, Blob: blob}}
}

// readFiles returns the files of the blocks that newFileContent made.
func readFiles(content []mcp.Content) (files []attachment.File) {
	add := func(meta mcp.Meta, data []byte) {
		if file, ok := decodeAs[metaFile](meta[fileKey]); ok {
			files = append(files, attachment.File{Name: file.Name, MediaType: file.MediaType, Data: data})
		}
	}
	for _, block := range content {
		switch block := block.(type) {
		case *mcp.ImageContent:
			add(block.Meta, block.Data)
		case *mcp.EmbeddedResource:
			add(block.Meta, cmp.Or(block.Resource, &mcp.ResourceContents{}).Blob)
		}
	}
	return files
}
