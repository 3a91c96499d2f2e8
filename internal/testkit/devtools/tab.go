//go:build !js

package devtools

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

// Launch is [browser.Launch] for a browser whose tabs can have an [Agent].
func Launch(ctx context.Context, opts browser.Options) (*browser.Tab, error) {
	ids := &toolIDs{}
	opts.ProtocolLog = ids.readProtocolLog
	return browser.Launch(context.WithValue(ctx, toolIDsKey{}, ids), opts)
}

// NewTab opens a tab that shares no cache or storage with t.
func NewTab(t *browser.Tab) (*browser.Tab, error) {
	// chromedp's own option asks for a tab, and a new context has no window for one.
	chrome := cdp.WithExecutor(t, chromedp.FromContext(t).Browser)
	storage, err := target.CreateBrowserContext().Do(chrome)
	if err != nil {
		return nil, err
	}
	id, err := target.CreateTarget("about:blank").WithBrowserContextID(storage).WithNewWindow(true).Do(chrome)
	if err != nil {
		return nil, err
	}
	tab, closeTab := chromedp.NewContext(t, chromedp.WithTargetID(id))
	closeAll := func() {
		closeTab()
		_ = target.DisposeBrowserContext(storage).Do(chrome) // the browser may have gone
	}
	return &browser.Tab{Context: tab, Close: closeAll}, chromedp.Run(tab)
}
