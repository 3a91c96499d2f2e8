// Package host is the adapter over a page's WebMCP API. A host is one
// implementation of that API: a browser version or a polyfill. This is the only
// Go code that knows the API's names.
//
// Every way in which hosts differ is in quirks_js.go, and a new one goes there.
// The other files follow the specification.
package host

import (
	"context"

	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// ErrNoBrowser is the [registry.ErrUnsupported] that nothing at run time can
// fix. A failure that is no error of package registry is a *jsbridge.Exception.
var ErrNoBrowser error = &unsupported{"this program is not running in a browser page; " +
	"build it with GOOS=js GOARCH=wasm and load it in a page, or test its tools with package webmcptest"}

type unsupported struct{ why string }

func (e *unsupported) Error() string { return registry.ErrUnsupported.Error() + ": " + e.why }
func (e *unsupported) Unwrap() error { return registry.ErrUnsupported }

// Page is the [registry.Host] of the page that the program runs in. It looks
// for the API before each change, since a token or a polyfill may come late.
type Page struct{}

// Log implements [registry.Host].
func (Page) Log(message string) { Log(message) }

// A Host is the half of a page's API that lists and calls tools.
type Host interface {
	// Tools lists the page's tools and those that the given origins expose to it,
	// sorted by name. Callers must not modify the list.
	Tools(ctx context.Context, origins []string) ([]Listed, error)
	// Execute calls a listed tool. It returns the text of the result or of the
	// failure object: JSON, or on some hosts a bare string.
	Execute(ctx context.Context, tool *Listed, arguments []byte) (string, error)
	// Listen calls fn, which must not block, for each event until ctx ends.
	Listen(ctx context.Context, fn func(eventType, tool string)) error
}

// Listed is a tool that a page can call.
type Listed struct {
	descriptor.Descriptor
	Origin string
	object *listedObject //nolint:unused,nolintlint // only GOOS=js lists tools
}

// A Frame converts to webmcp.Frame.
type Frame struct {
	ID        int
	Name, URL string
}
