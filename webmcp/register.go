package webmcp

import (
	"context"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
)

// A Registration is a set of tools on the page. Its methods are safe for
// concurrent use, and may be called from a handler.
type Registration struct {
	tools *registry.Registration
}

// pageRegistry is this program's part of the page's tool list.
var pageRegistry = registry.New(host.Page{}, func(tool string, rejection error) error {
	return toolError(tool, fromHost(rejection))
})

// Register lists the tools on the page. It checks every definition first, then
// registers them together: all take effect, or none does.
//
// The tools stay until [Registration.Unregister]; ctx bounds only the wait, and
// lends its values to the handlers' contexts. The error may wrap
// [ErrUnsupported], [ErrNameTaken] or a [*BrowserError].
//
// Beside ErrUnsupported the Registration is usable. Agents do not see its tools,
// but under the loader the page can call them with webmcpGo.callTool.
//
// Like every call that waits for the browser, it must not be made directly
// inside a js.FuncOf callback; start a goroutine there.
func Register(ctx context.Context, tools ...Tool) (*Registration, error) {
	r := &Registration{tools: pageRegistry.NewRegistration()}
	err := r.Replace(ctx, tools...)
	if err != nil && !errors.Is(err, ErrUnsupported) {
		return nil, err
	}
	return r, err
}

// Replace makes the given tools the registration's whole set, as after a
// sign-in or a change of route. A tool whose published definition is the same
// stays listed, and only its handler is swapped. On an error other than
// [ErrUnsupported], the old set stays.
func (r *Registration) Replace(ctx context.Context, tools ...Tool) error {
	defs, err := define(tools)
	if err != nil {
		return err
	}
	if r == nil || r.tools == nil {
		return errors.New("webmcp: Replace needs the Registration that Register returned")
	}
	return fromHost(r.tools.Replace(ctx, toRegistryTools(ctx, defs)))
}

// Unregister withdraws the tools. Once it returns, no new call reaches their
// handlers and the names are free. Running calls finish and deliver their
// results. It does not block, and does nothing the second time or on nil.
func (r *Registration) Unregister() {
	if r != nil && r.tools != nil {
		r.tools.Unregister()
	}
}

// Serve registers the tools, tells the loader that start-up is over, and
// blocks, so that the program stays alive. It never returns nil.
//
// It returns at once for a definition error, or outside a browser. Otherwise it
// unregisters when ctx ends, and returns the cause. A rejection by the browser is
// logged and is not fatal, so the rest of a front end lives on where there is no
// WebMCP; if another script holds a name, the other tools are still served.
//
// A program that changes its tools calls [Register], then Serve with none.
func Serve(ctx context.Context, tools ...Tool) error {
	defs, err := define(tools)
	if err != nil {
		return err
	}
	r := pageRegistry.NewRegistration()
	defer r.Unregister()
	err = r.ReplaceEach(ctx, toRegistryTools(ctx, defs))
	if errors.Is(err, host.ErrNoBrowser) {
		return err
	}
	if err != nil && len(defs) > 0 && ctx.Err() == nil {
		host.Log(fromHost(err).Error())
	}
	waitForMounts(ctx)
	host.FinishStartup()
	<-ctx.Done()
	return context.Cause(ctx)
}
