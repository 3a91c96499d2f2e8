package host

import (
	"context"
	"slices"
	"sync"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

// modelContext is the [Host] over document.modelContext, which released browsers have.
type modelContext struct {
	object         js.Value
	hasEvents      bool     // false for ChatGPT's plain object, whose list is polled
	announcesFirst bool     // toolchange fires before registerTool resolves
	callEvents     js.Value // the target of toolactivated and toolcancel

	mu      sync.Mutex
	version listVersion
	latest  *toolList
}

// A listVersion is unique to a period in which the list is not known to have changed.
type listVersion struct {
	changed        js.Value // an AbortSignal; undefined on a host without events
	ownChangeCount int
}

func (v listVersion) equal(other listVersion) bool {
	return !v.changed.IsUndefined() && v.changed.Equal(other.changed) && v.ownChangeCount == other.ownChangeCount
}

// A toolList is one converted result of getTools.
type toolList struct {
	version listVersion
	origins []string
	names   js.Value // the JSON of the names, which also reveals a removed frame
	tools   []Listed

	hasOnlyOwnTools bool
}

var nameMember = sync.OnceValue(func() js.Value { return js.ValueOf([]any{"name"}) })

// Tools converts the host's list again only after a change. It does not even ask the host if the
// list had only this program's tools: then only a registration can have changed it, which
// fires toolchange first. Another script's unregistration, or a removed frame, may not have.
func (m *modelContext) Tools(ctx context.Context, origins []string) ([]Listed, error) {
	if latest := m.getLatest(); latest != nil && latest.hasOnlyOwnTools && m.announcesFirst && slices.Equal(latest.origins, origins) {
		return latest.tools, ctx.Err()
	}
	list := &toolList{version: m.getVersion(), origins: origins}
	objects, err := jsbridge.Await(ctx, func(js.Value) js.Value {
		if len(origins) == 0 {
			return jsbridge.Call(m.object, "getTools")
		}
		return jsbridge.Call(m.object, "getTools", map[string]any{"fromOrigins": toArray(origins)})
	})
	if err != nil {
		return nil, translateError(err)
	}
	if thrown := jsbridge.Try(func() { list.names = jsbridge.Stringify(objects, nameMember()) }); thrown != nil {
		return nil, thrown
	}
	if latest := m.getLatest(); latest != nil && latest.names.Equal(list.names) && slices.Equal(latest.origins, origins) {
		return latest.tools, nil
	}
	list.origins = slices.Clone(origins)
	list.tools, err = readList(objects, list.origins)
	if err != nil {
		return nil, err
	}
	list.hasOnlyOwnTools = len(list.tools) > 0 && !slices.ContainsFunc(list.tools, func(tool Listed) bool { return !tool.object.isOwn })
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest = list
	return list.tools, nil
}

// getLatest returns the list that was converted last, or nil if it has changed since.
func (m *modelContext) getLatest() *toolList {
	if isDispatchingToolChange() {
		return nil // an earlier listener runs before the one that ends the version
	}
	version := m.getVersion()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.latest == nil || !m.latest.version.equal(version) {
		return nil
	}
	return m.latest
}

func isDispatchingToolChange() (isDispatching bool) {
	_ = jsbridge.Try(func() { isDispatching = jsbridge.Text(get(get(window, "event"), "type")) == "toolchange" })
	return isDispatching
}

// getVersion makes toolchange abort a signal. No Go code runs for that, so the
// listener safely outlives the program.
func (m *modelContext) getVersion() listVersion {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, m.version.ownChangeCount = countOwnTools()
	if !m.hasEvents || !m.version.changed.IsUndefined() && !m.version.changed.Get("aborted").Bool() {
		return m.version
	}
	controller := jsbridge.NewController()
	abort := controller.Get("abort").Call("bind", controller)
	m.version.changed = js.Undefined()
	_ = jsbridge.Try(func() {
		jsbridge.Call(m.object, "addEventListener", "toolchange", abort, map[string]any{"once": true})
		m.version.changed = controller.Get("signal")
	})
	return m.version
}

func (m *modelContext) Execute(ctx context.Context, tool *Listed, arguments []byte) (string, error) {
	object, err := m.getCurrentObject(ctx, tool)
	if err != nil {
		return "", err
	}
	result, err := jsbridge.Await(ctx, func(signal js.Value) js.Value {
		return jsbridge.CallSoon(m.object, "executeTool", object, newExecuteInput(arguments), map[string]any{"signal": signal})
	})
	if err != nil {
		return "", translateError(err)
	}
	if jsbridge.Absent(result) {
		return "", newUnloadedError()
	}
	var text string
	if thrown := jsbridge.Try(func() { text = readResultText(result) }); thrown != nil {
		return "", thrown
	}
	return text, nil
}

// getCurrentObject looks the tool up again if the list has changed. Given an old object,
// some hosts run whatever has the name now, and others reject even an identical tool.
func (m *modelContext) getCurrentObject(ctx context.Context, tool *Listed) (js.Value, error) {
	if latest := m.getLatest(); latest != nil {
		if current, err := findIn(latest.tools, tool); err == nil {
			return current.object.value, nil
		}
	}
	current, err := findAgain(ctx, m, tool)
	if err != nil {
		return js.Undefined(), err
	}
	return current.object.value, nil
}
