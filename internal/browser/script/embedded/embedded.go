//go:build !webmcp_lean

package embedded

import _ "embed"

// Page installs the page script. The linker keeps it only if the program can reach Confirm or Navigate.
//
//go:embed page.min.js
var Page string

// Deferral is the body of a function whose parameter "output" receives deferUnregistration.
//
//go:embed deferral.min.js
var Deferral string
