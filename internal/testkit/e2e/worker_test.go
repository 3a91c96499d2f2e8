//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

const (
	workerTag  = `<script src="webmcp.js" data-worker></script>`
	restartTag = `<script src="webmcp.js" data-worker="restart"></script>`

	// connectWorker gives a test app in a worker what app/page_js.go otherwise takes from globals.
	connectWorker = `addEventListener("webmcp:loading", ({detail}) => {
		if (detail.script.dataset.worker === undefined) return;
		const actions = [];
		const getAction = (index) => actions[index] ??= {args: Promise.withResolvers(), result: Promise.withResolvers()};
		let actionCount = 0;
		globalThis.events ??= [];
		globalThis.app = (...args) => {
			const action = getAction(actionCount++);
			action.args.resolve(args);
			return action.result.promise;
		};
		webmcpGo.exposeFunction("recordStart", () => {
			starts.push("");
			return [globalThis.appOptions?.start ?? "", globalThis.appOptions?.prefixes?.shift() ?? ""];
		});
		webmcpGo.exposeFunction("recordEvent", (event) => events.push(event));
		webmcpGo.exposeFunction("waitForAction", (index) => getAction(index).args.promise);
		webmcpGo.exposeFunction("finishAction", (index, result) => getAction(index).result.resolve(result));
	})`

	// startCancelable defines start(name, input), which resolves once the handler has reported progress.
	startCancelable = `globalThis.start = (name, input) => new Promise((resolve) => {
		const controller = new AbortController();
		const result = webmcpGo.callTool(name, input, {signal: controller.signal, onProgress: () => resolve({controller, result})})
			.catch(({code, outcome}) => code + " " + outcome);
	})`
)

var (
	workerPolicy = strings.Replace(e2e.StrictPolicy, "trusted-types 'none'", "trusted-types webmcp", 1)
	loaderSource = regexp.MustCompile(`src="/?(webmcp|two)[^"]*"`)
)

// isWorkerTest reports whether a site adds data-worker to each loader tag.
func isWorkerTest(t *testing.T) bool { return strings.Contains(t.Name(), "ContractInAWorker") }

func TestEachHost_ProviderContractInAWorker(t *testing.T) {
	t.Parallel()
	if name := hosttest.Current().Name; name != "native" && name != "toolmanager" {
		t.Skip("the page script, which the other tests cover on", name, "is the only code that sees the host")
	}
	for _, test := range []func(*testing.T){
		TestEachHost_LoaderListsToolsBeforeTheModuleArrives,
		TestEachHost_LoaderSettlesCallsWhenGoExits,
		TestEachHost_LoaderLeavesANameToTheScriptThatHoldsIt,
		TestEachHost_LoaderTellsTheHostToWaitForTools,
		TestEachHost_LoaderWithAStaleManifest,
		TestEachHost_UnregistrationDoesNotOvertakeAResult,
		TestEachHost_AModuleGetsTheUsersAnswer,
		TestEachHost_ARepeatWhileConfirmWaitsDoesNotRun,
		TestArgumentsOfAnySizeReachGoIntact,
		TestLoaderFetchesLazily,
		TestTheRetryBypassesAServiceWorkersCachedPage,
		TestAPolicyThatForbidsWebAssemblyWithdrawsTheTools,
		TestEachHost_AFailedDownloadFailsTheCallAndKeepsTheTools,
		TestLoaderCanSwitchTheToolsOff,
		TestLoaderDispatchesLifecycleEvents,
		TestLoaderUnderASubPathAndAStrictPolicy,
		TestALazyTabOutlivesTheDeployThatDeletedItsModule,
		TestTheCSRFTokenIsReadAtEachCall,
		TestTheListFollowsASignInFromAnotherTab,
		TestEachHost_OnlyThePriceThatWasApprovedIsCharged,
		TestEachHost_NavigateWaitsForOpenCalls,
		TestOfTwoOverlappingNavigationsTheSecondFails,
		TestReplaceAndExpectToolsWorkFromAHandler,
	} {
		_, name, _ := strings.Cut(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name(), "e2e_test.")
		t.Run(name, test)
	}
}

func TestReplaceAndExpectToolsWorkFromAHandler(t *testing.T) {
	t.Parallel()
	const spy = `<script>api().waitForToolsUntil = (promise) => promise.then(async () => globalThis.namesWhenReady = await names())</script>`
	p := ready(newSite(t, spy+loaderTag).open(`appOptions = {start: "none"}`))
	p.Until(`globalThis.namesWhenReady`)
	p.JS(`app("step")`)
	assert.JSONEq(t, `{"result":"first"}`, p.JS(`run("step")`))
	p.Until(`namesWhenReady.join() === "next_step"`)
	assert.JSONEq(t, `{"result":"second"}`, p.JS(`run("next_step")`))
}

func openPageAPI(s *site) *e2e.Page {
	return ready(s.open(`appOptions = {start: "page API"}`, startCancelable))
}

