//go:build !js

// Package inspect lists and calls the tools of a page in Chrome, whatever
// language they are in, and follows the page as it navigates.
package inspect

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

// probe defines webmcpProbe in a page, which reports through the function reportBinding.
//
//go:embed probe.js
var probe string

const reportBinding = "webmcpReport"

// ErrClosed is why a page ends when a person closes its tab or its browser.
var ErrClosed = errors.New("the browser's window was closed")

// Options say how to open a page.
type Options struct {
	Browser browser.Options
	Cookies []browser.Cookie
	// Approve has dialogs approved. Without it they wait for the person at a
	// visible window, and are declined in a headless one.
	Approve bool
	// Console gets what the page logs, and Log what is done to it, such as
	// answering a dialog. Either may be nil, and neither may block.
	Console, Log func(line string)
}

// A Page is an open tab. Its methods may be called at the same time.
type Page struct {
	tab       *browser.Tab
	end       context.CancelCauseFunc
	opts      Options
	mainFrame cdp.FrameID

	mu              sync.Mutex
	changed         chan struct{} // closed and replaced after each event, which may change what is below
	document        document
	pendingResponse *network.EventResponseReceived // the response that the next document may come from
	isNavigating    bool                           // another document has been asked for
	calls           map[int]*call
	lastCall        int
}

// Open starts to load a page in a new browser, which lasts until Close or the end of ctx.
func Open(ctx context.Context, url string, opts Options) (*Page, error) {
	tab, err := browser.Launch(ctx, opts.Browser)
	if err != nil {
		return nil, err
	}
	open, end := context.WithCancelCause(tab)
	p := &Page{
		tab:       &browser.Tab{Context: open, Close: tab.Close},
		end:       end,
		opts:      opts,
		mainFrame: cdp.FrameID(chromedp.FromContext(tab).Target.TargetID),
		changed:   make(chan struct{}),
		calls:     map[int]*call{},
	}
	if err := p.load(url); err != nil {
		err = fmt.Errorf("cannot open %s: %w", url, p.findCause(ctx, err))
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Page) load(url string) error {
	chromedp.ListenTarget(p.tab, p.onEvent)
	if p.opts.Console != nil {
		p.tab.OnConsole(func(_, text string) { p.opts.Console(text) })
	}
	if err := runtime.AddBinding(reportBinding).Do(p.tab.Commands()); err != nil {
		return err
	}
	if err := p.tab.Inject(probe); err != nil {
		return err
	}
	if err := p.tab.SetCookies(url, p.opts.Cookies); err != nil {
		return err
	}
	_, _, problem, _, err := page.Navigate(url).Do(p.tab.Commands())
	if err != nil {
		return err
	}
	// For an error status with no body, Chrome shows a page of its own, and CheckStatus names the status.
	if problem != "" && problem != "net::ERR_HTTP_RESPONSE_CODE_FAILURE" {
		return errors.New(problem)
	}
	return p.waitUntil(p.tab, func() bool { return p.document.number > 0 })
}

// Close ends the browser.
func (p *Page) Close() {
	p.end(nil)
	p.tab.Close()
}

// Wait returns when the page has ended, with the reason.
func (p *Page) Wait() error {
	<-p.tab.Done()
	return p.findCause(p.tab, p.tab.Err())
}

func (p *Page) log(format string, args ...any) {
	if p.opts.Log != nil {
		p.opts.Log(fmt.Sprintf(format, args...))
	}
}

// findCause prefers the reason for which ctx or the page ended to its effect.
func (p *Page) findCause(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(context.Cause(p.tab), context.Canceled): // chromedp has lost the browser
		return ErrClosed
	case p.tab.Err() != nil:
		return context.Cause(p.tab)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return err
}

// eval is [browser.Tab.Eval] for as long as ctx lasts.
func (p *Page) eval(ctx context.Context, result any, format string, args ...any) error {
	linked, cancel := context.WithCancel(p.tab)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	tab := browser.Tab{Context: linked}
	return p.findCause(ctx, tab.Eval(result, format, args...))
}

// waitUntil returns once done, which runs under the lock, is true.
func (p *Page) waitUntil(ctx context.Context, done func() bool) error {
	for {
		p.mu.Lock()
		isDone := done()
		changed := p.changed
		p.mu.Unlock()
		if isDone {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return p.findCause(ctx, ctx.Err())
		case <-p.tab.Done():
			return p.findCause(ctx, p.tab.Err())
		}
	}
}

// A report is what the probe sends through reportBinding.
type report struct {
	Type   string
	Call   int
	Text   string
	ByUser bool // of a navigation
}

// onEvent runs on chromedp's goroutine, so it must not wait for the browser.
func (p *Page) onEvent(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventBindingCalled:
		var r report
		if err := json.Unmarshal([]byte(e.Payload), &r); err == nil && e.Name == reportBinding {
			p.onReport(r, e.ExecutionContextID)
		}
	case *page.EventJavascriptDialogOpening:
		p.onNativeDialog(e)
	case *inspector.EventDetached:
		p.end(ErrClosed)
	case *inspector.EventTargetCrashed:
		p.end(errors.New("the page crashed"))
	default:
		p.onNavigation(event)
	}
	close(p.changed)
	p.changed = make(chan struct{})
}
