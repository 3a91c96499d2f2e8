//go:build !js

package inspect

import (
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// onConfirm answers the library's dialog. It runs under the lock.
func (p *Page) onConfirm(question string, frame runtime.ExecutionContextID) {
	p.decideDialog(question, func(approve bool) error {
		if approve {
			return p.tab.ApproveIn(frame)
		}
		_, _, err := runtime.Evaluate("webmcpProbe.declineDialog()").WithContextID(frame).Do(p.tab.Commands())
		return err
	})
}

// onNativeDialog answers window.confirm, prompt and alert, which block the page
// until they are answered. It runs under the lock.
func (p *Page) onNativeDialog(e *page.EventJavascriptDialogOpening) {
	answer := func(approve bool) error {
		return page.HandleJavaScriptDialog(approve).WithPromptText(e.DefaultPrompt).Do(p.tab.Commands())
	}
	switch {
	case e.Type == page.DialogTypeConfirm || e.Type == page.DialogTypePrompt:
		p.decideDialog(e.Message, answer)
	case !p.opts.Browser.Visible:
		if e.Message != "" {
			p.log("The page says: %s", e.Message)
		}
		go p.answerDialog(answer, true)
	}
}

func (p *Page) decideDialog(question string, answer func(approve bool) error) {
	switch {
	case p.opts.Approve:
		p.log("Approving: %s", question)
		go p.answerDialog(answer, true)
	case p.opts.Browser.Visible:
		p.log("The page asks you: %s", question)
	default:
		p.log("Declining, since there is no window and --approve is not set: %s", question)
		for _, c := range p.calls {
			if !c.HasResult {
				c.Declined = append(c.Declined, question)
			}
		}
		go p.answerDialog(answer, false)
	}
}

func (p *Page) answerDialog(answer func(approve bool) error, approve bool) {
	if err := answer(approve); err != nil && p.tab.Err() == nil {
		p.log("Cannot answer the dialog: %v", err)
		_ = answer(false) // rather than leave the call waiting
	}
}
