//go:build e2e && !js

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
)

// openApp opens the test app under a strict policy.
func openApp(t *testing.T, scripts ...string) *e2e.Page {
	s := newSite(t, loaderTag)
	s.header.Set("Content-Security-Policy", e2e.StrictPolicy)
	return ready(s.open(scripts...))
}

func TestEachHost_AModuleGetsTheUsersAnswer(t *testing.T) {
	t.Parallel()
	p := dialogsuite.At(t, openApp(t)).Ask(dialogsuite.Question{Title: "A"})
	p.ClickOn("-approve", dialogsuite.Late, 1)
	assert.Equal(t, "approved A", p.Answers(1))
	p.Ask(dialogsuite.Question{Title: "B"})
	p.ClickOn("-decline", dialogsuite.Late, 1)
	assert.Equal(t, "approved A,declined", p.Answers(2))
}

func TestEachHost_ARepeatWhileConfirmWaitsDoesNotRun(t *testing.T) {
	t.Parallel()
	for _, where := range []string{"handler", "middleware"} {
		t.Run(where, func(t *testing.T) {
			p := dialogsuite.At(t, openApp(t, `appOptions = {start: "`+where+`"}`))
			p.Ask(dialogsuite.Question{Title: "A", Message: "$5"})
			p.JS(`ask({title: "B"})`)
			p.Until(`events.length === 2`)
			for _, repeat := range []string{`{"title":"A","message":"$5"}`, `{"message":"$5","title":"A"}`, `{"title":"B"}`} {
				assertFailure(t, p.JS(`run("ask", %s)`, repeat), "pending", "did not run")
			}
			assert.Equal(t, `["ask A","ask B"]`, p.JS(`events`))

			p.ClickOn("-approve", dialogsuite.Late, 1)
			p.Until(`$("-title")?.textContent === "B"`)
			p.ClickOn("-approve", dialogsuite.Late, 1)
			assert.Equal(t, "approved A,approved B", p.Answers(2))
			assert.Equal(t, "null", p.JS(`$()`))
		})
	}
}

func TestARepeatThatWaitedForTheModuleOpensNoSecondDialog(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag, appTools("")...).hold()
	p := dialogsuite.At(t, s.open())
	p.JS(`ask({title: "A"}), ask({title: "A"})`)
	p.Until(`received === 2`)
	s.release()
	assert.Equal(t, "pending", p.Answers(1))
	p.ClickOn("-approve", dialogsuite.Late, 1)
	assert.Equal(t, "pending,approved A", p.Answers(2))
}

func TestConfirmDoesNotOutliveItsAnsweredCall(t *testing.T) {
	t.Parallel()
	// It fires the timers that are still set, as time would.
	const trackTimers = `{
		const [set, clear, pending] = [setTimeout, clearTimeout, new Map()];
		setTimeout = (fn, ms) => {
			const id = set(() => (pending.delete(id), fn()), ms);
			pending.set(id, fn);
			return id;
		};
		clearTimeout = (id) => (pending.delete(id), clear(id));
		globalThis.fireTimers = () => [...pending].forEach(([id, fn]) => pending.has(id) && (clearTimeout(id), fn()));
	}`
	for _, how := range []string{"fatal", "overflow"} {
		p := dialogsuite.At(t, openApp(t, trackTimers)).Ask(dialogsuite.Question{Title: "Pay"})
		p.MayThrow = true
		p.JS(`run("quit", %s)`, `{"text":"`+how+`"}`)
		assert.Equal(t, "unavailable", p.Answers(1))
		p.Until(`!$()`)
		assert.Equal(t, "alive", p.JS(`fireTimers(), "alive"`), "Go's timers fall due after it has gone")
		assert.NotContains(t, p.Console(), "missed timeout")
	}
}

func TestAProgramThatExitsLeavesAnothersDialogOpen(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag+`<script src="two.js" data-load="lazy"></script>`, appTools("")...)
	s.loader("two.js", appTools("two_")...)
	p := dialogsuite.At(t, ready(s.open(`appOptions = {prefixes: ["", "two_"]}`))).Ask(dialogsuite.Question{Title: "Pay"})
	p.JS(`run("two_quit", '{"text":"exit"}')`)
	p.ClickOn("-approve", dialogsuite.Late, 1)
	assert.Equal(t, "approved Pay", p.Answers(1))
}
