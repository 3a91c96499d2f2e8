//go:build !webmcp_lean || webmcp_streaming

package feature

// Streaming says that a type of the program has MarshalJSONTo or UnmarshalJSONFrom.
const Streaming = true
