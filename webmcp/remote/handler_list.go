//go:build !js

package remote

import (
	"net/http"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/server"
)

// serveList sends the tools that r may use, in the form that it asks for.
func (h *Handler) serveList(w http.ResponseWriter, r *http.Request) {
	dispatcher := server.Of(h)
	tools := slices.DeleteFunc(slices.Clone(dispatcher.Tools), func(tool *server.Tool) bool { return !dispatcher.Allows(r, tool) })
	query := r.URL.Query()
	switch {
	case !query.Has(scriptParameter) && !query.Has(listParameter):
		writeJSON(w, encodeManifest(tools))
	case query.Has(toolParameter):
		http.Error(w, `the query parameter "tool" names the tool of a call; give yours another name`, http.StatusBadRequest)
	case query.Has(scriptParameter):
		writeScript(w, r, encodePageList(tools, dispatcher.DefinitionSuffix(r), dispatcher.Epoch()))
	default:
		writeJSON(w, encodePageList(tools, dispatcher.DefinitionSuffix(r), dispatcher.Epoch()))
	}
}

func encodeManifest(tools []*server.Tool) []byte {
	descriptors := make([]descriptor.Descriptor, len(tools))
	for i, tool := range tools {
		descriptors[i] = tool.Descriptor
	}
	return descriptor.WriteList(descriptors)
}

// encodePageList returns the list as the script and [Tools] read it.
func encodePageList(tools []*server.Tool, definitionSuffix, epoch string) []byte {
	b := []byte(`{"tools":[`)
	for i, tool := range tools {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(b, tool.JSON[:len(tool.JSON)-len("}")]...)
		b = jsontree.AppendString(append(b, `,"`+definitionMember+`":`...), tool.Digest+definitionSuffix)
		b = append(b, '}')
	}
	b = jsontree.AppendString(append(b, `],"`+epochMember+`":`...), epoch)
	return append(b, '}')
}
