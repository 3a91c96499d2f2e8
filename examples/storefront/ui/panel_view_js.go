package ui

import (
	"github.com/webmcpgo/webmcp-go/examples/storefront/dom"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func (p *panel) renderView() *node {
	if p.err != nil {
		return e("details", e("summary", "Agent tools are off. Turn them on"),
			e("p", "The shop works without them. To let an agent shop here, open it in Chrome 150 or later with ",
				e("code", "chrome://flags/#enable-webmcp-testing"), " turned on."),
			e("p.muted", p.err.Error()))
	}
	tool := p.selectedTool()
	toolOption := func(t webmcp.RegisteredTool) *node { return renderOption(t.Name, t.Name) }
	entry := func(c *call) *node {
		return e("li", e("b", c.tool), " ", e("code", c.arguments), e("p.muted", c.outcome))
	}
	return e("details", e("summary", "Agent panel · "+formatCount(len(p.tools), "tool")+" · "+formatCount(p.callCount, "call")),
		e("label.field", "Tool", e("select", attrs{"name": "tool", "value": tool.Name}, dom.Each(p.tools, toolOption))),
		p.renderForm(tool),
		e("h2", "Latest calls"), dom.If(p.callCount == 0, e("p.muted", "No agent has called a tool yet.")),
		e("ol.calls", dom.Each(p.calls, entry)))
}

// renderForm gives the form a key, so that each tool starts with an empty one.
func (p *panel) renderForm(tool webmcp.RegisteredTool) *node {
	example, result := "{}", ""
	if tool.Name == "search_catalog" {
		example = `{"query": "mug"}`
	}
	if p.formCall != nil && p.formCall.tool == tool.Name {
		result = p.formCall.outcome
	}
	hints := tool.Annotations
	return e("form", attrs{"data-key": tool.Name},
		e("p.hints",
			dom.If(hints.ReadOnlyHint, e("span", "read-only")),
			dom.If(hints.ModifiesHint, e("span", "modifies")),
			dom.If(hints.TrustedContentHint, e("span", "trusted content")),
			dom.If(hints.UntrustedContentHint, e("span", "untrusted content")),
			dom.If(hints.ConsequentialHint, e("span", "consequential")),
			dom.If(hints.Debugging, e("span", "debugging"))),
		e("p", tool.Description),
		e("details", e("summary", "Input schema"), e("pre", indentJSON(tool.InputSchema))),
		e("details", e("summary", "Output schema"), e("pre", indentJSON(tool.OutputSchema))),
		e("label.field", "Arguments", e("textarea", attrs{"name": "arguments", "value": example, "rows": 2, "spellcheck": "false"})),
		e("button.primary", "Call"),
		e("pre.outcome", attrs{"role": "status"}, result))
}

// indentJSON returns "" for invalid JSON, such as a missing schema.
func indentJSON(text []byte) (indented string) {
	_ = catchException(func() {
		json := window.Get("JSON")
		indented = json.Call("stringify", json.Call("parse", string(text)), nil, 2).String()
	})
	return indented
}
