//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/app/tools"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

const startScenarios = `appOptions = {start: "scenarios"}`

// A siteFactory returns a site whose page has the tools of [tools.NewScenarios].
type siteFactory func(t *testing.T) *site

func newLoaderSite(t *testing.T) *site { return newSite(t, loaderTag) }

func newStockRuntimeSite(t *testing.T) *site {
	s := newSite(t, "")
	s.page("index.html", fmt.Sprintf(stockRuntimePage, s.runtime, s.wasm))
	return s
}

func newServerSite(t *testing.T) *site {
	s := newShop(t, scriptTag(""))
	s.deployTools(tools.NewScenarios()...)
	return s.site
}

var providerSites = map[string]siteFactory{"loader": newLoaderSite, "stock runtime": newStockRuntimeSite, "server": newServerSite}

func withEachProviderSite(t *testing.T, test func(t *testing.T, s *site)) {
	for name, createSite := range providerSites {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, createSite(t))
		})
	}
}

func withEachProvider(t *testing.T, test func(t *testing.T, p *e2e.Page)) {
	withEachProviderSite(t, func(t *testing.T, s *site) {
		p := s.open(startScenarios)
		p.Until(`(await names()).length === 4`)
		test(t, p)
	})
}

func getHostScript(t *testing.T, name string) string {
	script, err := hosttest.Lookup(name).Script()
	require.NoError(t, err)
	return script
}

func TestEachProviderRegistersOnToolManager(t *testing.T) {
	t.Parallel()
	const recordDictionaries = `globalThis.dictionaries = {};
		{
			const register = toolManager.registerTool.bind(toolManager);
			toolManager.registerTool = (tool) => register(dictionaries[tool.name] = tool);
		}`
	withEachProviderSite(t, func(t *testing.T, s *site) {
		p := s.open(getHostScript(t, "toolmanager"), recordDictionaries, startScenarios)
		p.Until(`(await names()).length === 4`)
		assert.JSONEq(t, `{
			"ask": ["consequential", "untrusted", "unknown"], "fail": ["none", "unknown", "developer"],
			"go_together": ["unknown", "unknown", "unknown"], "release": ["modifies", "trusted", "unknown"]
		}`, p.JS(`Object.fromEntries((await listTools()).map(({name, annotations}) =>
			[name, ["effectHint", "outputTrustHint", "audienceHint"].map((hint) => annotations?.[hint] ?? "unknown")]))`))
		assert.Equal(t, `["Fail",["https://partner.example"],["*"]]`,
			p.JS(`[(await listTools())[1].title, dictionaries.fail.exposedToOrigins, dictionaries.fail.composedUnderAncestorOrigins]`))
		assert.JSONEq(t, `["ToolExecutionError", "None left at £5.",
			{"message": "None left at £5.", "isError": true, "code": "sold_out", "content": [{"type": "text", "text": "None left at £5."}]}]`,
			p.JS(`(await listTools())[1].execute({}).catch((error) => [error.name, error.message, error.cause])`))
	})
}

func TestTheBrowsersOwnAPIWinsOverOtherToolManagers(t *testing.T) {
	t.Parallel()
	const register = `registerTool() { globalThis.misdirected = true }`
	withEachProviderSite(t, func(t *testing.T, s *site) {
		for name, script := range map[string]string{
			"a polyfill's":     `toolManager = {` + register + `, waitForToolsUntil() {}}; globalThis.ToolExecutionError = class {}`,
			"an unrelated one": `toolManager = {` + register + `}`,
			"an element":       `toolManager = document.createElement("form")`,
		} {
			p := s.open(script, startScenarios)
			p.Until(`globalThis.misdirected || (await names()).length === 4`)
			require.Empty(t, p.JS(`globalThis.misdirected`), name)
			assertFailure(t, p.JS(`run("fail")`), "sold_out", "None left at £5.")
		}
	})
}

func TestALatePolyfillOfToolManagerGetsTheTools(t *testing.T) {
	t.Parallel()
	const hideAPI = `delete Document.prototype.modelContext`
	for name, createSite := range map[string]siteFactory{"loader": newLoaderSite, "server": newServerSite} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := createSite(t).open(hideAPI, startScenarios)
			p.Until(`loaderEvents.length || window["webmcp:servers"]`)
			p.JS(`(0, eval)(%s), document.head.append(document.createElement("script"))`, getHostScript(t, "toolmanager"))
			p.Until(`(await names()).length === 4`)
			assertFailure(t, p.JS(`run("fail")`), "sold_out", "None left at £5.")
		})
	}
}

