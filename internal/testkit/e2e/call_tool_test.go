//go:build e2e && !js

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

const (
	removeWebMCP = `delete Document.prototype.modelContext`
	// defineRejection defines rejection(promise), which gives the members of the error.
	defineRejection = `globalThis.rejection = (promise) =>
		promise.then(() => "resolved", (error) => [error instanceof Error, error.code, error.outcome])`
)

func inPageAndInWorker(t *testing.T, test func(t *testing.T, p *e2e.Page)) {
	for name, tag := range map[string]string{"page": loaderTag, "worker": workerTag} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newSite(t, tag).open(`appOptions = {start: "page API"}`, removeWebMCP, defineRejection, startCancelable, recordResults))
		})
	}
}

func TestCallToolWorksWithoutWebMCP(t *testing.T) {
	t.Parallel()
	inPageAndInWorker(t, func(t *testing.T, p *e2e.Page) {
		assert.JSONEq(t, `{"result":1}`, p.JS(`webmcpGo.callTool("count")`), "it waits for the module, with no tools.json")
		assert.JSONEq(t, `[{"tool":"count","result":{"result":1}}]`, p.JS(`results`))
		for call, expected := range map[string]string{
			`"count", {unknown: 1}`: `[true,"invalid_input","not_run"]`,
			`"count", {n: 1n}`:      `[true,"invalid_input","not_run"]`,
			`"missing"`:             `[true,"unavailable","not_run"]`,
			`"count", {}, {signal: AbortSignal.abort()}`: `[true,"canceled","not_run"]`,
		} {
			assert.Equal(t, expected, p.JS(`rejection(webmcpGo.callTool(`+call+`))`), call)
		}
		assert.Contains(t, p.JS(`app("register", "late", "answer")`), "unsupported")
		assert.JSONEq(t, `{"result":"answer"}`, p.JS(`webmcpGo.callTool("late", new Proxy({}, {}))`))
	})
}

func TestProgressReachesTheCallerAndThePage(t *testing.T) {
	t.Parallel()
	inPageAndInWorker(t, func(t *testing.T, p *e2e.Page) {
		p.JS(`addEventListener("webmcp:progress", ({detail}) => globalThis.progress = detail)`)
		const firstReport = `new Promise((resolve) => webmcpGo.callTool("wait", {}, {onProgress: resolve}))`
		assert.JSONEq(t, `{"done":1,"total":2,"message":"half"}`, p.JS(firstReport))
		assert.JSONEq(t, `{"tool":"wait","done":1,"total":2,"message":"half"}`, p.JS(`progress`))
		assert.Equal(t, "canceled unknown", p.JS(`start("wait").then(({controller, result}) => (controller.abort(), result))`))
	})
}

func TestAHandlerCallsAnExposedFunction(t *testing.T) {
	t.Parallel()
	inPageAndInWorker(t, func(t *testing.T, p *e2e.Page) {
		p.JS(`webmcpGo.exposeFunction("join", async (text, {n}) => ({joined: text + n}))`)
		p.JS(`webmcpGo.exposeFunction("nothing", () => {})`)
		p.JS(`webmcpGo.exposeFunction("throws", () => { throw new RangeError("too far") })`)
		const call = `webmcpGo.callTool("call_function", {name: %s, args: ["世", {n: 1}]}).catch((error) => error.message)`
		assert.JSONEq(t, `{"result":{"joined":"世1"}}`, p.JS(call, "join"))
		assert.JSONEq(t, `{"result":null}`, p.JS(call, "nothing"))
		assert.Contains(t, p.JS(call, "throws"), `CallPageFunction "throws": RangeError: too far`)
		assert.Contains(t, p.JS(call, "missing"), "has not passed this name to webmcpGo.exposeFunction")
	})
}

func TestCallToolLoadsALazyModuleForAToolThatIsNotInItsManifest(t *testing.T) {
	t.Parallel()
	p := newSite(t, lazyTag, appTools("")[1]).open()
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`webmcpGo.callTool("echo", {text: "a"})`))
}

func TestDataToolsOffHidesToolsFromAgentsOnly(t *testing.T) {
	t.Parallel()
	s := newShop(t, `<script src="webmcp.js" data-tools="off"></script><script src="/tools?script&only=go" data-tools="off"></script>`)
	p := s.open(defineRejection)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`webmcpGo.callTool("echo", {text: "a"})`))
	assert.Equal(t, `[true,"changed_my_mind",null]`, p.JS(`rejection(webmcpGo.callTool("go", {to: "/", fail: true}))`), "a server's tool")
	assert.Equal(t, `[true,"unavailable","not_run"]`, p.JS(`rejection(webmcpGo.callTool("missing"))`))
	assert.Equal(t, "[]", p.JS(`names()`))
}

func TestCallToolFindsAServerToolAfterASignInWithoutWebMCP(t *testing.T) {
	t.Parallel()
	p := newShop(t, `<script src="/tools?script"></script>`).open(removeWebMCP)
	p.JS(`document.cookie = "user=ada"`)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`webmcpGo.callTool("my_orders", {text: "a"})`))
}
