//go:build webmcp_lean

package embedded

// A lean module has no scripts, since "webmcp build" writes a loader for it.
const Page, Deferral = "", ""
