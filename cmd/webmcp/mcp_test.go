//go:build e2e && !js

package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// A client is the official TypeScript MCP client, connected to "webmcp mcp".
type client struct {
	t         *testing.T
	requests  *json.Encoder
	responses *json.Decoder

	mu  sync.Mutex
	log strings.Builder // the command's standard error
}

func (sh *shell) connectMCP(args ...string) *client {
	t := sh.t
	c := &client{t: t}
	node := exec.Command("node", append([]string{filepath.Join(repository, "cmd/webmcp/testdata/client.cjs"), binary, "mcp"}, args...)...)
	node.Dir = sh.dir
	node.Env = append(append(node.Environ(), sh.env...), "NODE_PATH="+filepath.Join(repository, ".ci/node_modules"))
	node.Stderr = c
	input, err := node.StdinPipe()
	require.NoError(t, err)
	output, err := node.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, node.Start())
	t.Cleanup(func() {
		assert.NoError(t, input.Close())
		assert.NoError(t, node.Wait())
		if t.Failed() {
			t.Log(c.log.String())
		}
	})
	c.requests = json.NewEncoder(input)
	c.responses = json.NewDecoder(output)
	return c
}

func (c *client) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.log.Write(p)
}

func (c *client) waitForLog(text string) {
	c.t.Helper()
	waitUntil(c.t, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return strings.Contains(c.log.String(), text)
	}, text)
}

// do runs one of client.cjs's actions.
func (c *client) do(value any, action, name, arguments string) {
	c.t.Helper()
	request := map[string]any{"action": action, "name": name, "arguments": json.RawMessage(cmp.Or(arguments, "{}"))}
	require.NoError(c.t, c.requests.Encode(request))
	response := struct {
		Value any
		Error string
	}{Value: value}
	require.NoError(c.t, c.responses.Decode(&response))
	require.Empty(c.t, response.Error, "%s %s", action, name)
}

type listedTool struct {
	Name                                   string
	InputSchema, OutputSchema, Annotations json.RawMessage
}

func (c *client) list() map[string]listedTool {
	c.t.Helper()
	var tools []listedTool
	c.do(&tools, "list", "", "")
	byName := map[string]listedTool{}
	for _, tool := range tools {
		byName[tool.Name] = tool
	}
	return byName
}

func (c *client) countChanges() (count int) {
	c.do(&count, "changes", "", "")
	return count
}

type toolResult struct {
	IsError           bool
	StructuredContent json.RawMessage
	Content           []struct{ Type, Text, Data string }
}

func (r toolResult) text() string {
	var all []string
	for _, block := range r.Content {
		all = append(all, block.Text)
	}
	return strings.Join(all, "\n")
}

func (c *client) call(name, arguments string) (result toolResult) {
	c.t.Helper()
	c.do(&result, "call", name, arguments)
	return result
}

func (c *client) mustCall(name, arguments string) toolResult {
	c.t.Helper()
	result := c.call(name, arguments)
	require.False(c.t, result.IsError, "%s: %s", name, result.text())
	return result
}

func (c *client) start(name, arguments string) { c.do(nil, "start", name, arguments) }

func (c *client) finish() (result toolResult) {
	c.t.Helper()
	c.do(&result, "finish", "", "")
	return result
}

