//go:build !js

package browser

import (
	"errors"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const approveButton = ".webmcp-confirm[open] .webmcp-confirm-approve"

// dialogGuardDelay is longer than the half second in which a new dialog takes no click.
const dialogGuardDelay = 600 * time.Millisecond

// Approve waits for the Confirm dialog, and approves it as [Tab.ApproveIn] does.
func (t *Tab) Approve() error {
	if err := chromedp.Run(t, chromedp.WaitVisible(approveButton, chromedp.ByQuery)); err != nil {
		return err
	}
	return t.ApproveIn(0)
}

// ApproveIn clicks the approve button of a frame's open Confirm dialog with the
// mouse, as a person would, until that dialog has gone. Frame 0 is the page.
func (t *Tab) ApproveIn(frame runtime.ExecutionContextID) error {
	button, _, err := runtime.Evaluate(`document.querySelector("` + approveButton + `")`).WithContextID(frame).Do(t.Commands())
	if err != nil || button.ObjectID == "" {
		return err
	}
	for range 5 {
		time.Sleep(dialogGuardDelay)
		if t.isDialogOpen(button.ObjectID) {
			err = t.click(button.ObjectID)
		}
		if err != nil || !t.isDialogOpen(button.ObjectID) {
			return err
		}
	}
	return errors.New("the dialog does not take a click on its approve button")
}

// isDialogOpen is false for a button whose page has gone, too.
func (t *Tab) isDialogOpen(button runtime.RemoteObjectID) bool {
	const check = `function () { return this.isConnected && this.matches("` + approveButton + `") }`
	isOpen, _, err := runtime.CallFunctionOn(check).WithObjectID(button).Do(t.Commands())
	return err == nil && string(isOpen.Value) == "true"
}

// scrollIntoView scrolls to each frame around an element too, which scrolling to a dialog's button does not.
const scrollIntoView = `function () {
	for (let element = this; element; element = element.ownerDocument.defaultView.frameElement) {
		element.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
	}
}`

func (t *Tab) click(element runtime.RemoteObjectID) error {
	if _, _, err := runtime.CallFunctionOn(scrollIntoView).WithObjectID(element).Do(t.Commands()); err != nil {
		return err
	}
	quads, err := dom.GetContentQuads().WithObjectID(element).Do(t.Commands())
	if err != nil {
		return err
	}
	if len(quads) == 0 {
		return errors.New("the approve button is not visible")
	}
	corners := quads[0] // x and y of each, clockwise
	return chromedp.Run(t, chromedp.MouseClickXY((corners[0]+corners[4])/2, (corners[1]+corners[5])/2))
}