// holdRelease makes the tool "compute" occupy its thread until release is called.
func holdRelease(s *site) (release func()) {
	released := make(chan struct{})
	s.mux.HandleFunc("/release", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
		case <-r.Context().Done():
		}
	})
	return sync.OnceFunc(func() { close(released) })
}

func TestACanceledCallIsAnsweredWhileTheWorkerComputes(t *testing.T) {
	t.Parallel()
	s := newSite(t, workerTag)
	release := holdRelease(s)
	p := openPageAPI(s)
	p.JS(`webmcpGo.callTool("count")`)
	assert.Equal(t, "canceled unknown", p.JS(`start("compute", {mode: "until released"})
		.then(({controller, result}) => (controller.abort(), result))`))
	assert.Equal(t, "canceled", p.JS(`webmcpGo.callTool("count", {}, {signal: AbortSignal.timeout(50)}).catch((error) => error.code)`))
	release()
	assert.JSONEq(t, `{"result":2}`, p.JS(`webmcpGo.callTool("count")`), "the state stays, and the call canceled in the queue never ran")
}

func TestYieldingLetsAWorkerSeeACancellation(t *testing.T) {
	t.Parallel()
	p := openPageAPI(newSite(t, workerTag))
	p.JS(`(await start("compute", {mode: "yielding"})).controller.abort()`)
	assert.JSONEq(t, `{"result":1}`, p.JS(`webmcpGo.callTool("count", {}, {signal: AbortSignal.timeout(30000)})`))
}

func TestRestartEndsAHandlerThatIgnoresItsCancellation(t *testing.T) {
	t.Parallel()
	s := newSite(t, restartTag)
	p := openPageAPI(s)
	p.JS(`webmcpGo.callTool("count")`)
	p.JS(`globalThis.changes = 0, onToolChange(() => changes++)`)
	p.JS(`addEventListener("webmcp:loading", () => globalThis.duringRestart = webmcpGo.callTool("count"))`)
	p.JS(`void (globalThis.other = await start("wait"), (await start("compute", {mode: "forever"})).controller.abort())`)
	assert.Equal(t, "unavailable unknown", p.JS(`other.result`))
	assert.JSONEq(t, `{"result":1}`, p.JS(`duringRestart`), "the new program has new state")
	p.Until(`loaderEvents.join() === "ready,ready"`)
	assert.JSONEq(t, `{"result":2}`, p.JS(`run("count")`))
	assert.Equal(t, "0", p.JS(`changes`), "the tools stay listed")
	assert.EqualValues(t, 1, s.fetches.Load())
}

func TestRestartSparesAWorkerWhoseCanceledCallsStopOrNeverBegan(t *testing.T) {
	t.Parallel()
	s := newSite(t, restartTag)
	release := holdRelease(s)
	p := openPageAPI(s)
	p.JS(`(await start("wait")).controller.abort(), await webmcpGo.callTool("count")`)
	p.JS(`void (globalThis.computing = await start("compute", {mode: "until released"}))`)
	p.JS(`webmcpGo.callTool("count", {}, {signal: AbortSignal.timeout(20)}).catch(() => task(1100))`) // the restart timers are due first
	release()
	assert.JSONEq(t, `{"result":true}`, p.JS(`computing.result`))
	assert.JSONEq(t, `{"result":2}`, p.JS(`webmcpGo.callTool("count")`))
}

func TestTouchingTheDOMInAWorkerSaysWhy(t *testing.T) {
	t.Parallel()
	p := openPageAPI(newSite(t, workerTag))
	assert.NotContains(t, p.Console(), "webmcp:")
	assertFailure(t, p.JS(`run("read_title")`), "internal", "")
	assert.Contains(t, p.Console(), `Go read "document", which does not exist in a worker (data-worker); use webmcp.CallPageFunction`)
	assert.Contains(t, p.JS(`app("list")`), "a worker has no WebMCP API")
}

func TestFetchInAWorkerResolvesAgainstThePage(t *testing.T) {
	t.Parallel()
	s := newSite(t, `<script src="/assets/webmcp.js" data-worker></script>`)
	s.mux.Handle("/assets/", http.StripPrefix("/assets", wasm_exec.Handler{FS: s.files}))
	s.mux.HandleFunc("/shop/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "%q", r.URL.Path) })
	p := ready(s.open())
	p.JS(`history.pushState(null, "", "/shop/cart")`)
	assert.Equal(t, `"/shop/api"`, p.JS(`app("fetch", "api", "")`))
}

func TestAPolicyThatForbidsTheWorkerNamesTheFix(t *testing.T) {
	t.Parallel()
	for policy, fix := range map[string]string{
		e2e.StrictPolicy:    "add webmcp to any trusted-types directive",
		"worker-src 'none'": "worker-src must allow it",
	} {
		s := newSite(t, workerTag, appTools("")...)
		s.header.Set("Content-Security-Policy", policy)
		p := ready(s.open())
		assert.Contains(t, p.JS(`loaderEvents[0]`), fix)
		assertFailure(t, p.JS(`run("echo")`), "unavailable", "could not be loaded")
	}
}