func TestAnMCPClientBuysInTheStorefront(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.startDisplay()
	sh.dir = filepath.Join(repository, "examples/storefront")
	profile := t.TempDir()
	c := sh.connectMCP("--profile", profile, ".")
	tools := c.list()
	assert.NotContains(t, tools, "complete_checkout")
	assert.Contains(t, string(tools["search_catalog"].InputSchema), `"query"`)
	assert.Contains(t, string(tools["search_catalog"].OutputSchema), `"products"`)
	assert.Contains(t, string(tools["search_catalog"].Annotations), `"readOnlyHint":true`)

	assert.Contains(t, c.mustCall("search_catalog", `{"query":"mug","limit":"3"}`).text(), "everyday-mug")
	rejected := c.call("search_catalog", `{"qeury":"mug"}`)
	assert.True(t, rejected.IsError)
	assert.Contains(t, rejected.text(), `did you mean "query"`)
	c.mustCall("update_cart", `{"lines":[{"variant_id":"everyday-mug-moss","quantity":2}]}`)

	changes := c.countChanges()
	c.mustCall("proceed_to_checkout", "")
	assert.Contains(t, c.list(), "update_checkout")
	waitUntil(t, func() bool { return c.countChanges() > changes }, "the client is told of the new list")
	c.mustCall("update_checkout", `{"name":"Test Buyer","email":"buyer@example.com",
		"street":"1 Test Street","city":"Portland","postal_code":"97201","country":"US"}`)
	c.mustCall("select_payment_method", `{"method":"wallet"}`)
	c.mustCall("fill_payment_form", `{"wallet_email":"buyer@example.com"}`)

	user := attachToTab(t, profile)
	var userAgent string
	require.NoError(t, user.Eval(&userAgent, "navigator.userAgent"))
	assert.NotContains(t, userAgent, "Headless")
	c.start("complete_checkout", `{"expected_total":5400}`)
	require.NoError(t, user.Approve())
	receipt := c.finish()
	assert.False(t, receipt.IsError, receipt.text())
	assert.Contains(t, string(receipt.StructuredContent), "5400")

	user.Close()
	c.do(nil, "closed", "", "")
	c.waitForLog("the browser's window was closed")
}

func TestMCPWithNoWindowDeclinesAtOnce(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := serveConfirmingApp(t)
	result := sh.connectMCP("--headless", url).call("greet", `{"name":"Ann"}`)
	assert.True(t, result.IsError)
	assert.Contains(t, result.text(), "nobody could answer")
	assert.Contains(t, result.text(), "Greet?\nIt is Ann.")
	assert.Contains(t, sh.connectMCP("--headless", "--approve", url).mustCall("greet", `{"name":"Ann"}`).text(), "Hello, Ann!")
}

func TestMCPFollowsThePageAcrossNavigation(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := serveNavigatingSite(t)
	c := sh.connectMCP("--headless", url)
	assert.JSONEq(t, `{"navigatedTo":"`+url+`/next"}`, string(c.mustCall("leave", `{"to":"/next"}`).StructuredContent))
	assert.Equal(t, []string{"go_back"}, slices.Collect(maps.Keys(c.list())))
	assert.JSONEq(t, `{"navigatedTo":"`+url+`/"}`, string(c.mustCall("go_back", "").StructuredContent))
	assert.Contains(t, c.mustCall("route", "").text(), "The page is now at "+url+"/cart")

	waiting := c.call("subscribe", `{"email":"a@example.com"}`)
	assert.True(t, waiting.IsError)
	assert.Contains(t, waiting.text(), "waits for a person")

	// A call that another's navigation cuts short has not succeeded.
	c.start("wait", "")
	c.waitForLog("console: waiting")
	c.call("leave", `{"to":"/next"}`)
	interrupted := c.finish()
	assert.True(t, interrupted.IsError)
	assert.Contains(t, interrupted.text(), "before the tool answered. The action may have taken place")
}

func TestMCPPassesOnCancellation(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	c := sh.connectMCP("--headless", serveNavigatingSite(t))
	c.start("wait", "")
	c.waitForLog("console: waiting")
	c.do(nil, "cancel", "", "")
	waitUntil(t, func() bool { return c.list()["canceled"].Name != "" }, "the tool's signal aborts")
}

func TestMCPWaitsForThePersonAtItsWindow(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.startDisplay()
	form := `<form toolname="subscribe" tooldescription="Subscribes." action="/done"><input name="email"><button id="send">Send</button></form>
		<a id="away" href="/away">Away</a><script>tool("wait", () => (console.log("waiting"), never()))</script>`
	url := e2e.Serve(t, newSessionApp(form))
	profile := t.TempDir()
	c := sh.connectMCP("--profile", profile, url+"/orders")
	assert.Contains(t, c.list(), "sign_in")
	user := attachToTab(t, profile)
	require.NoError(t, chromedp.Run(user, chromedp.Click("#sign-in")))
	waitUntil(t, func() bool { return c.list()["subscribe"].Name != "" }, "the list follows the person")

	c.start("subscribe", `{"email":"a"}`)
	c.waitForLog("waits for you")
	require.NoError(t, chromedp.Run(user, chromedp.Click("#send")))
	assert.JSONEq(t, `{"navigatedTo":"`+url+`/done?email=a"}`, string(c.finish().StructuredContent))

	c.start("wait", "")
	c.waitForLog("console: waiting")
	require.NoError(t, chromedp.Run(user, chromedp.Click("#away")))
	assert.True(t, c.finish().IsError, "the person left, not the tool")
}

