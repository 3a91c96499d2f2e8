//go:build !webmcp_lean || webmcp_methods

package feature

// Methods says that a tool's types may convert themselves, as by MarshalText.
const Methods = true
