package registry

import (
	"context"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// The errors that a registry acts on.
var (
	// ErrUnsupported applies to the page, and so to every tool. The tools still take
	// effect, since the page's own code can call them.
	ErrUnsupported = errors.New("webmcp: unsupported")
	// ErrNameTaken applies to one tool.
	ErrNameTaken = errors.New("the name is already registered on this page")
)

// A Host is the half of an implementation of WebMCP that takes tools. Only Ready
// and [Entry.Wait] may block, since the rest are called under a lock.
type Host interface {
	// Ready returns once the host can take changes, or why it cannot.
	Ready(ctx context.Context) error
	// IsSupported reports whether the host can list tools for agents now.
	IsSupported() bool
	// Add starts to list a tool. Each call runs serve on a goroutine of its own.
	Add(tool *descriptor.Descriptor, serve func(Call)) Entry
	// Log reports a problem to the developer.
	Log(message string)
}

// An Entry is a tool in the host's list, or on its way there.
type Entry interface {
	// Wait returns once the host has listed or rejected the tool, or it is removed.
	Wait(ctx context.Context) error
	// Remove frees the name at once. It is called for a rejected tool too.
	Remove()
}

// A Call is one request to run a tool.
type Call interface {
	// Arguments returns the arguments as JSON, or why they cannot be read.
	Arguments() ([]byte, error)
	// OnCancel calls fn, which must not block, when the caller cancels, or now if it has.
	OnCancel(fn func()) (stop func())
	// Settle responds with a JSON object. It is called exactly once.
	Settle(result []byte)
}
