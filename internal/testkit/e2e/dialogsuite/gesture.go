//go:build e2e && !js

package dialogsuite

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// addPayButton covers the page with a focused button, and records the input that the page receives.
const addPayButton = `void (() => {
	globalThis.pageEvents = [];
	const button = document.body.appendChild(document.createElement("button"));
	button.style.cssText = "position:fixed;inset:0;width:100%;height:100%";
	button.focus();
	for (const type of ["keydown", "keyup", "pointerdown", "touchend", "mouseup", "click"]) {
		document.addEventListener(type, () => pageEvents.push(type), true);
	}
})()`

func openOverPayButton(t *testing.T, page Person) Person {
	t.Helper()
	page.JS(addPayButton)
	return page.Ask(pay)
}

func trailingKeysDoNotReachThePage(t *testing.T, open Opener) {
	for name, c := range map[string]struct{ keys, expected string }{
		"Enter on Cancel":  {kb.Tab + kb.Enter, "declined"},
		"space on Cancel":  {kb.Tab + " ", "declined"},
		"Enter on Approve": {kb.Tab + kb.Tab + kb.Enter, "approved Pay"},
		"Escape":           {kb.Escape, "declined"},
	} {
		t.Run(name, func(t *testing.T) {
			p := openOverPayButton(t, At(t, open(t)))
			for _, key := range c.keys {
				p.press(string(key), Late)
			}
			assert.Equal(t, c.expected, p.Answers(1))

			lastKey := c.keys[len(c.keys)-1:]
			p.press(lastKey, 120*time.Millisecond)
			held := keyEvent(input.KeyDown, lastKey, p.date(3*Late))
			held["autoRepeat"] = true
			p.send(input.CommandDispatchKeyEvent, held)
			assert.Equal(t, "", p.JS(`pageEvents.join()`))

			p.press(kb.Enter, 5*Late)
			assert.Equal(t, "keydown,click,keyup", p.JS(`pageEvents.join()`), "the page's button has the focus again")
		})
	}
}

func trailingClicksAndTapsDoNotReachThePage(t *testing.T, open Opener) {
	for name, press := range map[string]func(Person, point, time.Duration){
		"mouse": func(p Person, at point, when time.Duration) { p.clickPoint(at, when, 1) },
		"touch": Person.tapPoint,
	} {
		t.Run(name, func(t *testing.T) {
			phone := open(t).Do(chromedp.EmulateViewport(360, 640, chromedp.EmulateTouch))
			p := openOverPayButton(t, At(t, phone))
			cancel := p.findCenter(`$("-decline")`)
			press(p, cancel, Late)
			assert.Equal(t, "declined", p.Answers(1))

			drifted := point{cancel.X + 12, cancel.Y + 12}
			for _, when := range []time.Duration{200 * time.Millisecond, 600 * time.Millisecond} {
				press(p, drifted, when)
			}
			assert.Equal(t, "", p.JS(`pageEvents.join()`))

			press(p, drifted, 4*Late)
			p.Until(`pageEvents.includes("click")`)
		})
	}
}

// A payment provider's button is usually in a frame.
func trailingInputDoesNotReachAFrame(t *testing.T, open Opener) {
	p := At(t, open(t))
	p.JS(`void (() => {
		globalThis.frame = document.body.appendChild(document.createElement("iframe"));
		frame.style.cssText = "position:fixed;inset:0;width:100%;height:100%";
		globalThis.frameEvents = [];
		for (const type of ["keydown", "click"]) frame.contentWindow.addEventListener(type, () => frameEvents.push(type));
		frame.focus();

		const set = setTimeout;
		globalThis.gestureTimers = [];
		globalThis.setTimeout = (callback, ms) => ms === 500 ? -gestureTimers.push(callback) : set(callback, ms);
	})()`)
	p.Ask(pay)
	cancel := p.findCenter(`$("-decline")`)
	p.clickPoint(cancel, Late, 1)
	assert.Equal(t, "declined", p.Answers(1))
	p.clickPoint(cancel, Early, 2)
	p.press(kb.Enter, Early)
	assert.Equal(t, "", p.JS(`frameEvents.join()`))

	p.JS(`gestureTimers.pop()()`)
	p.press(kb.Enter, 3*Late)
	p.clickPoint(cancel, 3*Late, 1)
	assert.Equal(t, "keydown,click", p.JS(`frameEvents.join()`), "the frame has its focus back")
}

func aNewGestureReachesThePage(t *testing.T, open Opener) {
	for name, c := range map[string]struct {
		act      func(Person)
		expected string
	}{
		"a click elsewhere": {func(p Person) { p.clickPoint(point{5, 5}, Early, 1) }, "pointerdown,mouseup,click"},
		"typing":            {func(p Person) { p.press("a", Early) }, "keydown,keyup"},
	} {
		t.Run(name, func(t *testing.T) {
			p := openOverPayButton(t, At(t, open(t)))
			p.ClickOn("-decline", Late, 1)
			p.Answers(1)
			c.act(p)
			assert.Equal(t, c.expected, p.JS(`pageEvents.join()`))
		})
	}
}

func repeatedClicksApproveOnlyOnePrompt(t *testing.T, open Opener) {
	p := At(t, open(t)).Ask(Question{Title: "A"})
	p.JS(`ask({title: "B"})`)
	p.ClickOn("-approve", Late, 1)
	p.Until(`$("-title")?.textContent === "B"`)
	p.ClickOn("-approve", 300*time.Millisecond, 1)
	p.ClickOn("-approve", 600*time.Millisecond, 1)
	p.assertStillOpen()
	assert.Equal(t, "approved A", p.Answers(1))

	p.ClickOn("-approve", 3*Late, 1)
	assert.Equal(t, "approved A,approved B", p.Answers(2))
}

func earlyInputRestartsTheGuard(t *testing.T, open Opener) {
	p := At(t, open(t)).Ask(pay)
	for click := range 4 {
		p.ClickOn("-approve", time.Duration(click+1)*300*time.Millisecond, 1)
	}
	p.assertStillOpen()
	p.ClickOn("-approve", 4*Late, 1)
	assert.Equal(t, "approved Pay", p.Answers(1))
}
