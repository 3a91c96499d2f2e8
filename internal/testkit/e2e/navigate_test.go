//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
)

// withEachNavigator runs a test with a tool "go" on the server, by each client, and in the page.
func withEachNavigator(t *testing.T, test func(t *testing.T, s *shop, p *e2e.Page)) {
	withEachClient(t, test)
	const serversTools = "only=echo&only=slow"
	for name, page := range map[string]string{"page": loaderTag, "page without the loader": ""} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, page+scriptTag(serversTools))
			if page == "" {
				s.header.Del("Content-Security-Policy")
				s.page("index.html", fmt.Sprintf(stockRuntimePage, s.runtime, s.wasm)+scriptTag(serversTools))
			}
			p := s.open(`appOptions = {start: "none"}`)
			p.Until(`globalThis.app && (await names()).length`)
			p.JS(`app("navigator", "go")`)
			test(t, s, p)
		})
	}
}

const stockRuntimePage = `<script src="%s"></script>
	<script>const go = new Go(); WebAssembly.instantiateStreaming(fetch(%q), go.importObject).then((made) => go.run(made.instance))</script>`

// serveBlockingPage serves /next once the test lets it, and reports each request for it.
func serveBlockingPage(s *shop) (requested <-chan string, release func()) {
	requests, released := make(chan string, 1), make(chan struct{})
	s.mux.HandleFunc("/next", func(w http.ResponseWriter, r *http.Request) {
		requests <- r.URL.RawQuery
		select {
		case <-released:
			fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><p id="next">Next`)
		case <-r.Context().Done():
		}
	})
	return requests, func() { close(released) }
}

// collectReports has the page send the text of each expression to the test. DevTools evaluates nothing while a page navigates.
func collectReports(s *shop, p *e2e.Page) <-chan string {
	texts := make(chan string, 10)
	s.mux.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) { texts <- r.URL.Query().Get("text") })
	p.JS(`void (globalThis.report = (text) => fetch("/report?" + new URLSearchParams({text}), {keepalive: true}))`)
	return texts
}

func TestEachHost_NavigateDeliversTheResultThenRejectsCallsThenNavigates(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		requested, release := serveBlockingPage(s)
		reported := collectReports(s, p)
		p.JS(`void run("go", '{"to":"/next?a=b c"}').then(async (result) => {
			const [echo, again] = await Promise.all([run("echo"), run("go", '{"to":"/"}')]);
			for (const text of [result, echo, again]) await report(text);
		})`)
		assert.JSONEq(t, `{"result":"going"}`, <-reported)
		for range 2 {
			assertFailure(t, <-reported, "unavailable", "The page is changing; wait, then list the tools again. Nothing ran.")
		}
		assert.Equal(t, "a=b%20c", <-requested)
		release()
		p.Do(chromedp.WaitReady("#next", chromedp.ByQuery))
	})
}

func TestEachHost_NavigateWaitsForOpenCalls(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		p.JS(`void (globalThis.slow = run("slow").then((result) => [result, location.hash]))`)
		<-s.slowEvents
		p.JS(`run("go", '{"to":"/#done"}')`)
		p.JS(`run("echo")`)
		close(s.finish)
		assert.Equal(t, `["{\"result\":\"done\"}",""]`, p.JS(`slow`))

		p.Until(`location.hash === "#done"`)
		assert.JSONEq(t, `{"result":""}`, p.JS(`task().then(() => run("echo"))`), "the document has stayed, and takes calls again")
	})
}

func TestAFailedCallDoesNotNavigate(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		assertFailure(t, p.JS(`run("go", '{"to":"/#away","fail":true}')`), "changed_my_mind", "No.")
		e2e.Failure(t, p.JS(`run("go", '{"to":"javascript:location.hash=1"}')`))
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`))
		assert.Empty(t, p.JS(`location.hash`))
	})
}

func TestAPathStaysOnTheOriginWhateverTheBase(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		elsewhere := e2e.Serve(t, http.NotFoundHandler())
		p.JS(`void run("go", '{"to":"/#here"}').then(() => {
			document.head.append(Object.assign(document.createElement("base"), {href: %s}));
		})`, elsewhere)
		p.Until(`location.href === %s`, s.URL+"/#here")
	})
}

