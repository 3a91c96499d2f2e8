//go:build e2e && !js

package dialogsuite

import (
	"cmp"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

var pay = Question{Title: "Pay"}

func declines(t *testing.T, open Opener) {
	for name, decline := range map[string]func(Person){
		"button":       func(p Person) { p.ClickOn("-decline", Late, 1) },
		"button, soon": func(p Person) { p.ClickOn("-decline", Early, 1) },
		"Escape":       func(p Person) { p.press(kb.Escape, Late) },
		"Enter":        func(p Person) { p.press(kb.Enter, Late) },
	} {
		t.Run(name, func(t *testing.T) {
			p := At(t, open(t)).Ask(pay)
			decline(p)
			assert.Equal(t, "declined", p.Answers(1))
		})
	}
}

func isUnansweredWhenThePageClosesIt(t *testing.T, open Opener) {
	p := At(t, open(t))
	for _, script := range []string{`$().remove()`, `$().close("approve")`, `document.body.replaceWith(document.body.cloneNode(true))`} {
		p.JS(`void (globalThis.result = run("ask", '{"title":"Pay"}'))`)
		p.Until(`$()`)
		p.JS(script)
		code, text := e2e.Failure(t, p.JS(`result`))
		assert.Equal(t, "declined", code)
		assert.Contains(t, text, "did not answer", script)
	}
}

func ignoresScriptsAndKeyRepeat(t *testing.T, open Opener) {
	p := At(t, open(t)).Ask(pay)
	p.JS(`$("-approve").click()`)
	p.JS(`$("-approve").dispatchEvent(Object.defineProperty(new PointerEvent("click"), "timeStamp", {value: 1e9}))`)
	p.JS(`$("-approve").focus()`)
	held := keyEvent(input.KeyDown, kb.Enter, p.date(Late))
	held["autoRepeat"] = true
	p.send(input.CommandDispatchKeyEvent, held)
	p.assertStillOpen()
	p.press(kb.Enter, Late)
	assert.Equal(t, "approved Pay", p.Answers(1))
}

func keysMeantForThePageAnswerNothing(t *testing.T, open Opener) {
	const field = `document.body.appendChild(document.createElement("textarea")).focus()`
	for name, c := range map[string]struct {
		before      string
		keys        string
		first, pace time.Duration
	}{
		"a space":              {keys: " ", first: Early},
		"Enter":                {keys: kb.Enter, first: Early},
		"Escape":               {keys: kb.Escape, first: Early},
		"Tab, then Enter":      {keys: kb.Tab + kb.Enter, first: Early, pace: Late},
		"a slow sentence":      {keys: "a b c" + kb.Enter, first: Late, pace: Late},
		"the rest of a form":   {keys: "abcdef" + kb.Tab + kb.Tab + kb.Enter + kb.Escape, first: Early, pace: Early},
		"a pause in the field": {before: field, keys: " " + kb.Enter, first: Late, pace: Late},
	} {
		t.Run(name, func(t *testing.T) {
			p := At(t, open(t))
			p.JS(cmp.Or(c.before, "null"))
			p.Ask(pay)
			when := c.first
			for _, key := range c.keys {
				p.press(string(key), when)
				when += c.pace
			}
			p.assertStillOpen()

			for _, key := range []string{kb.Tab, kb.Tab, kb.Enter} {
				p.press(key, when+Late)
			}
			assert.Equal(t, "approved Pay", p.Answers(1), "the keyboard still answers")
		})
	}
}

func aDoubleClickAnswersOnlyOneDialog(t *testing.T, open Opener) {
	for button, first := range map[string]string{"-approve": "approved A", "-decline": "declined"} {
		t.Run(button, func(t *testing.T) {
			p := At(t, open(t)).Ask(Question{Title: "A"})
			p.JS(`ask({title: "B"})`)
			p.assertStillOpen()
			assert.Equal(t, "1", p.JS(`document.querySelectorAll("dialog").length`))
			p.JS(`void addEventListener("click", (event) => (globalThis.clicked ??= []).push(event.target.className), true)`)

			p.ClickOn(button, Late, 1)
			p.Until(`$("-title")?.textContent === "B"`)
			p.ClickOn(button, Early, 2)
			assert.Equal(t, "webmcp-confirm"+button+",webmcp-confirm"+button, p.JS(`clicked.join()`))
			p.assertStillOpen()
			assert.Equal(t, first, p.Answers(1))

			p.press(kb.Escape, 2*Late)
			assert.Equal(t, first+",declined", p.Answers(2))
		})
	}
}

// The other dialog may be the page's, or that of a second program.
func aClickOnAnotherDialogDoesNotCarryOver(t *testing.T, open Opener) {
	p := At(t, open(t)).Ask(pay)
	p.JS(`void (globalThis.other = document.body.appendChild(document.createElement("dialog")))`)
	p.JS(`void (other.onclick = () => other.close(), other.showModal())`)
	p.clickAt(`other`, Late, 1)
	p.ClickOn("-approve", Late+Early, 2)
	p.assertStillOpen()
	p.ClickOn("-approve", 3*Late, 1)
	assert.Equal(t, "approved Pay", p.Answers(1))
}