func TestARepeatAfterApprovalSaysThatTheFirstCallIsRunning(t *testing.T) {
	t.Parallel()
	withEachProvider(t, func(t *testing.T, page *e2e.Page) {
		p := dialogsuite.At(t, page).Ask(dialogsuite.Question{Title: "Pay"})
		const repeat = `run("ask", '{"title":"Pay"}')`
		assertFailure(t, p.JS(repeat), "pending", "still waiting for the person")
		p.ClickOn("-approve", dialogsuite.Late, 1)
		p.Until(`!$()`)
		result := p.JS(repeat)
		assertFailure(t, result, "pending", "still running")
		assert.NotContains(t, result, "Nothing ran")
		p.JS(`run("release")`)
		assert.Equal(t, "approved Pay", p.Answers(1))
	})
}

func TestAModuleAndAServerShareOneDialogQueue(t *testing.T) {
	t.Parallel()
	s := newShop(t, loaderTag+scriptTag("only=buy"))
	p := dialogsuite.At(t, ready(s.open()))
	p.Until(`(await names()).includes("buy")`)
	p.JS(`void (globalThis.bought = run("buy"))`)
	p.Until(`$()`)
	p.JS(`ask({title: "Second"})`)
	p.Until(`events.length`)
	assert.Equal(t, `[1,"Pay $10?"]`, p.JS(`[document.querySelectorAll("dialog").length, $("-title").textContent]`))
	p.ClickOn("-approve", dialogsuite.Late, 1)
	p.Until(`$("-title")?.textContent === "Second"`)
	assert.JSONEq(t, `{"result":10}`, p.JS(`bought`))
}

func TestAPageScriptOfAnotherProtocolVersionIsAClearError(t *testing.T) {
	t.Parallel()
	const otherVersion, message = `window["webmcp:script"] = {version: 2}`, "another release of webmcp-go"
	assert.Contains(t, newLoaderSite(t).open(otherVersion).JS(`loaderEvents[0]`), message)
	assert.Contains(t, newShop(t, `<script src="/tools?script"></script>`).open(otherVersion).Console(), message)

	p := newStockRuntimeSite(t).open(otherVersion, startScenarios)
	p.Until(`(await names()).length`)
	assertFailure(t, p.JS(`run("ask", '{"title":"Pay"}')`), "tool_error", message)
}

func TestWithoutThePageScriptConfirmAndNavigateFailClosedUnderACSP(t *testing.T) {
	t.Parallel()
	s := newStockRuntimeSite(t)
	s.header.Set("Content-Security-Policy", "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'")
	p := s.open()
	p.Until(`(await names()).length`)
	p.JS(`app("navigator", "go")`)
	const fix = `<script src="webmcp.js"></script>`
	assertFailure(t, p.JS(`run("ask", '{"title":"Pay"}')`), "tool_error", fix)
	assertFailure(t, p.JS(`run("go", '{"to":"#away"}')`), "tool_error", fix)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
	assert.Empty(t, p.JS(`location.hash`))
}

func TestACanceledServerCallFailsAsCanceled(t *testing.T) {
	t.Parallel()
	s, p := scriptClient.open(t, "")
	s.setGate(func(w http.ResponseWriter, r *http.Request) { s.serveOn(0, w, r) }) // the instances share no Store
	p.JS(`void run("slow", "{}", {signal: (globalThis.controller = new AbortController()).signal}).catch(() => {})`)
	<-s.slowEvents
	p.JS(`controller.abort()`)
	p.Until(`results.length`)
	assert.Equal(t, `[["canceled","unknown"]]`, p.JS(`results.map(({result}) => [result.code, result.outcome])`))
	<-s.slowEvents
	assert.Equal(t, "slow,canceled", s.getRuns())
}

func TestDecliningWhileTheServerIsUnreachableIsDeclined(t *testing.T) {
	t.Parallel()
	s, page := scriptClient.open(t, "")
	p := dialogsuite.At(t, page)
	p.JS(`void (globalThis.bought = run("buy"))`)
	p.Until(`$()`)
	s.setGate(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	p.ClickOn("-decline", dialogsuite.Late, 1)
	assertFailure(t, p.JS(`bought`), "declined", "The person declined")
	assert.Equal(t, "not_run", p.JS(`JSON.parse(await bought).outcome`))
}

func TestEachProvidersLatin1FailureReachesDevToolsAsAnObject(t *testing.T) {
	t.Parallel()
	withEachProvider(t, func(t *testing.T, p *e2e.Page) {
		assertFailure(t, callOverDevTools(t, p, "fail")(`{}`), "sold_out", "£5")
	})
}
