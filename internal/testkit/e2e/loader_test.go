//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/devtools"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

func TestEachHost_LoaderListsToolsBeforeTheModuleArrives(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag, appTools("")...).hold()
	p := s.open()
	assert.Equal(t, allNames, p.JS(`names()`))
	assert.Contains(t, p.JS(`(await listTools()).find((tool) => tool.name === "echo").inputSchema`), "é 世界")
	p.JS(`globalThis.changes = 0, onToolChange(() => changes++)`)
	p.JS(`void (globalThis.controller = new AbortController())`)
	start(p, `run("echo", '{"text":"early"}'), run("echo", '{"text":"canceled"}', {signal: controller.signal}).catch(() => {})`)
	p.JS(`controller.abort()`)
	p.JS(`names()`) // the round input lets the cancellation arrive
	s.release()

	assert.JSONEq(t, `{"result":"early"}`, p.JS(`calls[0]`))
	assert.Equal(t, `["ready"]`, ready(p).JS(`loaderEvents`))
	if hosttest.Can(t, hosttest.Cancellation) {
		assert.Equal(t, `["echo early"]`, p.JS(`events`))
	}
	assert.Equal(t, allNames, p.JS(`names()`))
	assert.Equal(t, "0", p.JS(`changes`))
	assert.NotContains(t, p.Console(), "webmcp:")
}

func TestArgumentsOfAnySizeReachGoIntact(t *testing.T) {
	t.Parallel()
	p := ready(newSite(t, loaderTag, appTools("")...).open())
	// The argument buffer holds 4,096 such characters. The short text follows a long one.
	for _, length := range []int{4085, 4086, 4097, 50_000, 1} {
		text := strings.Repeat("世", length)
		assert.JSONEq(t, `{"result":"`+text+`"}`, p.JS(`run("echo", %s)`, `{"text":"`+text+`"}`), length)
	}
}

func TestLoaderFetchesLazily(t *testing.T) {
	t.Parallel()
	s := newSite(t, lazyTag, appTools("")...)
	p := s.open()
	assert.Equal(t, allNames, p.JS(`names()`))
	p.JS(`fetch("index.html").then(() => {})`)
	assert.Zero(t, s.fetches.Load())
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
	assert.EqualValues(t, 1, s.fetches.Load())
}

func TestEachHost_LoaderSettlesCallsWhenGoExits(t *testing.T) {
	t.Parallel()
	for how, status := range map[string]string{"return": "0", "exit": "0", "fatal": "1", "panic": "2"} {
		t.Run(how, func(t *testing.T) {
			p := ready(newSite(t, loaderTag, appTools("")...).open())
			start(p, `run("wait")`)
			assertFailure(t, p.JS(`run("quit", %s)`, `{"text":"`+how+`"}`), "unavailable", "may have taken place")
			assertFailure(t, p.JS(`calls[0]`), "unavailable", "may have taken place")
			p.Until(`!(await names()).length`)
			assert.Equal(t, "the Go program exited with status "+status, p.JS(`loaderEvents[1]`))
		})
	}
	t.Run("at start", func(t *testing.T) {
		s := newSite(t, loaderTag, appTools("")...).hold()
		p := s.open(`appOptions = {start: "exit"}`)
		start(p, `run("echo")`)
		s.release()
		assertFailure(t, p.JS(`calls[0]`), "unavailable", "Nothing ran")
	})
	t.Run("stack overflow", func(t *testing.T) {
		p := ready(newSite(t, loaderTag, appTools("")...).open())
		p.MayThrow = true
		assertFailure(t, p.JS(`run("quit", '{"text":"overflow"}')`), "unavailable", "may have taken place")
		assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
	})
}

func TestLoaderUnderASubPathAndAStrictPolicy(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag, appTools("")...)
	s.header.Set("Content-Security-Policy", e2e.StrictPolicy)
	s.mux = http.NewServeMux()
	s.mux.Handle("/shop/", http.StripPrefix("/shop", wasm_exec.Handler{FS: s.files}))
	p := s.openIn(e2e.NewPage(t), s.URL+"/shop/")
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
}