// reportCallDuringNavigation has the page report what a call gives a little after each navigation to /next has begun and first has run.
func reportCallDuringNavigation(p *e2e.Page, first string) {
	p.JS(`navigation.addEventListener("navigate", async ({destination}) => {
		if (!destination.url.endsWith("/next")) return;
		await task();
		` + first + `;
		await fetch("/").then(task).then(task);
		report(await run("echo"));
	})`)
}

func TestCallsStayRejectedAfterReplaceStateDuringANavigation(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		_, release := serveBlockingPage(s)
		defer release()
		reported := collectReports(s, p)
		reportCallDuringNavigation(p, `history.replaceState(null, "", "?scrolled")`)
		p.JS(`void run("go", '{"to":"/next"}')`)
		assertFailure(t, <-reported, "unavailable", "The page is changing")
	})
}

func TestCallsAreRejectedDuringANavigationThatFollowsA204(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		_, release := serveBlockingPage(s)
		defer release()
		answered := make(chan struct{})
		s.mux.HandleFunc("/nothing", func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusNoContent)
			close(answered)
		})
		reported := collectReports(s, p)
		reportCallDuringNavigation(p, "")
		p.JS(`void run("go", '{"to":"/nothing"}')`)
		<-answered
		p.JS(`void ((now) => Date.now = () => now() + 30000)(Date.now)`) // as when the timeout has passed
		p.JS(`void run("go", '{"to":"/next"}')`)
		assertFailure(t, <-reported, "unavailable", "The page is changing")
	})
}

func TestCallsAreAcceptedAgainWhenThePageKeepsItsDocument(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		_, release := serveBlockingPage(s)
		defer release()
		for _, keep := range []string{`event.preventDefault()`, `event.intercept({handler: task})`, `task().then(() => stop())`} {
			p.JS(`globalThis.kept = false, navigation.addEventListener("navigate", (event) => {
				Date.now = Number.bind(null, Date.now()); // so that the timeout never passes
				kept = true;
				` + keep + `;
			}, {once: true})`)
			p.JS(`void run("go", '{"to":"/next"}')`)
			p.Until(`kept && !JSON.parse(await run("echo")).isError`)
		}
	})
}

func TestACallThatExceedsTheDrainTimeoutFailsAndItsDialogCloses(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, page *e2e.Page) {
		p := dialogsuite.At(t, page)
		p.JS(`void (globalThis.bought = run("buy"))`)
		p.Until(`$()`)
		p.JS(`run("go", '{"to":"/#done"}')`)
		assertFailure(t, p.JS(`bought`), "unavailable", "The page is changing")
		p.Until(`location.hash === "#done" && !$()`)
		assert.Empty(t, s.getRuns())
	})
}

func TestARelativeURLIsResolvedAgainstThePage(t *testing.T) {
	t.Parallel()
	withEachNavigator(t, func(t *testing.T, s *shop, p *e2e.Page) {
		p.JS(`history.pushState(null, "", "/shop/index.html?page=1"), navigation.addEventListener("navigate", (event) => {
			globalThis.destination = event.destination.url;
			event.preventDefault();
		})`)
		for url, expected := range map[string]string{
			"orders.html": "/shop/orders.html", "?page=2": "/shop/index.html?page=2", "#cart": "/shop/index.html?page=1#cart",
		} {
			p.Until(`!JSON.parse(await run("go", %s)).isError`, `{"to":"`+url+`"}`)
			p.Until(`globalThis.destination === %s`, s.URL+expected)
		}
	})
}

func TestOfTwoOverlappingNavigationsTheSecondFails(t *testing.T) {
	t.Parallel()
	withEachProvider(t, func(t *testing.T, p *e2e.Page) {
		p.JS(`void (globalThis.results = await Promise.all(["#a", "#b"].map((to) => run("go_together", JSON.stringify({to})))))`)
		p.Until(`location.hash`)
		winner := `(location.hash === "#a" ? 0 : 1)`
		assert.JSONEq(t, `{"result":"going"}`, p.JS(`results[`+winner+`]`))
		assertFailure(t, p.JS(`results[1 - `+winner+`]`), "unavailable", "Another call is already navigating")
	})
}
