package webmcp

import "github.com/webmcpgo/webmcp-go/internal/browser/host"

// ExpectTools tells the browser's agent that the page's tools are about to
// change, as on a change of route or while a list is being fetched. The agent
// waits until done is called, or until the browser's own time limit.
//
// Calls may overlap, and the agent then waits for all. Neither ExpectTools nor
// done blocks, and a second done does nothing. [GetTools] does not wait. Where
// the browser lacks waitForToolsUntil, nothing happens.
func ExpectTools() (done func()) { return host.ExpectTools() }