func TestLoaderRunsTwoProgramsOnOnePage(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag+`<script src="two.js" data-load="lazy"></script>`, appTools("one_")...)
	s.loader("two.js", appTools("two_")...)
	p := ready(s.open(`appOptions = {prefixes: ["one_", "two_"]}`))
	assert.JSONEq(t, `{"result":"two_"}`, p.JS(`run("two_echo")`))
	assertFailure(t, p.JS(`run("one_quit", '{"text":"exit"}')`), "unavailable", "")
	p.Until(`(await names()).join() === "two_ask,two_echo,two_quit,two_wait"`)
	assert.JSONEq(t, `{"result":"two_"}`, p.JS(`run("two_echo")`))
}

func TestEachHost_LoaderLeavesANameToTheScriptThatHoldsIt(t *testing.T) {
	t.Parallel()
	const theirs = `<script>registerTool({name: "echo", description: "Theirs.", execute: () => ({theirs: true})})</script>`
	p := ready(newSite(t, theirs+loaderTag, appTools("")...).open())
	assert.Equal(t, allNames, p.JS(`names()`))
	assert.JSONEq(t, `{"theirs":true}`, p.JS(`run("echo")`))
	assert.Contains(t, p.Console(), `tool "echo": the name is already registered`)
}

func TestEachHost_LoaderTellsTheHostToWaitForTools(t *testing.T) {
	t.Parallel()
	const spy = `<script>api().waitForToolsUntil = ((promise) => {
		globalThis.waiting = true;
		promise.then(() => waiting = false);
	}).bind(null) // so that it still prints as native code
	</script>`
	s := newSite(t, spy+loaderTag).hold()
	p := s.open()
	assert.Equal(t, "true", p.JS(`waiting`))
	s.release()
	p.Until(`!waiting`)
	assert.Equal(t, allNames, p.JS(`names()`))

	p = newSite(t, spy+loaderTag, appTools("")...).hold().open()
	p.Until(`!waiting`)
	assert.Equal(t, allNames, p.JS(`names()`), "listed tools are not held up by the module")
}

func TestLoaderCanSwitchTheToolsOff(t *testing.T) {
	t.Parallel()
	s := newSite(t, `<script src="webmcp.js" data-tools="off"></script>`, appTools("")...).hold()
	p := s.open()
	assert.Equal(t, "[]", p.JS(`names()`))
	s.release()
	assert.Contains(t, ready(p).JS(`app("register", "a", "")`), `switched off by data-tools="off"`)
	assert.Equal(t, "[]", p.JS(`names()`))
}

func TestLoaderNamesTheFixForAModuleScript(t *testing.T) {
	t.Parallel()
	p := newSite(t, `<script type="module" src="webmcp.js"></script>`, appTools("")...).open()
	const fix = `without type="module"`
	assert.Contains(t, p.JS(`loaderEvents[0]`), fix)
	assert.Contains(t, p.Console(), fix)
}

func TestLoaderDispatchesLifecycleEvents(t *testing.T) {
	t.Parallel()
	const record = `globalThis.details = [];
		for (const type of ["loading", "ready"]) {
			document.addEventListener("webmcp:" + type, ({detail}) => details.push([type, detail.script.id, detail.tools?.sort()]));
		}`
	p := ready(newSite(t, `<script id="ours" src="webmcp.js"></script>`, appTools("")...).open(record))
	assert.JSONEq(t, `[["loading","ours",null],["ready","ours",`+allNames+`]]`, p.JS(`details`))
}

func TestEachHost_UnregistrationDoesNotOvertakeAResult(t *testing.T) {
	t.Parallel()
	p := ready(idle(t, "").open())
	for i := range 50 {
		name := fmt.Sprint("once_", i)
		assert.Empty(t, p.JS(`app("once", %s)`, name))
		assert.JSONEq(t, `{"result":"`+name+`"}`, p.JS(`run(%s)`, name))
	}
	p.Until(`!(await names()).length`)
}

func TestEachHost_TheLoadersFailuresReachAnOutsideAgentAsObjects(t *testing.T) {
	t.Parallel()
	hosttest.Require(t, hosttest.DevTools)
	s := newSite(t, lazyTag, appTools("")...)
	s.fail(s.wasm)
	p := s.open()
	agent, err := devtools.NewAgent(p.Tab)
	require.NoError(t, err)
	assert.Equal(t, allNames, p.JS(`names()`))
	call, err := agent.Start("echo", "{}")
	require.NoError(t, err)
	result, err := call.Result()
	require.NoError(t, err)
	assertFailure(t, string(result), "unavailable", "could not be loaded")
}
