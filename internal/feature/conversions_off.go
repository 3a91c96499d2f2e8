//go:build webmcp_lean && !webmcp_conversions

package feature

// Conversions says that a tool's types may need package convert.
const Conversions = false
