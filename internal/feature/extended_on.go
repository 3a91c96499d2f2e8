//go:build !webmcp_lean || webmcp_extended

package feature

// Extended says that a tool's types are more than scalars, slices, pointers and plain structs: see codec.NeedsExtensions.
const Extended = true
