//go:build !js

package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/cli/inspect"
)

const maxDeferredLines = 1000

// sessionFlags say how to open a TARGET once, in headless Chrome, for tools, call and check.
type sessionFlags struct {
	targetFlags
	timeout     time.Duration
	showConsole bool // even on success
}

func newSessionFlags(cmd *cobra.Command) *sessionFlags {
	v := &sessionFlags{}
	v.addTo(cmd)
	cmd.Flags().DurationVar(&v.timeout, "timeout", time.Minute, "give up on the browser after this long")
	return v
}

// A pageSession is an open target.
type pageSession struct {
	*target
	ctx   context.Context
	page  *inspect.Page
	tools []inspect.Tool
}

// withSession opens the target, lists its tools and calls fn.
func (v *sessionFlags) withSession(cmd *cobra.Command, name string, fn func(*pageSession) error) error {
	t, err := v.resolve(cmd, name)
	if err != nil {
		return err
	}
	defer t.close()
	ctx, cancel := context.WithTimeoutCause(cmd.Context(), v.timeout, fmt.Errorf("no response in %v; raise --timeout", v.timeout))
	defer cancel()

	opts := v.pageOptions(cmd)
	// Unless showConsole is set, the console is printed only to explain a failure.
	deferredLines := make(chan string, maxDeferredLines)
	if !v.showConsole {
		opts.Console = func(line string) {
			if len(deferredLines) < maxDeferredLines {
				deferredLines <- line
			}
		}
	}
	cmd.PrintErrln("Opening the page in Chrome...")
	page, err := inspect.Open(ctx, t.url, opts)
	if err != nil {
		return err
	}
	defer page.Close()

	session := &pageSession{target: t, ctx: ctx, page: page}
	err = t.waitForStartup(ctx, cmd, page, v.firstToolTimeout)
	if err == nil {
		session.tools, err = page.ListTools(ctx)
	}
	if err == nil {
		err = fn(session)
	}
	for (err != nil || len(session.tools) == 0) && len(deferredLines) > 0 {
		logTo(cmd)("console: " + <-deferredLines)
	}
	return err
}

// listManifestTools returns the tools that belong in tools.json. For a package, other scripts' tools are left out.
func (session *pageSession) listManifestTools() ([]descriptor.Descriptor, error) {
	var tools []descriptor.Descriptor
	for _, tool := range session.tools {
		if session.pkg != nil && !tool.InGo {
			continue
		}
		if tool.ParseError != nil {
			return nil, tool.ParseError
		}
		tools = append(tools, tool.Descriptor)
	}
	return tools, nil
}
