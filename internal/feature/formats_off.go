//go:build webmcp_lean && !webmcp_formats

package feature

// Formats says that a reflected input schema may have a format to check.
const Formats = false
