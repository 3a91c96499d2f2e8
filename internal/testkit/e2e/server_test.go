//go:build e2e && !js

package e2e_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

// These tests hold the script and remote.SyncTools to the same behaviour.

func TestEachHost_ServerCallsCarryTheQueryAndTellThePage(t *testing.T) {
	t.Parallel()
	for _, c := range []client{scriptClient, moduleClient} {
		_, p := c.open(t, "page=a%26b+c")
		assert.Equal(t, shopNames, p.JS(`names()`))
		assert.JSONEq(t, `{"result":"a&b c </script>世"}`, p.JS(`run("echo", '{"text":" </script>世"}')`))
		assertFailure(t, p.JS(`run("echo", '{"text":"fail é世😀"}')`), "rejected", "fail é世😀")
		assert.Equal(t, `[["echo","a&b c </script>世"],["echo","rejected"]]`,
			p.JS(`results.map(({tool, result}) => [tool, result.code ?? result.result])`))
		assertFailure(t, p.JS(`run("echo", '{"txt":1,"text":"a"}')`), "invalid_input", "txt")
		assertFailure(t, p.JS(`run("echo", JSON.stringify({text: "a".repeat(4 << 20)}))`), "invalid_input", "4 MiB")
		assert.Empty(t, p.Console())
	}
}

func TestEachHost_TheAgentSeesTheNewListBeforeTheResult(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, p *e2e.Page) {
		assert.Contains(t, p.JS(`run("sign_in").then(names)`), "my_orders")
		p.Until(`JSON.stringify(await names()) === %s`, signedInNames) // an old host keeps a running tool listed
		assert.Contains(t, p.JS(`run("sign_out").then(names)`), "sign_in")
		p.Until(`JSON.stringify(await names()) === %s`, shopNames)

		p.JS(`run("sign_in")`)
		p.JS(`document.cookie = "user=; max-age=0"`)
		assertFailure(t, p.JS(`run("my_orders")`), "unavailable", "may need to sign in. Nothing ran.")
		p.Until(`JSON.stringify(await names()) === %s`, shopNames)

		s.setGate(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == "GET" {
				http.Redirect(w, r, "/", http.StatusSeeOther)
			} else {
				s.balance(w, r)
			}
		})
		assert.JSONEq(t, `{"result":true}`, p.JS(`run("sign_in")`))
		p.Until(`!(await names()).length`)
	})
}

func TestEachHost_OnlyThePriceThatWasApprovedIsCharged(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, page *e2e.Page) {
		p := dialogsuite.At(t, page)
		p.JS(`void (globalThis.bought = run("buy"))`)
		p.Until(`$("-title")?.textContent === "Pay $10?"`)
		s.price.Store(12)
		p.ClickOn("-approve", dialogsuite.Late, 1)
		p.Until(`$("-title")?.textContent === "Pay $12?"`)
		assert.Empty(t, s.getRuns())
		p.ClickOn("-approve", dialogsuite.Late, 1)
		assert.JSONEq(t, `{"result":12}`, p.JS(`bought`))

		p.JS(`void (globalThis.bought = run("buy"))`)
		p.Until(`$()`)
		p.ClickOn("-decline", dialogsuite.Late, 1)
		assertFailure(t, p.JS(`bought`), "declined", "The person declined")
		assert.Equal(t, "charged 12", s.getRuns())
	})
}

func TestTheScriptsDialog(t *testing.T) {
	t.Parallel()
	dialogsuite.Run(t, func(t *testing.T) *e2e.Page {
		_, p := scriptClient.open(t, "")
		return p
	})
}

func TestARepeatWhileTheServersQuestionWaitsDoesNotRun(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, page *e2e.Page) {
		p := dialogsuite.At(t, page)
		p.JS(`void (globalThis.both = [run("buy"), run("buy")])`)
		assertFailure(t, p.JS(`Promise.race(both)`), "pending", "did not run")
		p.ClickOn("-approve", dialogsuite.Late, 1)
		p.JS(`Promise.all(both)`)
		assert.Equal(t, "charged 10", s.getRuns())
	})
}

// Chrome sends a POST again when a connection that it has used before closes unanswered.
func TestARequestThatTheBrowserResendsRunsOnce(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, p *e2e.Page) {
		close(s.finish)
		var posts atomic.Int32
		s.setGate(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == "POST" && posts.Add(1) == 1 {
				s.serveOn(0, httptest.NewRecorder(), r)
				panic(http.ErrAbortHandler)
			}
			s.serveOn(0, w, r)
		})
		assert.JSONEq(t, `{"result":"done"}`, p.JS(`run("slow")`))
		assert.EqualValues(t, 2, posts.Load())
		assert.Equal(t, "slow", s.getRuns())

		p.JS(`run("slow")`)
		assert.Equal(t, "slow,slow", s.getRuns(), "the agent's own repeat is a new call")
	})
}

