//go:build e2e && !js

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

var buildConfirmingAppOnce sync.Once

// serveConfirmingApp serves an app whose tool asks twice before it greets. Its outer.html has it in a frame, below the fold.
func serveConfirmingApp(t *testing.T) (url string) {
	dist := filepath.Join(tempRoot, "confirming")
	buildConfirmingAppOnce.Do(func() {
		sh := newApp(t)
		sh.editFile("main.go", "		return Output{", `		for _, title := range []string{"Greet?", "Surely?"} {
			if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: title, Message: "It is " + in.Name + "."}); err != nil {
				return Output{}, err
			}
		}
		log.Println("greeted")
		return Output{`)
		sh.writeFile("web/outer.html", `<div style="height: 3000px"></div><iframe src="./" width="500" height="400"></iframe>`)
		sh.run(0, "build", "--dev", "-o", dist)
	})
	return e2e.Serve(t, http.FileServer(http.Dir(dist)))
}

func TestCallAnswersConfirm(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := serveConfirmingApp(t)
	result, output := sh.run(1, "call", url, "greet", `{"name":"Ann"}`)
	assert.Contains(t, result, `"declined"`)
	assert.Contains(t, output, "Greet?\nIt is Ann.")
	assert.Contains(t, output, "pass --approve")
	assert.NotContains(t, output, "greeted")

	result, output = sh.run(0, "call", "--approve", url, "greet", `{"name":"Ann"}`)
	assert.JSONEq(t, `{"greeting":"Hello, Ann!"}`, result)
	assert.Contains(t, output, "Approving: Surely?")
	assert.Regexp(t, "console: .*greeted", output)

	sh.assertOutputContains(0, "Hello, Ann!", "call", "--approve", url+"/outer.html", "greet", `{"name":"Ann"}`)
}

func TestCallAnswersTheBrowsersOwnDialogs(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := servePage(t, `<script>alert("Welcome"); tool("erase", () => ({erased: confirm("Erase all?")}))</script>`)
	result, output := sh.run(1, "call", url, "erase")
	assert.JSONEq(t, `{"erased":false}`, result)
	assert.Contains(t, output, "Erase all?")
	result, _ = sh.run(0, "call", "--approve", url, "erase")
	assert.JSONEq(t, `{"erased":true}`, result)
}

func serveNavigatingSite(t *testing.T) (url string) {
	mux := http.NewServeMux()
	mux.Handle("/{$}", htmlPage(`
		<form toolname="search" tooldescription="Searches." toolautosubmit action="/next"><input name="q" required></form>
		<form toolname="subscribe" tooldescription="Subscribes." action="/next"><input name="email"><button id="send">Send</button></form>
		<script>
			tool("leave", ({to}) => (location.assign(to), never()));
			tool("answer_then_leave", () => (setTimeout(() => location.assign("/next"), 30), {saved: true}));
			tool("route", () => (history.pushState(null, "", "/cart"), {saved: true}));
			tool("download", () => (location.assign("/nothing"), {saved: true}));
			tool("wait", (_, {signal}) => (console.log("waiting"), signal.onabort = () => tool("canceled", () => 1), never()));
		</script>`))
	mux.Handle("/moved", http.RedirectHandler("/next", http.StatusFound))
	mux.Handle("/next", htmlPage(`<script>tool("go_back", () => (history.back(), never()))</script>`))
	mux.HandleFunc("/nothing", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	return e2e.Serve(t, mux)
}

func TestAToolThatNavigatesSaysWhereItWent(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := serveNavigatingSite(t)
	result, _ := sh.run(0, "call", url, "leave", `{"to":"/moved"}`)
	assert.JSONEq(t, `{"navigatedTo":"`+url+`/next"}`, result)
	result, _ = sh.run(0, "call", url, "search", `{"q":"mug"}`)
	assert.JSONEq(t, `{"navigatedTo":"`+url+`/next?q=mug"}`, result)
	sh.assertOutputContains(0, "The page went to "+url+"/next", "call", url, "answer_then_leave")

	result, output := sh.run(0, "call", url, "route")
	assert.JSONEq(t, `{"saved":true}`, result)
	assert.Contains(t, output, "The page went to "+url+"/cart")
	result, output = sh.run(0, "call", url, "download")
	assert.JSONEq(t, `{"saved":true}`, result)
	assert.NotContains(t, output, "went to")

	sh.assertOutputContains(1, "where the server answered 404", "call", url, "leave", `{"to":"/missing"}`)
}

func TestAFormThatWaitsSaysSo(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := serveNavigatingSite(t)
	sh.assertOutputContains(1, "waits for a person to submit it", "call", url, "subscribe", `{"email":"a@example.com"}`)
	sh.assertOutputContains(1, "the call failed", "call", url, "subscribe", `{"unknown":"a"}`)
	sh.assertOutputContains(1, "the call failed", "call", url, "search")
}

func TestCallReadsWhatPowerShellWrites(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := servePage(t, `<script>tool("echo", (input) => input)</script>`)
	call := func(status int, input string) (stdout, output string) {
		cmd := sh.newCommand(binary, "call", url, "echo", "-")
		cmd.Stdin = strings.NewReader(input)
		return sh.runCommand(status, cmd)
	}
	result, _ := call(0, "\xff\xfe{\x00\"\x00\xe9\x00\"\x00:\x001\x00}\x00\r\x00\n\x00")
	assert.JSONEq(t, `{"é":1}`, result)
	_, output := call(1, "{\"\xe9\":1}")
	assert.Contains(t, output, "not valid UTF-8")
}

func TestToolsFromAServersScriptNeedNoModule(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	mux := http.NewServeMux()
	mux.Handle("/", htmlPage(`<script src="/tools?script" async></script>`))
	mux.HandleFunc("/tools", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Fprint(w, `{"from":"the server"}`)
			return
		}
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `tool("ask", async () => (await fetch("/tools", {method: "POST"})).json())`)
	})
	sh.assertOutputContains(0, `"from": "the server"`, "call", e2e.Serve(t, mux), "ask")
}

