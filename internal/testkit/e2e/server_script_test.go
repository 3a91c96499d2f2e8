//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// recordRegistrations records the name of each tool that is registered.
const recordRegistrations = `globalThis.registered = [];
	if (window === top) {
		const register = api().registerTool.bind(api());
		api().registerTool = (tool, options) => (registered.push(tool.name), register(tool, options));
	}`

// swappingShop has pages 0.html, 1.html... with the given tags in their heads and bodies.
func swappingShop(t *testing.T, swapper string, heads, bodies []string) *shop {
	s := newShop(t, "")
	s.header.Del("Content-Security-Policy") // the swappers need innerHTML
	s.add("swapper.js", "../../../.ci/node_modules", swapper)
	for i := range bodies {
		const page = `<!doctype html><html><head><link rel="icon" href="data:,">
			<meta name="htmx-config" content='{"defaultSettleDelay":0}'><script src="/swapper.js"></script>%s</head>
			<body><a id="next" href="/%d.html" hx-boost="true">Next</a><p id="page%d"></p>%s</body></html>`
		s.files[fmt.Sprint(i, ".html")] = &fstest.MapFile{Data: fmt.Appendf(nil, page, heads[i], i+1, i, bodies[i])}
	}
	s.files["index.html"] = s.files["0.html"]
	return s
}

func swapTo(p *e2e.Page, page int, names string) {
	p.JS(`document.querySelector("#next").click()`)
	p.Until(`document.querySelector(%s) && JSON.stringify(await names()) === %s`, fmt.Sprint("#page", page), names)
}

func TestTheScriptFollowsSwaps(t *testing.T) {
	t.Parallel()
	bodies := []string{
		scriptTag("page=mug&only=echo&only=buy"),
		scriptTag("page=cap&only=echo&only=go"),
		"",
		scriptTag("page=pen&only=echo"),
		strings.Replace(scriptTag("page=pen&only=echo"), "async", `data-tools="off"`, 1),
	}
	for name, swapper := range swappers {
		t.Run(name, func(t *testing.T) {
			p := swappingShop(t, swapper, make([]string, len(bodies)), bodies).open(recordRegistrations)
			p.Until(`(await names()).length === 2`)
			swapTo(p, 1, `["echo","go"]`)
			assert.JSONEq(t, `{"result":"cap"}`, p.JS(`run("echo")`))
			assert.Equal(t, `["buy","echo","go"]`, p.JS(`registered`), "an unchanged tool stays listed")
			swapTo(p, 2, `[]`)
			swapTo(p, 3, `["echo"]`)
			assert.JSONEq(t, `{"result":"pen"}`, p.JS(`run("echo")`))
			swapTo(p, 4, `[]`)
			assert.NotContains(t, p.Console(), "webmcp")
		})
	}
}

func TestTurboComesBackToATagInTheHead(t *testing.T) {
	t.Parallel()
	mug, hat := scriptTag("page=mug&only=echo"), scriptTag("page=hat&only=echo&only=go")
	p := swappingShop(t, swappers["Turbo"], []string{mug, hat, mug}, make([]string, 3)).open()
	p.Until(`(await names()).length`)
	swapTo(p, 1, `["echo","go"]`)
	swapTo(p, 2, `["echo"]`)
	assert.JSONEq(t, `{"result":"mug"}`, p.JS(`run("echo")`))
}

func TestACallJustAfterASwapHasTheNewQuery(t *testing.T) {
	t.Parallel()
	s := newShop(t, scriptTag("page=mug"))
	s.header.Del("Content-Security-Policy") // which forbids a script to set src
	p := s.open()
	p.Until(`(await names()).length`)
	s.setGate(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == "GET" {
			<-r.Context().Done() // the new list is slow
			return
		}
		s.balance(w, r)
	})
	p.JS(`document.scripts[0].src = "/tools?script&page=cap"`)
	assert.JSONEq(t, `{"result":"cap"}`, p.JS(`run("echo")`))
}

func TestEachHost_TheScriptBesideAModule(t *testing.T) {
	t.Parallel()
	s := newShop(t, loaderTag+scriptTag("only=buy&only=go&only=echo"))
	s.loader("webmcp.js", appTools("")...)
	p := ready(s.open())
	p.Until(`(await names()).length === 6`)
	assert.JSONEq(t, `{"result":"a"}`, p.JS(`run("echo", '{"text":"a"}')`))
	assert.Equal(t, `["echo a"]`, p.JS(`events`), "a name stays with whoever had it first")
	assert.Contains(t, p.Console(), "webmcp: echo: ")
	assert.JSONEq(t, `{"result":"going"}`, p.JS(`run("go", '{"to":"/#here"}')`))
}

func TestTheScriptsAttributes(t *testing.T) {
	t.Parallel()
	s := newShop(t, `<script src="/tools?script" data-tools="off" data-origin-trial="a b"></script>`)
	s.page("module.html", `<script type="module" src="/tools?script"></script>`)
	p := s.open()
	assert.Equal(t, "[]", p.JS(`names()`))
	assert.Equal(t, "ab", p.JS(`document.querySelector("meta[http-equiv=origin-trial]").content`))
	p.JS(`delete document.scripts[0].dataset.tools`)
	p.Until(`JSON.stringify(await names()) === %s`, shopNames)

	assert.Contains(t, p.Open(s.URL+"/module.html").Console(), `without type="module"`)
}

func TestAnotherSiteCannotLoadTheScript(t *testing.T) {
	t.Parallel()
	s := newShop(t, "")
	s.setGate(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("unmarked") { // as over plain HTTP
			r.Header.Del("Sec-Fetch-Site")
		}
		s.balance(w, r)
	})
	const tag = `<script src="%s/tools?script&%s" onload="outcomes.push('load')" onerror="outcomes.push('error')"></script>`
	other := newSite(t, `<script>outcomes = []</script>`+fmt.Sprintf(tag, s.URL, "")+fmt.Sprintf(tag, s.URL, "unmarked"))
	p := other.open()
	assert.Equal(t, `["error","error"]`, p.JS(`outcomes`))
	assert.Equal(t, "[]", p.JS(`names()`))
}

func TestATrustedOriginLoadsTheScript(t *testing.T) {
	t.Parallel()
	s := newShop(t, "")
	other := newSite(t, `<script src="`+s.URL+`/tools?script" crossorigin="use-credentials"></script>`)
	assert.NoError(t, s.instances[0].Load().AddTrustedOrigin(other.URL))
	s.setGate(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", other.URL)
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		w.Header().Set("Access-Control-Allow-Headers", "content-type")
		if r.Method != "OPTIONS" {
			s.serveOn(0, w, r)
		}
	})
	p := other.open()
	p.Until(`(await names()).length`)
	assert.Contains(t, p.JS(`run("sign_in").then(names)`), "my_orders")
}

// A morph keeps the tag, as after a sign-in form that leads back to its own page.
func TestTheScriptFollowsTurbosMorph(t *testing.T) {
	t.Parallel()
	const morph = `<meta name="turbo-refresh-method" content="morph">`
	p := swappingShop(t, swappers["Turbo"], []string{morph}, []string{scriptTag("")}).open()
	p.Until(`(await names()).length`)
	p.JS(`document.cookie = "user=ada", Turbo.visit(location.href, {action: "replace"})`)
	p.Until(`JSON.stringify(await names()) === %s`, signedInNames)
}
