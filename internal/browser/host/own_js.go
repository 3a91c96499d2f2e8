package host

import (
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// own records the tools that this program has registered, since a host's list
// may lag behind them or omit some of their members.
var own struct {
	sync.Mutex
	tools       map[string]*descriptor.Descriptor
	changeCount int
}

// setOwnTool records a change that this program makes to the list. A nil tool is a removal.
func setOwnTool(name string, tool *descriptor.Descriptor) {
	own.Lock()
	defer own.Unlock()
	own.changeCount++
	if tool == nil {
		delete(own.tools, name)
		return
	}
	if own.tools == nil {
		own.tools = map[string]*descriptor.Descriptor{}
	}
	own.tools[name] = tool
}

func getOwnTool(name string) *descriptor.Descriptor {
	own.Lock()
	defer own.Unlock()
	return own.tools[name]
}

func countOwnTools() (toolCount, changeCount int) {
	own.Lock()
	defer own.Unlock()
	return len(own.tools), own.changeCount
}
