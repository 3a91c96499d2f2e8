//go:build !js

package main

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"
	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/cli/devserver"
)

type serveFlags struct {
	appFlags
	addr string
	open bool
}

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [PKG]",
		Short: "Build and serve a package, and rebuild it on change",
		Long: `Build and serve a package for development, and rebuild it when its Go files,
tools.json or web directory change. Open pages reload, or show the compile error.`,
		Example: "  webmcp serve --open .\n  webmcp serve --open --proxy localhost:3000 --profile .chrome ./tools",
		Args:    cobra.MaximumNArgs(1),
	}
	f := &serveFlags{}
	f.addTo(cmd)
	cmd.Flags().StringVar(&f.addr, "addr", "127.0.0.1:8080", "the `address` to listen on; port 0 picks a free one")
	cmd.Flags().BoolVar(&f.open, "open", false, "open the page in Chrome with WebMCP on, in a profile of its own")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.serve(cmd, getTargetArgument(args)) }
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command, name string) error {
	if !f.open && (f.profile != "" || f.cookies != nil) {
		return errors.New("--cookie and --profile are for the window that --open opens; add --open")
	}
	pkg, err := locate(cmd, name)
	if err != nil {
		return err
	}
	server, err := devserver.Start(cmd.Context(), pkg, devserver.Options{Addr: f.addr, Proxy: f.proxy, Reload: true, Log: logTo(cmd)})
	if err != nil {
		return err
	}
	defer server.Close()

	var window *browser.Tab
	err = server.Watch(cmd.Context(), func() {
		cmd.Printf("Serving %s (Ctrl-C stops)\n", server.URL)
		window = f.showWindow(cmd, server.URL)
	})
	if window != nil {
		window.Close()
	}
	return err
}

// showWindow opens the page if that was asked for and can be done. Otherwise it says how to, and returns nil.
func (f *serveFlags) showWindow(cmd *cobra.Command, url string) *browser.Tab {
	if f.open {
		window, err := f.openWindow(cmd.Context(), url)
		if err == nil {
			return window
		}
		cmd.PrintErrln("Not opening a window:", err)
	}
	cmd.PrintErrf("To get the tools, turn on chrome://flags/#enable-webmcp-testing in Chrome 150 or later,\n"+
		"or start it with %s, and open that address.\n", browser.EnableWebMCP)
	return nil
}

func (f *serveFlags) openWindow(ctx context.Context, url string) (*browser.Tab, error) {
	if !browser.HasDisplay() {
		return nil, errors.New("there is no display")
	}
	tab, err := browser.Launch(ctx, browser.Options{Visible: true, Profile: f.profile})
	if err != nil {
		return nil, err
	}
	if err := tab.SetCookies(url, f.cookies); err != nil {
		tab.Close()
		return nil, err
	}
	_, _, _, _, _ = page.Navigate(url).Do(tab.Commands()) // the window shows any error
	return tab, nil
}
