package webmcp

import (
	"bytes"
	"context"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// toRegistryTools returns the tools as the registry takes them. Their handlers get the values of ctx.
func toRegistryTools(ctx context.Context, defs []*definition) []*registry.Tool {
	values := detachValues(ctx)
	tools := make([]*registry.Tool, len(defs))
	for i, def := range defs {
		tools[i] = &registry.Tool{
			Descriptor: &def.descriptor,
			Published:  def.published,
			Run:        func(from registry.Call, waited bool) { runForBrowser(values, &def.Tool, from, waited) },
		}
	}
	return tools
}

// runForBrowser runs a call from the browser, and settles it.
func runForBrowser(values context.Context, tool *Tool, from registry.Call, waited bool) {
	c := &call{tool: tool, browserCall: from, direct: !waited && len(tool.Middleware) == 0}
	ctx := &callContext{values: values, current: c}
	c.run(ctx, 0, browserArguments(readArguments(ctx)), func(result []byte, failure *Error) {
		ctx.end()
		if failure != nil {
			result = failure.toFailure().JSON()
		} else if feature.Files {
			host.AttachFiles(from, ctx.files.Locate(result))
		}
		c.runAfterSuccess(failure) // first, since the page script navigates when the call settles
		from.Settle(result)
	})
}

// readArguments returns the call's arguments, and reads the Blobs that they refer to.
func readArguments(ctx *callContext) ([]byte, error) {
	from := ctx.current.browserCall
	arguments, err := from.Arguments()
	if err != nil || !bytes.Contains(arguments, []byte(`"`+attachment.ReferencePrefix)) {
		return arguments, err
	}
	if !feature.Files {
		return nil, errors.New("the arguments have a Blob, and this tool takes no webmcp.File")
	}
	ctx.current.direct = false // the caller can cancel while the files are read
	ctx.files.Inputs, err = host.ReadFiles(ctx, from)
	return arguments, err
}

// findProgressReceiver returns the Progress of the Caller in ctx or, for a call from the browser, the page's. It may be nil.
func findProgressReceiver(ctx context.Context) func(caller.Progress) {
	send := caller.From(ctx).Progress
	from, _ := findBrowserCall(ctx)
	if send != nil || from == nil {
		return send
	}
	return func(progress caller.Progress) { host.ReportProgress(from, progress) }
}

// findBrowserCall returns the call from the browser that ctx belongs to, and that
// call's accepted arguments. It returns nil if there is no such call.
func findBrowserCall(ctx context.Context) (from registry.Call, arguments *handler.Arguments) {
	for c := callOf(ctx); c != nil; c = c.outer {
		if c.browserCall != nil {
			return c.browserCall, c.accepted
		}
	}
	return nil, nil
}
