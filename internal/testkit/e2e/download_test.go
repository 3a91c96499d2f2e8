//go:build e2e && !js

package e2e_test

import (
	"context"
	"net/http"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

// sendModule makes the site send a share of the module, in percent. With
// declared, the answer claims the whole length.
func (s *site) sendModule(contentType string, share int, declared bool) {
	s.mux.HandleFunc("/"+s.wasm, func(w http.ResponseWriter, _ *http.Request) {
		module := s.files[s.wasm].Data
		w.Header().Set("Content-Type", contentType)
		if declared {
			w.Header().Set("Content-Length", strconv.Itoa(len(module)))
		}
		_, _ = w.Write(module[:len(module)*share/100])
	})
}

func TestEachHost_AFailedDownloadFailsTheCallAndKeepsTheTools(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		corrupt func(*site)
		cause   string
	}{
		"404":             {func(s *site) { delete(s.files, s.wasm) }, ".wasm: the server answered 404"},
		"a page":          {func(s *site) { s.sendModule("text/html", 0, false) }, "an HTML page in its place"},
		"cut short":       {func(s *site) { s.sendModule("application/wasm", 50, false) }, "cut short"},
		"connection lost": {func(s *site) { s.sendModule("application/wasm", 50, true) }, "cut short"},
		"no runtime":      {func(s *site) { delete(s.files, s.runtime) }, "cannot load wasm_exec."},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, lazyTag, appTools("")...)
			c.corrupt(s)
			p := s.open()
			assertFailure(t, p.JS(`run("echo")`), "unavailable", "reload the page. Nothing ran")
			assert.Contains(t, p.JS(`loaderEvents[0]`), c.cause)
			assert.Equal(t, allNames, p.JS(`task().then(names)`))

			s.deploy(appTools("")...)
			assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
			assert.Equal(t, `["echo a"]`, p.JS(`events`))
		})
	}
}

func TestAWrongTypeForTheModuleIsNoFailure(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag, appTools("")...)
	s.sendModule("application/octet-stream", 100, true)
	assert.JSONEq(t, `{"result":""}`, s.open().JS(`run("echo")`))
}

func TestAPolicyThatForbidsWebAssemblyWithdrawsTheTools(t *testing.T) {
	t.Parallel()
	s := newSite(t, lazyTag, appTools("")...)
	s.header.Set("Content-Security-Policy", "script-src 'self'")
	p := s.open()
	assertFailure(t, p.JS(`run("echo")`), "unavailable", "reload the page. Nothing ran")
	p.Until(`!(await names()).length`)
	assert.Contains(t, p.JS(`loaderEvents[0]`), "wasm-unsafe-eval")
}

func TestTheNextCallTriesAgainAfterA503(t *testing.T) {
	t.Parallel()
	for name, tag := range map[string]string{"eager": loaderTag, "lazy": lazyTag} {
		for _, file := range []string{"module", "runtime"} {
			t.Run(name+" "+file, func(t *testing.T) {
				s := newSite(t, tag, appTools("")...)
				s.fail(map[string]string{"module": s.wasm, "runtime": s.runtime}[file])
				p := s.open()
				assertFailure(t, p.JS(`run("echo", '{"text":"first"}')`), "unavailable", "try again")
				s.fail("")
				assert.JSONEq(t, `{"result":"next"}`, p.JS(`run("echo", '{"text":"next"}')`))
				assert.Equal(t, `["echo next"]`, p.JS(`events`))
				assert.Equal(t, "1", p.JS(`starts.length`))
			})
		}
	}
}

