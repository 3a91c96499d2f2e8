// Package registry keeps a program's tools on a host: who owns each name, which
// handler gets its calls, and changes of many tools that take effect together
// or not at all.
//
// A change has three steps. It claims its names and asks the host to list them,
// waits for the host's responses, and then commits or rolls back.
package registry

import (
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// A Tool is what a registry lists and calls.
type Tool struct {
	Descriptor *descriptor.Descriptor
	// Published is the descriptor's JSON. Tools that share it share an entry.
	Published string
	// Run settles a call. waited says that the call was kept waiting, so that its
	// caller may have canceled.
	Run func(call Call, waited bool)
}

// A Registry is one program's part of a host's list. It is safe for concurrent use.
type Registry struct {
	host      Host
	wrapError func(tool string, rejection error) error

	mu    sync.Mutex       // guards every slot and Registration too
	slots map[string]*slot // the names that have an owner
}

// New returns an empty registry. wrapError adds a tool's name to its rejection.
func New(host Host, wrapError func(tool string, rejection error) error) *Registry {
	return &Registry{host: host, wrapError: wrapError, slots: map[string]*slot{}}
}

// NewRegistration returns an empty set of tools.
func (r *Registry) NewRegistration() *Registration {
	return &Registration{registry: r, changeLock: make(chan struct{}, 1)}
}
