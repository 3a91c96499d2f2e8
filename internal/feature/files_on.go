//go:build !webmcp_lean || webmcp_files

package feature

// Files says that the program uses webmcp.File.
const Files = true
