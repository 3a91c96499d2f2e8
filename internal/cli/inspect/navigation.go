//go:build !js

package inspect

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

// A document is what the tab shows.
type document struct {
	number      int // counts those that the tab has shown
	url         string
	unreachable bool
	response    *network.Response // nil if it is not known
}

// URL returns the address at which the page is.
func (p *Page) URL() string { return p.getDocument().url }

// CheckStatus returns an error if the page did not load, or has an HTTP error status.
func (p *Page) CheckStatus() error { return p.getDocument().checkStatus() }

func (d document) checkStatus() error {
	switch {
	case d.response != nil && d.response.Status >= 400:
		return fmt.Errorf("the server answered %d", d.response.Status)
	case d.unreachable:
		return errors.New("the page did not load")
	}
	return nil
}

func (p *Page) getDocument() document {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.document
}

// waitForNavigation waits for a navigation in progress, and returns the document after it.
func (p *Page) waitForNavigation(ctx context.Context) (document, error) {
	var current document
	err := p.waitUntil(ctx, func() bool {
		current = p.document
		return !p.isNavigating
	})
	return current, err
}

// evalSettled evaluates in whichever document the page stays at, as after a script's redirect.
func (p *Page) evalSettled(ctx context.Context, result any, format string, args ...any) error {
	for {
		before, err := p.waitForNavigation(ctx)
		if err != nil {
			return err
		}
		// A document that goes into the back/forward cache never responds.
		inDocument, cancel := context.WithCancel(ctx)
		go func() {
			_ = p.waitUntil(inDocument, func() bool { return p.document.number != before.number })
			cancel()
		}()
		evalErr := p.eval(inDocument, result, format, args...)
		cancel()
		after, err := p.waitForNavigation(ctx)
		if err != nil {
			return err
		}
		if after.number == before.number {
			return evalErr
		}
	}
}

// onNavigation handles an event of the main frame's navigation, if it is one.
func (p *Page) onNavigation(event any) {
	switch e := event.(type) {
	case *page.EventFrameStartedNavigating:
		sameDocument := e.NavigationType == page.FrameStartedNavigatingNavigationTypeSameDocument ||
			e.NavigationType == page.FrameStartedNavigatingNavigationTypeHistorySameDocument
		if e.FrameID == p.mainFrame && !sameDocument {
			p.isNavigating = true
		}
	case *network.EventResponseReceived:
		if e.FrameID == p.mainFrame && e.Type == network.ResourceTypeDocument {
			p.pendingResponse = e
		}
	case *page.EventFrameNavigated:
		if e.Frame.ID == p.mainFrame {
			p.setDocument(e.Frame)
		}
	case *page.EventNavigatedWithinDocument:
		if e.FrameID == p.mainFrame {
			p.document.url = e.URL
		}
	case *page.EventFrameStoppedLoading: // as after a download, which leaves the page where it is
		if e.FrameID == p.mainFrame {
			p.isNavigating = false
		}
	}
}

func (p *Page) setDocument(frame *cdp.Frame) {
	p.isNavigating = false
	p.document = document{number: p.document.number + 1, url: frame.URL + frame.URLFragment}
	if frame.UnreachableURL != "" {
		p.document.url = frame.UnreachableURL
		p.document.unreachable = true
	}
	if p.pendingResponse != nil && p.pendingResponse.LoaderID == frame.LoaderID {
		p.document.response = p.pendingResponse.Response
	}
}
