// Package hosttest describes the WebMCP hosts that the contract suite runs on.
// The suite is the browser tests of package webmcp and the end-to-end tests; the
// variable WEBMCP_HOST picks its host.
package hosttest

import (
	"embed"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// A Capability is something that not every host can do.
type Capability string

// The capabilities.
const (
	Cancellation  Capability = "tell a running tool that its caller gave up"
	CallEvents    Capability = "fire toolactivated"
	CancelEvents  Capability = "fire toolcancel"
	ChangeEvents  Capability = "fire toolchange"
	OtherOrigins  Capability = "share tools across origins"
	Frames        Capability = "list the tools of frames"
	Forms         Capability = "make tools of HTML forms"
	Policy        Capability = "obey a permissions policy"
	FramePolicy   Capability = "keep tools from other origins in a frame without an allow attribute"
	NewerHints    Capability = "list the consequential and debugging hints of other scripts' tools"
	RemovalInCall Capability = "unlist a tool while it is running"
	Rejections    Capability = "pass on the reason of a tool's rejection"
	DevTools      Capability = "be called over the DevTools protocol"
)

// A Host is one implementation of WebMCP.
type Host struct {
	Name        string
	Polyfill    string // a script under node_modules, used with the native API off
	Wrapper     string // a test double in testdata, used with the native API on
	Old         bool   // it runs in the browser that WEBMCP_OLD_CHROME names
	Unsupported []Capability
}

// Hosts lists them all. The first is the default.
var Hosts = []Host{
	{Name: "native", Unsupported: []Capability{Rejections}},
	{Name: "chromium150", Old: true, Unsupported: []Capability{Cancellation, CancelEvents, NewerHints, RemovalInCall, Rejections}},
	{Name: "w3c", Polyfill: "@w3c/webmcp-polyfill/dist/polyfill.js", Unsupported: []Capability{Forms, Policy, DevTools, Rejections}},
	{Name: "mcp-b", Polyfill: "@mcp-b/webmcp-polyfill/dist/index.iife.js", Unsupported: []Capability{
		Cancellation, CallEvents, CancelEvents, OtherOrigins, Frames, NewerHints, RemovalInCall, Policy, DevTools, Rejections,
	}},
	{Name: "navigator", Wrapper: "navigator.js", Unsupported: []Capability{Rejections}},
	{Name: "plain", Wrapper: "plain.js", Unsupported: []Capability{
		Cancellation, CallEvents, CancelEvents, ChangeEvents, OtherOrigins, Frames, RemovalInCall, Policy, Rejections,
	}},
	{Name: "toolmanager", Wrapper: "toolmanager.js", Unsupported: []Capability{
		CallEvents, CancelEvents, Forms, Policy, FramePolicy, DevTools,
	}},
	{Name: "chrome161", Wrapper: "chrome161.js", Unsupported: []Capability{Rejections}},
}

// Helpers is a script that gives tests an outside caller's view of any host.
//
//go:embed testdata/helpers.js
var Helpers string

//go:embed testdata
var wrappers embed.FS

// Current returns the host under test.
func Current() Host {
	return Lookup(os.Getenv("WEBMCP_HOST"))
}

// Lookup returns the named host, or the default for "".
func Lookup(name string) Host {
	i := slices.IndexFunc(Hosts, func(h Host) bool { return h.Name == name || name == "" })
	if i < 0 {
		panic("unknown WEBMCP_HOST " + name)
	}
	return Hosts[i]
}

// Script returns what must run before a page's own scripts to make it this host.
func (h Host) Script() (string, error) {
	var script []byte
	var err error
	switch {
	case h.Wrapper != "":
		script, err = wrappers.ReadFile("testdata/" + h.Wrapper)
	case h.Polyfill != "":
		script, err = os.ReadFile(filepath.Join(os.Getenv("WEBMCP_NODE_MODULES"), h.Polyfill))
	}
	return string(script), err
}

// Require skips the test unless the host under test has the capability.
func Require(t *testing.T, capability Capability) {
	t.Helper()
	if h := Current(); slices.Contains(h.Unsupported, capability) {
		t.Skipf("%s cannot %s", h.Name, capability)
	}
}

// Can reports whether the host under test has the capability, for a test of
// which only a part needs it. If not, it reports that part as a skipped subtest.
func Can(t *testing.T, capability Capability) bool {
	t.Helper()
	if !slices.Contains(Current().Unsupported, capability) {
		return true
	}
	t.Run(string(capability), func(t *testing.T) { Require(t, capability) })
	return false
}
