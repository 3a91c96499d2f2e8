package ui

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"strings"
	"sync"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/examples/storefront/dom"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A panel lists and calls the page's tools as an agent does, through the public API alone.
type panel struct {
	render func(...any)

	mu        sync.Mutex
	err       error // why registration failed
	tools     []webmcp.RegisteredTool
	selected  string
	formCall  *call   // the latest from the panel's own form
	calls     []*call // the latest from any agent, newest first
	callCount int     // including those dropped from calls
}

type call struct{ tool, arguments, outcome string }

func newPanel() *panel {
	root := document.Call("getElementById", "panel")
	p := &panel{render: dom.Mount(root), selected: "search_catalog"}
	addListener(root, "change", func(event js.Value) {
		if field := event.Get("target"); field.Get("name").String() == "tool" {
			go p.update(func() { p.selected = field.Get("value").String() })
		}
	})
	addListener(root, "submit", func(event js.Value) {
		event.Call("preventDefault")
		go p.callSelectedTool(event.Get("target").Get("arguments").Get("value").String())
	})
	return p
}

// update runs change under the lock, and renders the panel.
func (p *panel) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.render(p.renderView())
}

// watchTools keeps the list of tools current.
func (p *panel) watchTools() {
	ctx := context.Background()
	list := func(event webmcp.Event) {
		if event.Kind == webmcp.ToolChange {
			tools, _ := webmcp.GetTools(ctx) // p.err already holds the cause
			p.update(func() { p.tools = tools })
		}
	}
	if webmcp.Watch(ctx, list) == nil {
		list(webmcp.Event{Kind: webmcp.ToolChange})
	}
}

// logCall is the middleware that logs every call, whichever agent makes it.
func (p *panel) logCall(ctx context.Context, req webmcp.Request, next webmcp.Next) (jsontext.Value, error) {
	const maxCalls, maxBytes = 50, 500
	arguments := string(req.Arguments)
	if len(arguments) > maxBytes {
		arguments = strings.ToValidUTF8(arguments[:maxBytes], "") + "…"
	}
	entry := &call{req.Tool, arguments, "running…"}
	p.update(func() {
		p.callCount++
		p.calls = append([]*call{entry}, p.calls...)
		p.calls = p.calls[:min(len(p.calls), maxCalls)]
	})
	result, err := next(ctx, req)
	p.update(func() { entry.outcome = formatOutcome("ok", err) })
	return result, err
}

// callSelectedTool calls the selected tool through the browser.
func (p *panel) callSelectedTool(arguments string) {
	var tool webmcp.RegisteredTool
	entry := &call{outcome: "Calling…"}
	p.update(func() {
		tool = p.selectedTool()
		entry.tool = tool.Name
		p.formCall = entry
	})
	result, err := webmcp.ExecuteTool[jsontext.Value](context.Background(), tool, jsontext.Value(arguments))
	p.update(func() { entry.outcome = formatOutcome(indentJSON(result), err) })
}

func formatOutcome(success string, err error) string {
	if failure, ok := errors.AsType[*webmcp.Error](err); ok {
		return failure.Code + ": " + failure.Message
	}
	if err != nil {
		return err.Error()
	}
	return success
}

// selectedTool returns the selected tool or, if it is no longer listed, the first.
func (p *panel) selectedTool() (tool webmcp.RegisteredTool) {
	for i, t := range p.tools {
		if i == 0 || t.Name == p.selected {
			tool = t
		}
	}
	return tool
}
