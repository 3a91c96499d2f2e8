//go:build webmcp_lean

package webmcp

import "github.com/webmcpgo/webmcp-go/internal/call/prebuilt"

// schemaSource has the schemas that "webmcp build" reflected.
var schemaSource = prebuilt.Source
