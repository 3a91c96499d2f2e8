//go:build !js

package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// A Tool is one that the page lists.
type Tool struct {
	descriptor.Descriptor
	// InGo says that one of this library's modules registered it at start-up.
	InGo bool
	// IsPageCallable says that webmcpGo.callTool in the main frame reaches it.
	IsPageCallable bool
	// ParseError is why the descriptor has only a name and a description, or nil.
	ParseError error
}

// WaitForStartup waits for the page's modules to start, or up to timeout for a page
// without one to list a first tool. It reports whether the page has a module.
func (p *Page) WaitForStartup(ctx context.Context, timeout time.Duration) (hasModule bool, err error) {
	err = p.evalSettled(ctx, &hasModule, "webmcpProbe.waitForStartup(%s)", timeout.Milliseconds())
	return hasModule, err
}

// ListTools returns what the page lists now, sorted by name. Of two tools with one
// name, the page's own comes before a frame's.
func (p *Page) ListTools(ctx context.Context) ([]Tool, error) {
	var entries []struct {
		Name, Description, JSON string
		InGo, InMainFrame       bool
	}
	if err := p.evalSettled(ctx, &entries, "webmcpProbe.listTools()"); err != nil {
		return nil, addFix(err)
	}
	tools := make([]Tool, len(entries))
	for i, entry := range entries {
		tree, err := jsontree.Parse([]byte(entry.JSON), jsontree.DocumentDepth)
		if err != nil {
			tools[i].Descriptor = descriptor.Descriptor{Name: entry.Name, Description: entry.Description}
			tools[i].ParseError = fmt.Errorf("the definition of %s cannot be read: %w", entry.Name, err)
			continue
		}
		tools[i] = Tool{Descriptor: descriptor.Read(&tree), InGo: entry.InGo}
		tools[i].IsPageCallable = entry.InMainFrame && envelope.IsOwnSchema(tools[i].OutputSchema)
	}
	slices.SortStableFunc(tools, func(a, b Tool) int { return strings.Compare(a.Name, b.Name) })
	return tools, nil
}

// addFix explains the exceptions with which a browser denies a page its tools.
func addFix(err error) error {
	switch {
	case strings.HasPrefix(err.Error(), "NotAllowedError"):
		return errors.New(`a permissions policy denies "tools" to the page; allow it in the Permissions-Policy header`)
	case strings.HasPrefix(err.Error(), "SecurityError"):
		return fmt.Errorf("%w; if the page is served with Origin-Agent-Cluster: ?0, remove that header", err)
	}
	return err
}
