//go:build !js

package main

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/cli/inspect"
	"github.com/webmcpgo/webmcp-go/internal/cli/mcpserver"
)

// firstListTimeout is how long a client's first request waits for a page that is slow to start.
const firstListTimeout = 20 * time.Second

type mcpFlags struct {
	targetFlags
	headless bool
}

func mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp [TARGET]",
		Short: "Serve a page's tools to an MCP client",
		Long: `Serve a page's tools to an MCP client over standard input and output, in one
browser session. The list follows the page as it changes and navigates.

Where there is a display the window is shown, so that you can sign in and answer
its dialogs. Without a window, a dialog is declined unless --approve is set.`,
		Example: "  webmcp mcp --profile ~/.webmcp-shop https://shop.example/",
		Args:    cobra.MaximumNArgs(1),
	}
	f := &mcpFlags{}
	f.addTo(cmd)
	cmd.Flags().BoolVar(&f.headless, "headless", false, "show no window")
	cmd.Flags().BoolVar(&f.approve, "approve", false, "approve every dialog of the page without asking you, for unattended trials")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.serve(cmd, getTargetArgument(args)) }
	return cmd
}

var errClientDisconnected = errors.New("the client has disconnected")

// serve runs until the client leaves or the page ends.
func (f *mcpFlags) serve(cmd *cobra.Command, name string) error {
	ctx, stop := context.WithCancelCause(cmd.Context())
	defer stop(nil)
	cmd.SetContext(ctx)
	server := mcpserver.New(getVersion(), logTo(cmd))
	go func() { stop(cmp.Or(server.Run(ctx, &mcp.StdioTransport{}), errClientDisconnected)) }()
	stop(f.serveTarget(cmd, name, server))
	if err := context.Cause(ctx); !errors.Is(err, errClientDisconnected) {
		return err
	}
	return nil
}

func (f *mcpFlags) serveTarget(cmd *cobra.Command, name string, server *mcpserver.Server) error {
	ctx := cmd.Context()
	log := logTo(cmd)
	t, err := f.resolve(cmd, name)
	if err != nil {
		return err
	}
	defer t.close()

	opts := f.pageOptions(cmd)
	opts.Browser.Visible = !f.headless && browser.HasDisplay()
	opts.Browser.Flags = browser.NoThrottling // the client's window will cover this one
	if !f.headless && !opts.Browser.Visible {
		log("There is no display, so no window is shown.")
	}
	page, err := inspect.Open(ctx, t.url, opts)
	if err != nil {
		return err
	}
	defer page.Close()

	starting, cancel := context.WithTimeoutCause(ctx, firstListTimeout, errors.New("the page is still starting"))
	defer cancel()
	if err := t.waitForStartup(starting, cmd, page, f.firstToolTimeout); err != nil && ctx.Err() == nil {
		log(err.Error()) // and go on: the person may be about to sign in
	}
	log("Serving the tools of " + page.URL())
	go server.SyncTools(ctx, page)
	return page.Wait()
}

func getVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(devel)"
}