func TestEachHost_ADeployUnderAnOpenTab(t *testing.T) {
	t.Parallel()
	type order struct {
		Quantity int `json:"quantity" jsonschema:"default=3"`
	}
	withEachClient(t, func(t *testing.T, s *shop, p *e2e.Page) {
		newBuy := tool("buy", func(_ context.Context, in order) (order, error) {
			s.record("bought")
			return in, nil
		})
		s.deployTools(newBuy, s.tools()[0], tool("added", s.echo))
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`), "an unchanged tool goes on")
		assertFailure(t, p.JS(`run("buy")`), "unavailable", "has changed since it was listed")
		assert.Empty(t, s.getRuns())
		assert.Equal(t, `["added","buy","echo"]`, p.JS(`names()`))
		p.Until(`JSON.stringify((await listTools()).find((tool) => tool.name === "buy")?.inputSchema ?? "").includes("quantity")`)
		assert.JSONEq(t, `{"quantity":3}`, p.JS(`run("buy")`))
	})
}

func TestAHandlerBehindARedirect(t *testing.T) {
	t.Parallel()
	for _, c := range []client{scriptClient, moduleClient} {
		s := newShop(t, c.page("page=a"))
		s.mux.HandleFunc("/tools/", s.balance)
		s.setGate(func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/tools/?"+r.URL.RawQuery, http.StatusMovedPermanently)
		})
		p := s.open(`appOptions = {start: "none"}`)
		c.await(p, "page=a")
		assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo")`))
	}
}

func TestTheCSRFTokenIsReadAtEachCall(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, p *e2e.Page) {
		s.setGate(func(w http.ResponseWriter, r *http.Request) {
			s.record(fmt.Sprint(r.Header["X-Csrf-Token"], r.Header["X-Other"]))
			s.balance(w, r)
		})
		p.JS(`run("echo")`)
		p.JS(`void document.head.append(globalThis.meta = Object.assign(document.createElement("meta"), {name: "csrf-token"}))`)
		for _, change := range []string{`meta.content = "a"`, `meta.content = "b"`, `meta.dataset.header = "X-Other"`} {
			p.JS(change + `, run("echo")`)
		}
		assert.Equal(t, "[] [],[a] [],[b] [],[] [b]", s.getRuns())
	})
}

func TestEachHost_CancellationReachesTheServersHandler(t *testing.T) {
	t.Parallel()
	hosttest.Require(t, hosttest.Cancellation)
	withEachClient(t, func(t *testing.T, s *shop, p *e2e.Page) {
		s.setGate(func(w http.ResponseWriter, r *http.Request) { s.serveOn(0, w, r) })
		p.JS(`void run("slow", "{}", {signal: (globalThis.controller = new AbortController()).signal}).catch(() => {})`)
		<-s.slowEvents
		p.JS(`controller.abort()`)
		<-s.slowEvents
		assert.Equal(t, "slow,canceled", s.getRuns())
	})
}

func TestThreeHundredCallsAtOnceEachGetTheirOwnAnswer(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, p *e2e.Page) {
		const wrongAnswers = `listTools().then(async (tools) => {
			const echo = tools.find((tool) => tool.name === "echo");
			const results = await Promise.all(Array.from({length: 300}, (_, i) => executeTool(echo, JSON.stringify({text: "n" + i}))));
			return results.filter((result, i) => JSON.parse(result).result !== "n" + i);
		})`
		assert.Equal(t, "[]", p.JS(wrongAnswers))
	})
}

func TestSyncToolsConfiguresEachList(t *testing.T) {
	t.Parallel()
	s := newShop(t, loaderTag)
	p := ready(s.open(`appOptions = {start: "none"}`))
	p.JS(`app("remote", "/tools", "buy", "added")`)
	s.deployTools(tool("buy", s.echo), s.tools()[0], tool("added", s.echo))
	assertFailure(t, p.JS(`run("buy")`), "unavailable", "has changed")
	p.Until(`JSON.stringify((await listTools()).find((tool) => tool.name === "buy")?.inputSchema ?? "").includes("text")`)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("buy", '{"text":"a"}')`))
	assert.Equal(t, `["guard buy","guard buy"]`, p.JS(`events`))
	assert.Equal(t, `["added","buy","echo"]`, p.JS(`names()`))
	p.JS(`run("echo").then(() => run("added"))`)
	assert.Equal(t, `["guard buy","guard buy","guard added"]`, p.JS(`events`))

	p.JS(`app("stop remote")`)
	p.Until(`!(await names()).length`)
}

func TestTheListFollowsASignInFromAnotherTab(t *testing.T) {
	t.Parallel()
	withEachClient(t, func(t *testing.T, s *shop, p *e2e.Page) {
		const comeBack = `document.dispatchEvent(new Event("visibilitychange"))`
		p.JS(`document.cookie = "user=ada", ` + comeBack)
		p.Until(`JSON.stringify(await names()) === %s`, signedInNames)

		asked := make(chan struct{}, 2)
		s.setGate(func(w http.ResponseWriter, _ *http.Request) {
			asked <- struct{}{}
			w.WriteHeader(http.StatusUnauthorized)
		})
		p.JS(comeBack)
		<-asked
		assertFailure(t, p.JS(`run("my_orders")`), "unavailable", "sign in")
		assert.Equal(t, signedInNames, p.JS(`names()`), "an expired session leaves the tools, which say what to do")
	})
}
