//go:build webmcp_probe

package webmcp

import "github.com/webmcpgo/webmcp-go/internal/reflector/probe"

// This is how "webmcp build" asks a program for its schemas.
func init() { probe.Run() }
