package remote

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

// Tools fetches the tools that the Handler at path offers this visitor, ready to
// register. The path's query and the options go with every request. So does the
// page's <meta name="csrf-token">, unless an option sets its header or an origin.
//
// The list is fixed. To follow sign-ins and deploys, use [SyncTools].
func Tools(ctx context.Context, path string, opts ...fetch.Option) ([]webmcp.Tool, error) {
	c := &client{options: slices.Clone(opts)}
	return c.connect(ctx, path)
}

// A client calls one Handler.
type client struct {
	path    string
	options []fetch.Option
	epoch   atomic.Pointer[string] // of the latest list
	// onListChange, if not nil, runs before the result of a call that may have changed the list.
	onListChange func()
}

// connect sets c.path, and returns the first list. It is the only request that follows redirects.
func (c *client) connect(ctx context.Context, path string) ([]webmcp.Tool, error) {
	c.path, _, _ = strings.Cut(path, "#")
	following := transport.With(ctx, func(_ context.Context, req *transport.Request) (*transport.Response, error) {
		response, err := sendWithToken(ctx, req)
		if err == nil && response.Redirected {
			c.path = replacePath(c.path, response.URL)
		}
		return response, err
	})
	list, err := fetch.Get[jsontext.Value](following, c.path, c.getListOptions()...)
	if err != nil {
		return nil, diagnostic.Wrap("remote: ", err)
	}
	return c.parseList(list)
}

func (c *client) getListOptions() []fetch.Option {
	return append(slices.Clone(c.options), fetch.Query(listParameter, ""))
}

// replacePath returns the path of finalURL, where a redirect ended, with the query of requested.
func replacePath(requested, finalURL string) string {
	finalURL, _, _ = strings.Cut(finalURL, "?")
	_, hostAndPath, _ := strings.Cut(finalURL, "://")
	_, path, _ := strings.Cut(hostAndPath, "/")
	if _, query, found := strings.Cut(requested, "?"); found {
		return "/" + path + "?" + query
	}
	return "/" + path
}

func (c *client) parseList(text []byte) ([]webmcp.Tool, error) {
	list, _ := jsontree.Parse(text, jsontree.DocumentDepth)
	entries := list.Get("tools")
	if !entries.Is(jsontree.Array) {
		return nil, errors.New(`remote: the response is not a list of tools: expected an object with a "tools" array`)
	}
	c.epoch.Store(new(list.Get(epochMember).Content()))
	tools := make([]webmcp.Tool, len(entries.Items))
	for i := range tools {
		tools[i] = c.newTool(&entries.Items[i])
	}
	return tools, nil
}

func (c *client) newTool(entry *jsontree.Value) webmcp.Tool {
	d := descriptor.Read(entry)
	tool := webmcp.Tool{
		Name:          d.Name,
		Title:         d.Title,
		Description:   d.Description,
		ExposedTo:     d.ExposedTo,
		ComposedUnder: d.ComposedUnder,
		Annotations:   webmcp.Annotations(d.Hints),
	}
	call := clientCall{
		client:     c,
		tool:       d.Name,
		definition: entry.Get(definitionMember).Content(),
		isReadOnly: d.Hints.ReadOnlyHint && !d.Hints.ConsequentialHint,
	}
	handler.Put(&tool.Handler, handler.Relayed(d.InputSchema, d.OutputSchema, call.run))
	return tool
}
