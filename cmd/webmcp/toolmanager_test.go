//go:build e2e && !js

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

func readHostScript(t *testing.T, host string) string {
	script, err := hosttest.Lookup(host).Script()
	require.NoError(t, err)
	return "<script>" + script + "</script>"
}

func TestTheCommandOnHostsWithToolManager(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"toolmanager", "chrome161"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			sh := newApp(t)
			sh.writeFile("web/index.html", readHostScript(t, host)+`<script src="webmcp.js"></script><iframe srcdoc="No tools."></iframe>`)
			const origins = `ExposedTo: []string{"https://a.example"}, ComposedUnder: []string{"*"},`
			sh.editFile("main.go", "	Handler:", origins+"\n	Handler:")
			sh.editFile("tools.json", `"name": "greet",`, `"name": "greet", "exposedTo": ["https://a.example"], "composedUnder": ["*"],`)
			sh.assertOutputContains(0, "ok: tools checked: 1", "check", "--strict")

			_, url := sh.serve()
			results, output := sh.run(1, "call", url, "greet", `{"name":"Ann"}`, "greet")
			assert.Contains(t, results, "Hello, Ann!")
			assert.Contains(t, results, `"code": "invalid_input"`)
			assert.NotContains(t, results, `"message"`)
			assert.Contains(t, output, "greet failed: ")

			c := sh.connectMCP("--headless", url)
			assert.Contains(t, string(c.list()["greet"].Annotations), `"readOnlyHint":true`)
			assert.Contains(t, c.mustCall("greet", `{"name":"Ann"}`).text(), "Hello, Ann!")
			assert.True(t, c.call("greet", "").IsError)
		})
	}
}

func TestJavaScriptToolsOnToolManager(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := servePage(t, `<script>tool("on_model_context", () => 1); const native = document.modelContext</script>`+
		readHostScript(t, "toolmanager")+`<script>
		document.modelContext = native;
		const naturalLanguageProperties = {description: "For a test.", inputSchema: {type: "object"}, outputSchema: {}};
		toolManager.registerTool({name: "returns_nothing", naturalLanguageProperties, execute() {}});
		toolManager.registerTool({name: "not_for_agents", execute() {}});
		toolManager.registerTool({
			name: "rejects",
			naturalLanguageProperties: {...naturalLanguageProperties, annotations: {effectHint: "modifies"}},
			execute() { throw new RangeError("Too early.") },
		});
	</script>`)
	listed, _ := sh.run(0, "tools", url)
	assert.Regexp(t, `(?s)on_model_context.*rejects +- +modifies.*returns_nothing`, listed)
	assert.NotContains(t, listed, "not_for_agents")
	results, output := sh.run(1, "call", url, "on_model_context", "returns_nothing", "rejects")
	assert.Regexp(t, `^1\nnull\n`, results)
	assert.Contains(t, output, "rejects failed: Too early.")
}

func TestCheckReportsAPolicyThatDeniesComposition(t *testing.T) {
	t.Parallel()
	url := servePage(t, `<script>
		const featurePolicy = {features: () => ["tool-composition"], allowsFeature: () => false};
		Object.defineProperty(document, "featurePolicy", {value: featurePolicy});
		if (document.modelContext) tool("a", () => 1);
	</script>`)
	newShell(t).assertOutputContains(1, `denies "tool-composition"`, "check", url)
}
