package host

import (
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// newModelContext detects the quirks of a modelContext object. Chromium 150 has no
// toolcancel, and fires toolactivated on the window. Hosts of that age may fire toolchange late.
func newModelContext(object js.Value) *modelContext {
	m := &modelContext{object: object, hasEvents: !jsbridge.Absent(get(object, "addEventListener")), callEvents: object}
	m.announcesFirst = !get(object, "ontoolcancel").IsUndefined()
	if !m.announcesFirst {
		m.callEvents = window
	}
	return m
}

// getOwner returns the window that registered a tool. Before Chrome 160 the member
// is "window". A host that has neither has no frames.
func getOwner(listed js.Value) js.Value {
	for _, member := range [...]string{"source", "window"} {
		if owner := get(listed, member); !owner.IsUndefined() {
			return owner
		}
	}
	return window
}

// readSchema takes a listed schema as an object or, from Chromium 150 and
// ChatGPT's browser, as text.
func readSchema(schema js.Value) []byte {
	if jsbridge.Absent(schema) {
		return nil
	}
	if jsbridge.IsObject(schema) {
		schema = jsbridge.Stringify(schema)
	}
	tree, err := jsontree.Parse([]byte(jsbridge.Text(schema)), jsontree.DocumentDepth)
	if err != nil {
		return nil
	}
	return tree.JSON()
}

// newExecuteInput returns the arguments for executeTool. Chromium 150 and MCP-B's
// polyfill expect text, and others an object. This is both, so no call is tried twice.
func newExecuteInput(arguments []byte) js.Value {
	input := jsbridge.Parse(arguments)
	jsbridge.ReadsAs(input, string(arguments))
	return input
}

// readResultText reads what executeTool gave. A wrapper may give an object, and
// Chromium has words of its own for an empty string and for undefined.
func readResultText(result js.Value) string {
	if jsbridge.IsObject(result) {
		result = jsbridge.Stringify(result)
	}
	text := jsbridge.Text(result)
	switch text {
	case "Operation succeeded":
		return `""`
	case "undefined":
		return "null"
	}
	return text
}
