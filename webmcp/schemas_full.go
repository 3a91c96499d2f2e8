//go:build !webmcp_lean

package webmcp

import "github.com/webmcpgo/webmcp-go/internal/reflector"

// schemaSource reflects at run time, as every build does but a lean one.
var schemaSource = reflector.Source
