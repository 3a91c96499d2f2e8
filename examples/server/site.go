//go:build !js

package main

import (
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

// newSite returns one instance of the site. For several, also give handler a shared Store.
func newSite(s *store) (http.Handler, error) {
	handler, err := remote.NewHandler(newTools(s)...)
	if err != nil {
		return nil, err
	}
	handler.Allow = allowTool
	handler.User = func(r *http.Request) string { return userFromContext(r.Context()) }

	mux := http.NewServeMux()
	mux.Handle("/tools", handler)
	mux.Handle("/mcp", requireUser(mcpbridge.NewHandler(handler, &mcp.Implementation{Name: "shop", Version: "1"})))
	addPages(mux, s)
	return http.NewCrossOriginProtection().Handler(withUser(s, mux)), nil
}
