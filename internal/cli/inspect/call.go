//go:build !js

package inspect

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

const (
	// navigationDelay is how long after its result a tool may still start a navigation.
	navigationDelay = 100 * time.Millisecond
	// nextPageToolTimeout and nextPageTimeout are how long a call waits for the first
	// tool of the page to which it led, and for that page as a whole.
	nextPageToolTimeout = time.Second
	nextPageTimeout     = 15 * time.Second
)

// An Outcome is how a call ended.
type Outcome struct {
	// Text is the result as the browser gave it. For a tool that navigated instead, it is {"navigatedTo": NewURL}.
	Text string
	// HasResult is false for such a tool.
	HasResult bool
	// NewURL is the page's address after the call, if the page went anywhere.
	NewURL string
	// Declined has the text of the dialogs that were declined during the call, since nobody could see them.
	Declined []string
}

// A call is a call in progress. Page.mu guards it until removeCall.
type call struct {
	Outcome
	failure          *envelope.Failure
	isForm           bool
	causedNavigation bool // the page is leaving, and this call is the cause
}

// Call calls a tool with a JSON object, in which attachment.Reference(i) stands for the file
// at filePaths[i]. When ctx ends, the call is canceled. The failure is
// for a call that has no result; the outcome's NewURL and Declined are valid even then.
func (p *Page) Call(ctx context.Context, tool Tool, arguments []byte, filePaths ...string) (Outcome, *envelope.Failure) {
	from, err := p.waitForNavigation(ctx)
	if err == nil && len(filePaths) > 0 {
		err = p.selectFiles(filePaths)
	}
	if err != nil {
		return Outcome{}, envelope.NewFailure(webmcp.CodeUnavailable, err.Error(), envelope.NotRun)
	}
	c := &call{}
	id := p.addCall(c)
	err = p.eval(ctx, nil, "webmcpProbe.startCall(%s, %s, %s, %s)", id, tool.Name, string(arguments), tool.IsPageCallable)
	if err == nil {
		err = p.waitUntil(ctx, func() bool { return c.HasResult || c.failure != nil || p.document.number != from.number })
	}
	go p.cancelCall(id) // if it is still running
	to := from
	if ctx.Err() == nil {
		to = p.waitForNextPage(ctx, from)
	}
	p.removeCall(id)
	if to.number != from.number || to.url != from.url {
		c.NewURL = to.url
	}
	switch {
	case c.HasResult:
		return c.Outcome, nil
	case to.number != from.number:
		c.Text = string(jsontree.AppendString([]byte(`{"navigatedTo":`), to.url)) + "}"
		return c.Outcome, c.checkNavigation(to)
	case err != nil:
		return c.Outcome, newUnknownFailure("the call failed: %v", err)
	}
	return c.Outcome, c.failure
}

// selectFiles gives the probe File objects, which Chrome reads from the disk itself.
func (p *Page) selectFiles(paths []string) error {
	input, _, err := runtime.Evaluate("webmcpProbe.createFileInput()").Do(p.tab.Commands())
	if err != nil {
		return err
	}
	return dom.SetFileInputFiles(paths).WithObjectID(input.ObjectID).Do(p.tab.Commands())
}

func newUnknownFailure(format string, args ...any) *envelope.Failure {
	return envelope.NewFailure(webmcp.CodeToolError, fmt.Sprintf(format, args...), envelope.Unknown)
}

func (p *Page) addCall(c *call) (id int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastCall++
	p.calls[p.lastCall] = c
	return p.lastCall
}

func (p *Page) removeCall(id int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.calls, id)
}

func (p *Page) cancelCall(id int) {
	_ = p.tab.Eval(nil, "webmcpProbe.cancelCall(%s)", id) // the document may have gone
}

// waitForNextPage returns the document that the page is at once any navigation that a call began is over.
func (p *Page) waitForNextPage(ctx context.Context, from document) document {
	ctx, cancel := context.WithTimeout(ctx, nextPageTimeout)
	defer cancel()
	_ = p.evalSettled(ctx, nil, "webmcpProbe.sleep(%s)", navigationDelay.Milliseconds())
	if p.getDocument().number != from.number {
		_, _ = p.WaitForStartup(ctx, nextPageToolTimeout) // an error on the next page does not fail this call
	}
	return p.getDocument()
}

// checkNavigation returns the failure, if any, of a call whose page navigated before the result.
func (c *call) checkNavigation(to document) *envelope.Failure {
	if !c.causedNavigation {
		return newUnknownFailure("the page went to %s before the tool answered", to.url)
	}
	if err := to.checkStatus(); err != nil {
		return newUnknownFailure("the tool went to %s, where %v", to.url, err)
	}
	return nil
}

const formWaitsMessage = "the tool is a form that waits for a person to submit it, and the browser has no window; " +
	"with the attribute toolautosubmit, an agent could submit it"

// onReport runs under the lock.
func (p *Page) onReport(r report, frame runtime.ExecutionContextID) {
	switch r.Type {
	case "dialog":
		p.onConfirm(r.Text, frame)
	case "navigate":
		p.attributeNavigation(r.ByUser)
	}
	c := p.calls[r.Call]
	if c == nil || c.failure != nil {
		return
	}
	switch r.Type {
	case "result":
		c.HasResult = true
		c.Text = r.Text
	case "thrown":
		c.failure = newUnknownFailure("the call failed: %s", r.Text)
	case "gone":
		c.failure = envelope.NewFailure(webmcp.CodeUnavailable, envelope.Gone, envelope.NotRun)
	case "form":
		c.isForm = true
	case "formWaits":
		if p.opts.Browser.Visible {
			p.log("A form is filled in, and waits for you to submit it.")
		} else {
			c.failure = envelope.NewFailure(webmcp.CodeToolError, formWaitsMessage, envelope.NotRun)
		}
	}
}

// attributeNavigation decides whether a call is why the page is leaving. With several calls in progress, none is the cause.
func (p *Page) attributeNavigation(byUser bool) {
	for _, c := range p.calls {
		c.causedNavigation = len(p.calls) == 1 && (c.isForm || !byUser)
	}
}