func TestALazyFirstCallWhileOffline(t *testing.T) {
	t.Parallel()
	p := newSite(t, lazyTag, appTools("")...).open()
	setOffline := func(offline bool) {
		p.Do(chromedp.ActionFunc(func(ctx context.Context) error {
			conditions := map[string]any{"offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
			return cdp.Execute(ctx, "Network.emulateNetworkConditions", conditions, nil)
		}))
	}
	setOffline(true)
	assertFailure(t, p.JS(`run("echo")`), "unavailable", "Nothing ran")
	setOffline(false)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
}

func TestWithNoToolToCallTheLoaderRetriesOnATimer(t *testing.T) {
	t.Parallel()
	failing := func(t *testing.T) *site {
		s := newSite(t, loaderTag)
		s.fail(s.wasm)
		return s
	}
	t.Run("until it works", func(t *testing.T) {
		s := failing(t)
		p := ready(s.open(holdTimers))
		s.fail("")
		assert.Equal(t, "1", p.JS(`elapse(5000)`))
		p.Until(`loaderEvents[1] === "ready"`)
		assert.Equal(t, allNames, p.JS(`names()`))
	})
	t.Run("but not for ever", func(t *testing.T) {
		p := failing(t).open(holdTimers)
		for failures := 1; failures <= 5; failures++ {
			p.Until(`loaderEvents.length === %s`, failures)
			assert.Equal(t, strconv.FormatBool(failures < 5), p.JS(`elapse(Infinity) > 0`), "after failure %d", failures)
		}
	})
}

func TestALazyTabOutlivesTheDeployThatDeletedItsModule(t *testing.T) {
	t.Parallel()
	s := newSite(t, lazyTag, append(appTools(""), appTools("old_")[0])...)
	p := s.open()
	s.deploy(appTools("")...)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
	assert.Equal(t, `["ready"]`, ready(p).JS(`loaderEvents`))
	assert.Equal(t, allNames, p.JS(`names()`))
	assert.NotContains(t, p.Console(), "webmcp:")
}

func TestALazyLoaderFindsItsFilesAfterPushState(t *testing.T) {
	t.Parallel()
	p := newSite(t, lazyTag, appTools("")...).open()
	p.JS(`history.pushState(null, "", "/products/mug/")`)
	assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`))
}

func TestEachHost_LoaderNeverLetsACallWaitForever(t *testing.T) {
	t.Parallel()
	t.Run("the download stalls", func(t *testing.T) {
		s := newSite(t, loaderTag, appTools("")...).hold()
		p := s.open(holdTimers)
		start(p, `run("echo", '{"text":"late"}')`)
		assert.Equal(t, "0", p.JS(`elapse(20000)`))
		assert.Equal(t, "1", p.JS(`elapse(28000)`), "Chrome's agent gives up at 30 s")
		assertFailure(t, p.JS(`calls[0]`), "unavailable", "still loading")
		s.release()
		assert.Equal(t, `[]`, ready(p).JS(`events`))
	})
	t.Run("Go never claims the tool", func(t *testing.T) {
		p := newSite(t, lazyTag, appTools("")...).open(holdTimers, `appOptions = {start: "stall"}`)
		start(p, `run("echo")`)
		p.Until(`starts.length`)
		p.JS(`elapse(11000)`)
		assertFailure(t, p.JS(`calls[0]`), "unavailable", "Nothing ran")
		p.Until(`!(await names()).length`)
	})
}

func TestTheRetryBypassesAServiceWorkersCachedPage(t *testing.T) {
	t.Parallel()
	s := newSite(t, lazyTag, appTools("")...)
	s.files["cache-first.js"] = &fstest.MapFile{Data: []byte(`
		onactivate = (event) => event.waitUntil(clients.claim());
		onfetch = (event) => event.respondWith(caches.match(event.request).then((cached) => cached ?? fetch(event.request)))`)}
	p := s.open()
	p.JS(`(await caches.open("site")).put(%s, new Response("<p>Not found", {headers: {"content-type": "text/html"}}))`, s.wasm)
	p.JS(`navigator.serviceWorker.register("cache-first.js")`)
	p.Until(`navigator.serviceWorker.controller`)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
	assert.EqualValues(t, 1, s.fetches.Load())
}
