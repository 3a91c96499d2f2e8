//go:build !js

package devtools

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/webmcp"
	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

// An Agent lists and calls a tab's tools from outside the page, over the
// DevTools protocol, as a desktop agent does.
type Agent struct {
	tab *browser.Tab

	mu      sync.Mutex
	tools   map[string]*webmcp.Tool
	results map[string]chan *webmcp.EventToolResponded
}

// NewAgent starts to track the tools of a tab in a browser that [Launch] started.
func NewAgent(tab *browser.Tab) (*Agent, error) {
	a := &Agent{tab: tab, tools: map[string]*webmcp.Tool{}, results: map[string]chan *webmcp.EventToolResponded{}}
	chromedp.ListenTarget(tab, func(event any) {
		a.mu.Lock()
		defer a.mu.Unlock()
		switch e := event.(type) {
		case *webmcp.EventToolsAdded:
			for _, tool := range e.Tools {
				a.tools[tool.Name] = tool
			}
		case *webmcp.EventToolsRemoved:
			for _, tool := range e.Tools {
				delete(a.tools, tool.Name)
			}
		case *webmcp.EventToolResponded:
			select {
			case a.getResponseChannel(e.InvocationID) <- e:
			default: // a navigation sends a second response
			}
		}
	})
	return a, chromedp.Run(tab, webmcp.Enable())
}

func (a *Agent) getResponseChannel(id string) chan *webmcp.EventToolResponded {
	if a.results[id] == nil {
		a.results[id] = make(chan *webmcp.EventToolResponded, 1)
	}
	return a.results[id]
}

// Tools returns the listed tools, by name.
func (a *Agent) Tools() []*webmcp.Tool {
	a.mu.Lock()
	defer a.mu.Unlock()
	tools := make([]*webmcp.Tool, 0, len(a.tools))
	for _, name := range slices.Sorted(maps.Keys(a.tools)) {
		tools = append(tools, a.tools[name])
	}
	return tools
}

// An Invocation is a call in progress.
type Invocation struct {
	tab      *browser.Tab
	id       string
	response chan *webmcp.EventToolResponded
}

// Start calls a tool with a JSON object, without waiting for its result.
func (a *Agent) Start(name, arguments string) (*Invocation, error) {
	a.mu.Lock()
	tool := a.tools[name]
	a.mu.Unlock()
	if tool == nil {
		return nil, fmt.Errorf("the page does not list %q", name)
	}
	var started struct {
		ID string `json:"invocationId"`
	}
	params := a.tab.Value(toolIDsKey{}).(*toolIDs).newInvokeParams(frameTool{tool.FrameID, name}, arguments)
	if err := cdp.Execute(a.tab.Commands(), webmcp.CommandInvokeTool, params, &started); err != nil {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return &Invocation{a.tab, started.ID, a.getResponseChannel(started.ID)}, nil
}

// Result waits for the call's result.
func (i *Invocation) Result() (json.RawMessage, error) {
	select {
	case r := <-i.response:
		if r.Status != webmcp.InvocationStatusCompleted {
			return nil, fmt.Errorf("the call ended as %s %s", r.Status, r.ErrorText)
		}
		return r.Output, nil
	case <-i.tab.Done():
		return nil, context.Cause(i.tab)
	}
}

// Cancel cancels the call.
func (i *Invocation) Cancel() error { return chromedp.Run(i.tab, webmcp.CancelInvocation(i.id)) }
