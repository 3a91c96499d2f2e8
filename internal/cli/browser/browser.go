//go:build !js

package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/internal/cli/wasmtest/setup"
)

// Options say how to start Chrome.
type Options struct {
	NoWebMCP bool     // as an ordinary visitor has it
	Visible  bool     // in a window
	Profile  string   // a directory that keeps cookies and storage between runs; "" for none
	Flags    []string // such as "--name=value"
	// ProtocolLog, if not nil, gets each message of the DevTools protocol.
	ProtocolLog func(format string, args ...any)
}

// NoThrottling are the flags that keep a page's timers at full speed while its window is covered.
var NoThrottling = []string{
	"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
}

// noSpareRenderers halves the cost of a headless window, for which Chrome would start three more processes.
const noSpareRenderers = "--disable-features=SpareRendererForSitePerProcess,PreloadTopChromeWebUI," +
	"WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"

func (o Options) flags() []string {
	flags := strings.Fields(`--no-first-run --no-default-browser-check --disable-background-networking --disable-component-update
		--disable-sync --disable-quic --disable-breakpad`)
	if o.Profile == "" { // cookies that are thrown away need no key from the system, which may ask for a password
		flags = append(flags, "--password-store=basic", "--use-mock-keychain")
	}
	if !o.Visible {
		flags = append(flags, "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-extensions")
		flags = append(flags, NoThrottling...)
		flags = append(flags, noSpareRenderers)
	}
	if !o.NoWebMCP {
		flags = append(flags, EnableWebMCP)
	}
	return append(flags, o.Flags...)
}

// Launch starts Chrome. It runs until the tab is closed or ctx ends.
func Launch(ctx context.Context, opts Options) (*Tab, error) {
	path, err := Find()
	if err != nil {
		return nil, err
	}
	var profileFlags []string
	if opts.Profile != "" {
		opts.Profile, profileFlags, err = prepareProfile(opts.Profile)
		if err != nil {
			return nil, err
		}
	}
	// Chrome leaves files in its temporary directory as well as in its profile.
	tempDir, err := os.MkdirTemp("", "webmcp-")
	if err != nil {
		return nil, err
	}
	// chromedp adds --no-sandbox, for root only.
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.UserDataDir(cmp.Or(opts.Profile, tempDir)),
		chromedp.Env("TMPDIR=" + tempDir),
	}
	for _, flag := range slices.Concat(opts.flags(), profileFlags) {
		options = append(options, setup.FlagOption(flag))
	}

	// The process outlives ctx for a moment, to save its profile.
	process, kill := chromedp.NewExecAllocator(context.WithoutCancel(ctx), options...)
	first, _ := chromedp.NewContext(process, chromedp.WithErrorf(func(string, ...any) {}), chromedp.WithDebugf(opts.ProtocolLog))
	stopKilling := context.AfterFunc(ctx, kill)
	err = chromedp.Run(first)
	stopKilling()
	if err != nil {
		kill()
		removeTempDir(tempDir)
		return nil, newStartError(path, opts, errors.Join(context.Cause(ctx), err))
	}

	linked, cancel := context.WithCancelCause(first)
	closeAll := sync.OnceFunc(func() {
		cancel(context.Cause(ctx))
		if opts.Profile != "" {
			quit(first)
		}
		kill()
		removeTempDir(tempDir)
	})
	context.AfterFunc(ctx, closeAll)
	return &Tab{linked, closeAll}, nil
}

func newStartError(path string, opts Options, err error) error {
	if opts.Profile != "" {
		return fmt.Errorf("cannot start Chrome on the profile %s; if another window or command is using it, close that first\n%w",
			opts.Profile, err)
	}
	return fmt.Errorf("cannot start %s: %w", path, err)
}

// quit lets Chrome write its cookies, which it otherwise does only twice a minute.
func quit(first context.Context) {
	ctx, cancel := context.WithTimeout(first, 10*time.Second)
	defer cancel()
	_ = chromedp.Cancel(ctx) // it may have gone already
}

// removeTempDir retries, since Chrome's helpers may write for a moment after it has gone.
func removeTempDir(dir string) {
	for range 20 {
		if err := os.RemoveAll(dir); err == nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}