func TestSeveralCallsShareOnePageLoad(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.writeFile("notes.json", "[]")
	url := servePage(t, `<script>
		let opened;
		const open = ({file}) => (opened = file, setTimeout(() => tool("read", (input) => ({opened, input})), 300), {});
		tool("open", open, {inputSchema: {type: "object", properties: {file: {type: "string"}}}});
		tool("large", () => ({text: "a".repeat(200000)}));
		tool("fail", () => ({isError: true, message: "No."}));
		tool("never", () => console.log("ran"));
	</script>`)
	results, output := sh.run(1, "call", "--file", "file=notes.json", url, "open", "read", `{"v":1}`, "large", "fail", "never")
	decoder := json.NewDecoder(strings.NewReader(results))
	for _, expected := range []string{`{}`, `{"opened":"data:application/json;name=notes.json;base64,W10=","input":{"v":1}}`} {
		var result json.RawMessage
		require.NoError(t, decoder.Decode(&result))
		assert.JSONEq(t, expected, string(result))
	}
	assert.Equal(t, 1, strings.Count(output, "too large for a model"))
	assert.Contains(t, output, "warning: large: the result has 200011 characters")
	assert.Contains(t, output, "fail failed: No.")
	assert.NotContains(t, output, "console: ran")

	sh.assertOutputContains(1, "--file file: stat missing.txt", "call", "--file", "file=missing.txt", url, "open")
	sh.assertOutputContains(1, "not a regular file", "call", "--file", "file=.", url, "open")
	sh.assertOutputContains(1, "none of the called tools has that parameter", "call", "--file", "flie=notes.json", url, "open", "open")
}

func TestAGoToolGetsAFileAboveTheLimitOfADataURL(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.editFile("main.go", "type Input struct {", "type Input struct {\nFiles []webmcp.File `json:\"files\"`")
	sh.editFile("main.go", "type Output struct {", "type Output struct {\nFiles []webmcp.File `json:\"files\"`")
	sh.editFile("main.go", "return Output{", "return Output{Files: in.Files, ")
	sh.writeFile("a b;é.txt", strings.Repeat("a", 5<<20))
	flags := []string{"call", "--file", "files[0]=a b;é.txt", "--file", "files[1]=a b;é.txt", "."}
	results, output := sh.run(1, append(flags, "greet", `{"name":"Ann"}`, "greet")...)
	var result json.RawMessage
	require.NoError(t, json.NewDecoder(strings.NewReader(results)).Decode(&result))
	const file = `{"name":"a b;é.txt","type":"text/plain","size":5242880}`
	assert.JSONEq(t, `{"files":[`+file+`,`+file+`],"greeting":"Hello, Ann!"}`, string(result))
	assert.Contains(t, output, "name: is required")
}
