package server

import (
	"net/http"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/server/approval"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A Tool is a valid tool with its published form.
type Tool struct {
	webmcp.Tool
	Descriptor descriptor.Descriptor
	JSON       []byte // of Descriptor
	// Digest is equal on every instance that publishes an equal Descriptor.
	Digest string
}

// readOnlyPrefix starts the Digest of a read-only tool, so that a call shows what
// the agent was told even when the tool has since changed or gone.
const readOnlyPrefix = "~"

// PrepareTools returns the tools sorted by name, or their definition errors.
func PrepareTools(tools []webmcp.Tool) ([]*Tool, error) {
	if _, err := webmcp.Manifest(tools...); err != nil {
		return nil, err
	}
	prepared := make([]*Tool, len(tools))
	for i, t := range tools {
		d := handler.Of(t.Handler).Describe(t.Name, t.Title, t.Description, descriptor.Hints(t.Annotations), t.ExposedTo, t.ComposedUnder)
		prepared[i] = &Tool{Tool: t, Descriptor: d, JSON: d.JSON()}
		prepared[i].Digest = approval.Hash(string(prepared[i].JSON))
		if prepared[i].IsReadOnly() {
			prepared[i].Digest = readOnlyPrefix + prepared[i].Digest
		}
	}
	slices.SortFunc(prepared, func(a, b *Tool) int { return strings.Compare(a.Name, b.Name) })
	return prepared, nil
}

// FindTool returns the tool with the given name, or nil.
func (d *Dispatcher) FindTool(name string) *Tool {
	index, found := slices.BinarySearchFunc(d.Tools, name, func(t *Tool, name string) int { return strings.Compare(t.Name, name) })
	if !found {
		return nil
	}
	return d.Tools[index]
}

// IsReadOnly reports whether running the tool twice is harmless.
func (t *Tool) IsReadOnly() bool {
	return t.Annotations.ReadOnlyHint && !t.Annotations.ConsequentialHint
}

// DefinitionSuffix returns what follows a tool's Digest in the [Call.Definition] that
// is listed for r. It binds the list to r's user, and is empty if there is none.
func (d *Dispatcher) DefinitionSuffix(r *http.Request) string {
	if user := d.hashUser(r); user != "" {
		return "." + user
	}
	return ""
}

// hashUser returns a digest of r's user, or "" if the policy names none.
func (d *Dispatcher) hashUser(r *http.Request) string {
	if getUser := d.getPolicy().User; getUser != nil {
		if user := getUser(r); user != "" {
			return approval.Hash(user)
		}
	}
	return ""
}
