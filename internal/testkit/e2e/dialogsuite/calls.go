//go:build e2e && !js

package dialogsuite

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

func closesWhenTheCallIsCanceled(t *testing.T, open Opener) {
	hosttest.Require(t, hosttest.Cancellation)
	p := At(t, open(t))
	p.JS(`ask({title: "A"}, {signal: (globalThis.quitter = new AbortController()).signal})`)
	p.Until(`$()`)
	p.JS(`ask({title: "B"}), quitter.abort()`)
	p.Until(`$("-title")?.textContent === "B"`)
	assert.Equal(t, "1", p.JS(`document.querySelectorAll("dialog").length`))
}

// An agent may give up on a call without canceling it, and send it again.
func aRepeatOpensNoSecondDialog(t *testing.T, open Opener) {
	p := At(t, open(t)).Ask(Question{Title: "A", Message: "$5"})
	p.JS(`ask({title: "A", message: "$6"})`)
	for _, repeat := range []string{`{"title":"A","message":"$5"}`, `{"message":"$5","title":"A"}`} {
		code, text := e2e.Failure(t, p.JS(`run("ask", %s)`, repeat))
		assert.Equal(t, "pending", code)
		assert.Contains(t, text, "still waiting")
	}
	p.ClickOn("-approve", Late, 1)
	assert.Equal(t, "approved A", p.Answers(1))

	p.Until(`$("-message")?.textContent === "$6"`)
	p.ClickOn("-decline", Late, 1)
	assert.Equal(t, "approved A,declined", p.Answers(2), "other arguments wait their turn")
	assert.Equal(t, "null", p.JS(`run("echo").then(() => $())`))

	p.Ask(Question{Title: "A", Message: "$5"})
	p.ClickOn("-approve", Late, 1)
	assert.Equal(t, "approved A,declined,approved A", p.Answers(3), "once answered, it may be asked again")
}
