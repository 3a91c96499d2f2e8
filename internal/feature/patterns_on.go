//go:build !webmcp_lean || webmcp_patterns

package feature

// Patterns says that a schema may have a pattern, which takes package regexp.
const Patterns = true
