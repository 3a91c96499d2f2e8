//go:build e2e && !js

package e2e_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestEachHost_LoaderWithAStaleManifest(t *testing.T) {
	t.Parallel()
	actual := appTools("")
	echo, wait, removed := actual[0], actual[1], appTools("old_")[0]
	echo.Description, echo.Handler = "Stale.", webmcp.Func(func(context.Context, map[string]any) (int, error) { return 0, nil })
	wait.Annotations.ReadOnlyHint = true
	s := newSite(t, loaderTag, echo, wait, removed, actual[2]).hold()
	p := s.open()
	start(p, `run("echo", '{"text":"a"}'), run("echo", '{"other":1}'), run("wait"), run("old_echo")`)
	s.release()

	assertFailure(t, p.JS(`calls[0]`), "unavailable", "has changed since it was listed; list the tools again. Nothing ran.")
	assertFailure(t, p.JS(`calls[1]`), "unavailable", "has changed")
	assertFailure(t, p.JS(`calls[2]`), "unavailable", "Nothing ran")
	assertFailure(t, p.JS(`calls[3]`), "unavailable", "Nothing ran")
	p.Until(`JSON.stringify(await names()) === %s && !(await listTools()).some((tool) => tool.description === "Stale.")`, allNames)
	assert.JSONEq(t, `{"result":"b"}`, p.JS(`run("echo", '{"text":"b"}')`))
	assert.Equal(t, `["echo b"]`, p.JS(`events`))
	for _, name := range []string{"echo", "wait", "ask", "old_echo"} {
		assert.Contains(t, p.Console(), `tools.json is stale for "`+name+`"`)
	}
	assert.NotContains(t, p.Console(), `"quit"`)
}

func TestToolsThatVaryByVisitorAreNotStale(t *testing.T) {
	t.Parallel()
	for _, when := range []string{"visitor's first", "visitor's meanwhile"} {
		t.Run(when, func(t *testing.T) {
			appOptions := `appOptions = {start: "` + when + `"}`
			p := ready(newSite(t, loaderTag, appTools("")...).open(appOptions))
			p.Until(`(await names()).includes("my_orders")`)
			assert.Empty(t, p.JS(`app("register", "my_cart", "")`))
			assert.NotContains(t, p.Console(), "stale")

			stale := appTools("")
			stale[0].Description = "Stale."
			p = ready(newSite(t, loaderTag, stale...).open(appOptions))
			assert.Contains(t, p.Console(), `tools.json is stale for "echo"`)
		})
	}
}

func TestAWaitingCallNeverRunsUnderAnotherDescription(t *testing.T) {
	t.Parallel()
	stale := appTools("")
	stale[0].Description = "Amount in dollars."
	p := newSite(t, lazyTag, stale...).open()
	assertFailure(t, p.JS(`run("echo", '{"text":"50"}')`), "unavailable", "has changed")
	assert.Equal(t, "The test tool echo.", p.JS(`(await listTools()).find((tool) => tool.name === "echo").description`))
	assert.Equal(t, "[]", p.JS(`events`))
}
