package probe

import (
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// StreamingTag is the build tag of feature.Streaming.
const StreamingTag = "webmcp_streaming"

// features are the constants of package feature that a lean module must have set.
type features struct{ patterns, formats, methods, conversions, verification, streaming, files, extended bool }

func (n *features) tags() []string {
	tags := []string{"webmcp_lean"}
	add := func(tag string, needed bool) {
		if needed {
			tags = append(tags, tag)
		}
	}
	add("webmcp_patterns", n.patterns)
	add("webmcp_formats", n.formats || n.verification)
	add("webmcp_methods", n.methods || n.conversions || n.verification)
	add("webmcp_conversions", n.conversions || n.verification)
	add("webmcp_verification", n.verification)
	add(StreamingTag, n.streaming)
	add("webmcp_files", n.files)
	add("webmcp_extended", n.extended || n.conversions || n.verification)
	return tags
}

func (n *features) addOptions(program *uses) {
	hasEdits := program.edits[typeinfo.Input] || program.edits[typeinfo.Output]
	n.patterns = hasEdits || program.rawSchemas // whose keywords are known only at run time
	n.conversions = len(program.wires) > 0
	n.streaming, n.files = program.streaming, program.files
}

func (n *features) addShape(root *typeinfo.Shape) {
	root.Walk(func(s *typeinfo.Shape) {
		n.extended = n.extended || codec.NeedsExtensions(s)
		mayHoldAnything := s.Kind == typeinfo.Any && s.Set.Dir == typeinfo.Output
		n.methods = n.methods || s.Kind == typeinfo.Time || s.Kind == typeinfo.Text || s.Kind == typeinfo.Custom
		n.conversions = n.conversions || s.Form != nil && s.Kind != typeinfo.File || s.Codec != nil || mayHoldAnything || s.Unstreamed != nil
	})
}

func (n *features) addFinished(root *typeinfo.Shape, published []byte) {
	tree, _ := jsontree.Parse(published, jsontree.DocumentDepth) // package verify wrote it
	isInput := root.Set.Dir == typeinfo.Input                    // of an output, a call checks only the shape
	schematree.Walk(&tree, func(schema *jsontree.Value) {
		n.patterns = n.patterns || schema.Get("patternProperties") != nil || isInput && schema.Get("pattern") != nil
		n.formats = n.formats || isInput && validate.IsFormat(schema.Get("format").Content())
	})
}

func (n *features) addDraft(root *typeinfo.Shape, draft *jsontree.Value) {
	n.verification = true
	n.patterns = n.patterns || schematree.Uses(draft, "pattern") || schematree.Uses(draft, "patternProperties")
	n.patterns = n.patterns || root.Contains(func(s *typeinfo.Shape) bool { return s.Quoted }) // for which package verify writes one
}