func TestMCPServesOddTools(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	c := sh.connectMCP("--headless", servePage(t, `<iframe srcdoc="<script>
			document.modelContext.registerTool({name: 'twice', description: 'Framed.', execute: () => 'frame'})</script>"></iframe>
		<script>
		const echo = (input) => input;
		const cycle = {};
		cycle.self = cycle;
		let deep = {};
		for (let i = 0; i < 600; i++) deep = {type: "object", properties: {a: deep}};
		for (const [name, inputSchema] of Object.entries({
			none: undefined,
			list: [1],
			text: {type: "string"},
			loose: {properties: {a: true, b: false, c: 3}, required: ["a", 1, null]},
			wrong: {type: ["object", "null"], properties: [], required: true},
			lookahead: {type: "object", properties: {z: {pattern: "(?=a)"}, a: {$ref: "#/nowhere"}}},
			header: {type: "object", properties: {a: {type: "object", "x-mcp-header": "a b"}}},
			deep,
		})) tool("in_" + name, echo, {inputSchema});
		tool("out_bad_pattern", echo, {outputSchema: {type: "object", properties: {a: {pattern: "(?i)a"}}}});
		tool("out_untrue", echo, {outputSchema: {type: "object", required: ["missing"]}});
		tool("out_cycle", echo, {outputSchema: cycle}).catch(() => tool("out_cycle", echo));
		tool("blank", echo, {description: " "}).catch(() => tool("blank", echo));
		tool("half_a_character", echo, {description: "\ud83d"});
		tool("twice", () => "page");
		tool("gives", ({value}) => value);
		tool("throws", () => { throw new Error("broken") });
	</script>`))
	tools := c.list()
	assert.Len(t, tools, 16)
	assert.JSONEq(t, `{"type":"object","properties":{"a":{},"b":{"not":{}},"c":{}},"required":["a"]}`, string(tools["in_loose"].InputSchema))
	assert.Contains(t, string(tools["in_lookahead"].InputSchema), `{"z":{"pattern":"(?=a)"},"a":{"$ref":"#/nowhere"}}`)
	for name := range tools {
		if strings.HasPrefix(name, "in_") || strings.HasPrefix(name, "out_") {
			assert.JSONEq(t, `{"a":1e21}`, string(c.mustCall(name, `{"a":1e21}`).StructuredContent), name)
		}
	}
	assert.Contains(t, c.mustCall("twice", "").text(), "page")
	assert.True(t, c.call("throws", "").IsError)

	gives := func(value string) toolResult { return c.call("gives", `{"value":`+value+`}`) }
	image := gives(`{"content":[{"type":"text","text":"A dot."},{"type":"image","mimeType":"image/png","data":"AAAA"}]}`)
	require.Len(t, image.Content, 2)
	assert.Equal(t, "image", image.Content[1].Type)
	assert.Equal(t, "AAAA", image.Content[1].Data)
	for _, value := range []string{
		`[1,2]`,
		`null`,
		`{"content":[{"type":"image","data":"not base64"}]}`,
		`{"content":[{"type":"video"}]}`,
		`{"content":[null]}`,
		`{"content":[{"type":"text","text":"a"}],"id":7}`,
		`{"isError":true,"message":"No.","retry":5}`,
	} {
		result := gives(value)
		assert.JSONEq(t, value, result.text())
		assert.Equal(t, strings.Contains(value, "isError"), result.IsError, value)
	}
}

func TestMCPEndsWhenItCannotOpenItsTarget(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	cmd := sh.newCommand(binary, "mcp", filepath.Join(repository, "webmcp"))
	_, err := cmd.StdinPipe() // which stays open, as a client's does
	require.NoError(t, err)
	stdout, output := sh.runCommand(1, cmd)
	assert.Empty(t, stdout)
	assert.Contains(t, output, "not one main package")
}
