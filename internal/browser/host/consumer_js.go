package host

import (
	"context"
	"strings"
	"sync"
	"syscall/js"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// pollInterval is how often Listen looks for changes that fire no event.
const pollInterval = 250 * time.Millisecond

// consumer caches the Host that belongs to the API that was found last.
var consumer struct {
	sync.Mutex
	api  api
	host Host
}

// Find returns the page's API, once its list shows this program's changes, or
// an error that wraps [registry.ErrUnsupported].
func Find(ctx context.Context) (Host, error) {
	a, err := findAPI()
	if err != nil {
		return nil, err
	}
	if err := a.awaitHeldChanges(ctx); err != nil {
		return nil, err
	}
	consumer.Lock()
	defer consumer.Unlock()
	if !consumer.api.context.Equal(a.context) {
		if thrown := jsbridge.Try(func() { consumer.host = newHost(a) }); thrown != nil {
			return nil, thrown
		}
		consumer.api = a
	}
	return consumer.host, nil
}

// newHost returns the Host that lists the tools registered with a.
func newHost(a api) Host {
	if !a.isToolManager {
		return newModelContext(a.context)
	}
	if constructor := get(window, "ToolSource"); constructor.Type() == js.TypeFunction {
		return &toolSources{constructor: constructor}
	}
	return newModelContext(get(get(window, "document"), "modelContext")) // Chrome 161
}

// A listedObject is the host's own object for a tool, since no host executes a copy.
type listedObject struct {
	value   js.Value
	owner   js.Value // the window that registered the tool
	origins []string // as given to Tools
	isOwn   bool     // this program registered the tool
}

// listedMembers makes JSON.stringify read members behind getters, for all tools in one call.
var listedMembers = sync.OnceValue(func() js.Value {
	hints := strings.Join(append(descriptor.HintNames[:], descriptor.EnumHintNames[:]...), `","`)
	return jsbridge.Parse([]byte(`["name","title","description","origin","annotations","` + hints + `"]`))
})

// readList converts an array of the host's tool objects, and sorts it by name.
func readList(list js.Value, origins []string) (tools []Listed, err error) {
	thrown := jsbridge.Try(func() {
		copies, _ := jsontree.Parse([]byte(jsbridge.Stringify(list, listedMembers()).String()), jsontree.DocumentDepth)
		names := make([]string, len(copies.Items))
		for i := range names {
			names[i] = copies.Items[i].Get("name").Content()
		}
		tools = make([]Listed, len(names))
		for i, index := range jsontree.Order(names) {
			value := get(list, index)
			tools[i] = readTool(&listedObject{value: value, owner: getOwner(value), origins: origins}, &copies.Items[index])
		}
	})
	if thrown != nil {
		return nil, thrown
	}
	return tools, nil
}

// readTool reads one tool of the host's list, given a copy of all but its schemas.
func readTool(object *listedObject, copied *jsontree.Value) Listed {
	tool := Listed{Descriptor: descriptor.Read(copied), Origin: copied.Get("origin").Content(), object: object}
	if tool.Origin == "" {
		tool.Origin = jsbridge.Text(get(window, "origin"))
	}
	if registered := getOwnTool(tool.Name); registered != nil && object.owner.Equal(window) {
		object.isOwn = true
		tool.Descriptor = *registered // complete, whatever the host omits
		return tool
	}
	tool.InputSchema = readSchema(get(object.value, "inputSchema"))
	tool.OutputSchema = readSchema(get(object.value, "outputSchema"))
	return tool
}

// fingerprint is all that was listed of a tool, to tell whether it has changed.
func (t *Listed) fingerprint() string { return t.Origin + string(t.JSON()) }

// findAgain lists the tools again, and returns the current form of stale.
func findAgain(ctx context.Context, h Host, stale *Listed) (*Listed, error) {
	tools, err := h.Tools(ctx, stale.object.origins)
	if err != nil {
		return nil, err
	}
	return findIn(tools, stale)
}

// findIn returns the tool that has the name, the frame and the definition of stale.
func findIn(tools []Listed, stale *Listed) (*Listed, error) {
	for i := range tools {
		tool := &tools[i]
		if tool.Name != stale.Name || !tool.object.owner.Equal(stale.object.owner) {
			continue
		}
		if tool != stale && tool.fingerprint() != stale.fingerprint() {
			return nil, newNotFoundError("the tool has changed since it was listed")
		}
		return tool, nil
	}
	return nil, newNotFoundError("the tool is no longer listed")
}

func newNotFoundError(problem string) error {
	return &jsbridge.Exception{Name: "NotFoundError", Message: problem + "; list the tools again. " + envelope.NothingRan}
}

func newUnloadedError() error {
	return &jsbridge.Exception{Name: "AbortError", Message: "the tool's page navigated before it answered. " + envelope.MayHaveRun}
}

// toArray converts origins to a type that syscall/js passes as an array.
func toArray(origins []string) []any {
	array := make([]any, len(origins))
	for i, origin := range origins {
		array[i] = origin
	}
	return array
}

// pollUntilDone calls fn every pollInterval until ctx ends.
func pollUntilDone(ctx context.Context, fn func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
			fn()
		}
	}
}
