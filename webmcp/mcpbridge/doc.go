// Package mcpbridge lets one definition serve both the agents in a browser and
// those that speak MCP, through the official MCP Go SDK. It is for servers, and
// is empty in GOOS=js builds, so the SDK never enters the download.
//
// NewHandler serves a remote.Handler over MCP. AddTools adds tools to an MCP server
// that does its own authorization. Tools converts an MCP server's tools, so that
// package remote can offer them to a page.
//
// ReadOnlyHint is MCP's readOnlyHint. ConsequentialHint and ModifiesHint are the values true
// and false of destructiveHint, and UntrustedContentHint and TrustedContentHint those of
// openWorldHint. A hint that is not set is not sent. If an MCP tool omits one, MCP's default applies.
package mcpbridge
