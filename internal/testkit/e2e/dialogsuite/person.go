//go:build e2e && !js

package dialogsuite

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// Moments after a dialog has opened.
const (
	Early = 100 * time.Millisecond // too soon for a person to have read it
	Late  = 600 * time.Millisecond
)

const helpers = `void (() => {
	globalThis.$ = (part = "") => document.querySelector(".webmcp-confirm:modal" + (part && " .webmcp-confirm" + part));
	globalThis.answers = [];
	globalThis.ask = (question, options) => {
		const note = (result) => answers.push(JSON.parse(result).code ?? "approved " + question.title);
		run("ask", JSON.stringify(question), options).then(note, () => {});
	};
	const noteTime = () => {
		if ($() === (globalThis.openDialog ?? null)) return;
		globalThis.openDialog = $();
		globalThis.changedAt = performance.timeOrigin + performance.now();
	};
	new MutationObserver(noteTime).observe(document, {subtree: true, childList: true, attributeFilter: ["open"]});
})()`

// A Question is the input of the tool "ask".
type Question struct {
	Title   string `json:"title,omitempty"`
	Message string `json:"message,omitempty"`
	Approve string `json:"approve,omitempty"`
}

// A Person sits at a page that has the tools of an [Opener]. In the page, $()
// is the open dialog, and $("-title") its part with that class.
type Person struct {
	*e2e.Page
	t *testing.T
}

// At seats a person at the page.
func At(t *testing.T, p *e2e.Page) Person {
	t.Helper()
	p.JS(helpers)
	return Person{p, t}
}

// Ask calls the tool "ask", and waits until a dialog is open.
func (p Person) Ask(q Question) Person {
	p.t.Helper()
	p.JS(`ask(%s)`, q)
	p.Until(`$()`)
	return p
}

// Answers waits until n calls have ended, and returns how each did: with its
// failure's code, or as "approved" and the title.
func (p Person) Answers(n int) string {
	p.t.Helper()
	p.Until(`answers.length >= %s`, n)
	return p.JS(`answers.join()`)
}

// ClickOn clicks a part of the dialog with the mouse. A count of 2 makes it the
// second half of a double click.
func (p Person) ClickOn(part string, when time.Duration, count int) {
	p.t.Helper()
	p.clickAt(`$(`+strconv.Quote(part)+`)`, when, count)
}

func (p Person) clickAt(element string, when time.Duration, count int) {
	p.t.Helper()
	p.clickPoint(p.findCenter(element), when, count)
}

// A point is a position in the viewport, in CSS pixels.
type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (p Person) findCenter(element string) point {
	p.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	require.NoError(p.t, p.Eval(&box, element+`.getBoundingClientRect().toJSON()`))
	return point{box.X + box.Width/2, box.Y + box.Height/2}
}

func (p Person) clickPoint(at point, when time.Duration, count int) {
	p.t.Helper()
	date := p.date(when)
	for _, kind := range []input.MouseType{input.MousePressed, input.MouseReleased} {
		mouseEvent := event{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": count, "timestamp": date}
		p.send(input.CommandDispatchMouseEvent, mouseEvent)
	}
}

func (p Person) tapPoint(at point, when time.Duration) {
	p.t.Helper()
	date := p.date(when)
	p.send(input.CommandDispatchTouchEvent, event{"type": input.TouchStart, "touchPoints": []point{at}, "timestamp": date})
	p.send(input.CommandDispatchTouchEvent, event{"type": input.TouchEnd, "touchPoints": []point{}, "timestamp": date})
}

// press presses and releases a key, which is a character or one of package kb's.
func (p Person) press(key string, when time.Duration) {
	p.t.Helper()
	date := p.date(when)
	p.send(input.CommandDispatchKeyEvent, keyEvent(input.KeyDown, key, date))
	p.send(input.CommandDispatchKeyEvent, keyEvent(input.KeyUp, key, date))
}

// An event is written out, since chromedp would round its date to seconds.
type event map[string]any

func keyEvent(kind input.KeyType, key string, date float64) event {
	k := kb.Keys[[]rune(key)[0]]
	e := event{"type": kind, "key": k.Key, "code": k.Code, "windowsVirtualKeyCode": k.Windows, "timestamp": date}
	if kind == input.KeyDown && k.Print {
		e["text"] = k.Text
	}
	return e
}

func (p Person) send(command string, e event) {
	p.t.Helper()
	p.Do(chromedp.ActionFunc(func(ctx context.Context) error { return cdp.Execute(ctx, command, e, nil) }))
}

// date returns a timestamp after a dialog last opened or closed, in seconds since 1970.
func (p Person) date(after time.Duration) float64 {
	p.t.Helper()
	var changedAt float64
	require.NoError(p.t, p.Eval(&changedAt, `changedAt / 1000`), "a dialog has opened")
	return changedAt + after.Seconds()
}

// assertStillOpen lets whatever an event set off come to an end first.
func (p Person) assertStillOpen() {
	p.t.Helper()
	assert.Equal(p.t, "true", p.JS(`run("echo").then(() => $() !== null)`), "the dialog is open")
}
