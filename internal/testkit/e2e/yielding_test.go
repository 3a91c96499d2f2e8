//go:build e2e && !js

package e2e_test

import (
	"context"
	"net/http"
	"strconv"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

// The tool "spin" never blocks, so without Yielding the page of each test here would freeze for good.

func TestYieldingLetsThePageRun(t *testing.T) {
	p := openLibrary(t)
	for _, poll := range []string{"Done", "Err"} {
		p.JS(`void (globalThis.enough = false, globalThis.call = run("spin", %s))`, `{"poll":"`+poll+`"}`)
		p.Until(`globalThis.spinning`)
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("where")`), "other calls are answered")
		p.JS(`new Promise(requestAnimationFrame).then(() => (enough = true))`)
		assert.JSONEq(t, `{"result":"enough"}`, p.JS(`call`))
	}
}

func TestYieldingLetsADeadlinePass(t *testing.T) {
	p := openLibrary(t)
	for _, poll := range []string{"Done", "Err"} {
		for _, deadline := range []string{"before", "after"} {
			arguments := `{"poll":"` + poll + `","deadline":"` + deadline + `"}`
			assert.JSONEq(t, `{"result":"context deadline exceeded"}`, p.JS(`run("spin", %s)`, arguments))
		}
	}
}

func TestEachHost_YieldingLetsTheCallerCancel(t *testing.T) {
	hosttest.Require(t, hosttest.Cancellation)
	p := openLibrary(t)
	p.JS(`void (globalThis.caller = new AbortController(), run("spin", "{}", {signal: caller.signal}).catch(() => {}))`)
	p.Until(`globalThis.spinning`)
	p.JS(`caller.abort()`)
	p.Until(`!spinning`)
}

func TestYieldingNeverHangsACallback(t *testing.T) {
	p := openLibrary(t)
	assert.Equal(t, "context deadline exceeded", p.JS(`library.spinInCallback()`))

	p.JS(`void (globalThis.call = run("spin"))`)
	p.Until(`spinning`)
	assert.Equal(t, "locked", p.JS(`library.lockInCallback()`))
	assert.JSONEq(t, `{"result":"enough"}`, p.JS(`call`))
}

func TestYieldingIsNotThrottledInAHiddenTab(t *testing.T) {
	p := launchThrottled(t)
	loadLibrary(p, serveLibrary(t, http.NewServeMux()))
	p.Do(chromedp.ActionFunc(func(ctx context.Context) error {
		window, _, err := cdpbrowser.GetWindowForTarget().Do(ctx)
		if err != nil {
			return err
		}
		return cdpbrowser.SetWindowBounds(window, &cdpbrowser.Bounds{WindowState: cdpbrowser.WindowStateMinimized}).Do(ctx)
	}))
	p.Until(`document.hidden`)

	// A message makes a round for each turn that the page gets, and a timer ticks as often as it may.
	const turns = 200
	p.JS(`void (globalThis.countTicks = async () => {
		const {port1, port2} = new MessageChannel();
		const nextTurn = () => new Promise((resolve) => {
			port2.onmessage = resolve;
			port1.postMessage(null);
		});
		const call = run("spin");
		while (!globalThis.spinning) await nextTurn();
		let ticks = 0;
		const timer = setInterval(() => ticks++, 1);
		for (let turn = 0; turn < %s; turn++) await nextTurn();
		clearInterval(timer);
		globalThis.enough = true;
		await call;
		return ticks;
	})`, turns)
	ticks, err := strconv.Atoi(p.JS(`countTicks()`))
	require.NoError(t, err)
	assert.Less(t, ticks, turns/5, "timers are throttled, and turns do not wait for them")

	p.JS(`enough = false`)
	assert.JSONEq(t, `{"result":"context deadline exceeded"}`, p.JS(`run("spin", '{"deadline":"before"}')`))
}

// launchThrottled opens a tab in a Chrome that slows the timers of hidden tabs, as a visitor's does.
func launchThrottled(t *testing.T) *e2e.Page {
	host := hosttest.Current()
	// Launch adds the flags that switch throttling off only when it hides the window itself.
	options := browser.Options{Visible: true, NoWebMCP: host.Polyfill != "", Flags: []string{"--headless", "--disable-gpu"}}
	chrome, err := browser.Launch(context.Background(), options)
	require.NoError(t, err)
	t.Cleanup(chrome.Close)
	script, err := host.Script()
	require.NoError(t, err)
	p := e2e.In(t, chrome)
	require.NoError(t, p.Inject(script))
	return p
}
