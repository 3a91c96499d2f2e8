package attachment

import "github.com/webmcpgo/webmcp-go/internal/json/jsontree"

// The schemas of a file in arguments, and of its descriptor in a result.
const (
	InputSchema  = `{"type":"string","format":"data-url","examples":["data:text/csv;name=a.csv;base64,YSxi"]}`
	OutputSchema = `{"type":"object","properties":{"name":{"type":"string"},"type":{"type":"string"},` +
		`"size":{"type":"integer","title":"` + sizeTitle + `","minimum":0}},"required":["name","type","size"],"additionalProperties":false}`

	sizeTitle = "File size in bytes"
)

// IsFileSchema reports whether a published schema describes a file, in either direction.
func IsFileSchema(schema *jsontree.Value) bool {
	return schema.Get("format").Content() == "data-url" || schema.Get("properties").Get("size").Get("title").Content() == sizeTitle
}
