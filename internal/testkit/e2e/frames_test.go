//go:build e2e && !js

package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

func TestEachHost_ToolsAcrossOriginsNeedAllThreePermissions(t *testing.T) {
	t.Parallel()
	hosttest.Require(t, hosttest.OtherOrigins)
	for _, missing := range []string{"nothing", "allow", "ExposedTo", "fromOrigins"} {
		t.Run(missing+" missing", func(t *testing.T) {
			if missing == "allow" {
				hosttest.Require(t, hosttest.FramePolicy)
			}
			unless := func(name, text string) string {
				if name == missing {
					return ""
				}
				return text
			}
			inner, outer := idle(t, ""), idle(t, "")
			inner.page("index.html", `<script>appOptions = {start: "none"};
				addEventListener("webmcp:ready", async () => {
					const said = await app("register", "a", "inner", `+unless("ExposedTo", `"`+outer.URL+`"`)+`);
					parent.postMessage({said}, "*");
				})
			</script>`+loaderTag)
			outer.page("index.html", `<script>appOptions = {start: "none"};
				onmessage = ({data}) => globalThis.said ??= data.said</script>`+loaderTag+
				`<iframe src="`+inner.URL+`" `+unless("allow", `allow="tools; tool-composition"`)+`></iframe>`)
			p := ready(outer.open())
			p.Until(`globalThis.said !== undefined`)

			list := p.JS(`app("list", ` + unless("fromOrigins", `"`+inner.URL+`"`) + `)`)
			if missing == "nothing" {
				assert.Equal(t, "a@"+inner.URL+" ", list)
				assert.Equal(t, "inner ", p.JS(`app("call", "a")`))
			} else {
				assert.Empty(t, list)
			}
			if missing == "allow" {
				assert.Contains(t, p.JS(`said`), `allow="tools"`)
			}
		})
	}
}

func TestEachHost_ToolsOfOneNameInTwoFrames(t *testing.T) {
	t.Parallel()
	hosttest.Require(t, hosttest.Frames)
	s := idle(t, `<iframe src="frame.html"></iframe>`)
	s.page("frame.html", `<script>appOptions = {start: "none"}</script>`+loaderTag)
	p := ready(s.open())
	p.Until(`frames[0].loaderEvents?.length`)
	assert.Empty(t, p.JS(`await app("register", "a", "top") + await frames[0].app("register", "a", "frame")`))
	assert.Equal(t, fmt.Sprintf("a@%s a@%[1]s ", s.URL), p.JS(`app("list")`))
	assert.ElementsMatch(t, []string{"top", "frame"}, strings.Fields(p.JS(`app("call", "a")`)))
}

func TestEachHost_AFrameRemovedDuringACall(t *testing.T) {
	t.Parallel()
	hosttest.Require(t, hosttest.Frames)
	s := idle(t, `<iframe src="frame.html"></iframe>`)
	s.loader("frame.js", appTools("")...)
	s.page("frame.html", `<script src="frame.js"></script>`)
	p := ready(s.open())
	p.Until(`frames[0].loaderEvents?.length`)
	p.JS(`app("list").then(() => void (globalThis.call = app("call", "wait")))`)
	p.Until(`frames[0].events.length`)
	p.JS(`document.querySelector("iframe").remove()`)
	assert.Contains(t, p.JS(`call`), "the browser refused")
	assert.Contains(t, p.JS(`app("call", "echo")`), "the browser refused")
	assert.Empty(t, p.JS(`app("list")`))
}

func TestEachHost_ToolsComeBackFromTheBackForwardCache(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag, appTools("")...)
	s.page("away.html", "<p id=away>Away.")
	p := ready(s.open(`addEventListener("pageshow", (event) => globalThis.restored = event.persisted)`))
	p.JS(`run("echo", '{"text":"before"}')`)
	p.Open(s.URL + "/away.html")
	p.JS(`void setTimeout(() => history.back())`)
	for restored := false; !restored && p.Err() == nil; {
		_ = chromedp.Run(p, chromedp.Evaluate(`globalThis.restored === true`, &restored)) // it fails while the page changes
	}
	assert.JSONEq(t, `{"result":"after"}`, p.JS(`run("echo", '{"text":"after"}')`))
	assert.Equal(t, `["echo before","echo after"]`, p.JS(`events`))
	assert.NotContains(t, p.Console(), "webmcp:")
}

func TestEachHost_ADeniedPermissionsPolicy(t *testing.T) {
	t.Parallel()
	hosttest.Require(t, hosttest.Policy)
	s := newSite(t, loaderTag, appTools("")...)
	s.header.Set("Permissions-Policy", "tools=(), tool-composition=()")
	p := ready(s.open())
	for _, call := range []string{`app("register", "a", "")`, `app("list")`} {
		assert.Contains(t, p.JS(call), "unsupported: a permissions policy")
	}
	assert.Equal(t, 1, strings.Count(p.Console(), "webmcp:"), "Serve logs once, and lives on")
}
