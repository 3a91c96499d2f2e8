//go:build e2e && !js

package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/devtools"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// serveLibrary serves the program in ./library, and returns its origin. A test may add routes to mux.
func serveLibrary(t *testing.T, mux *http.ServeMux) string {
	files := e2e.Files(e2e.Build(t, "library"))
	const page = `<!doctype html><link rel="icon" href="data:,"><script src="webmcp.js"></script><body>`
	files["index.html"] = &fstest.MapFile{Data: []byte(page)}
	mux.Handle("/", wasm_exec.Handler{FS: files})
	return e2e.Serve(t, mux)
}

func loadLibrary(p *e2e.Page, url string) *e2e.Page {
	p.Open(url).Until(`globalThis.library`)
	return p
}

func openLibrary(t *testing.T) *e2e.Page {
	return loadLibrary(e2e.NewPage(t), serveLibrary(t, http.NewServeMux()))
}

func TestEachHost_AFailureInLatin1ArrivesAsAnObject(t *testing.T) {
	t.Parallel()
	p := openLibrary(t)
	callers := []func(arguments string) string{
		func(arguments string) string { return p.JS(`run("fail", %s)`, arguments) },
	}
	if hosttest.Can(t, hosttest.DevTools) {
		callers = append(callers, callOverDevTools(t, p, "fail"))
	}
	for _, call := range callers {
		for _, message := range []string{"Minimum is £5", "Ã© is not é", `"\é"` + "\n\u0080ÿ", "£5 or €6", "é 😀", "plain"} {
			arguments, err := json.Marshal(map[string]string{"code": "trop_élevé", "message": message})
			require.NoError(t, err)
			code, text := e2e.Failure(t, call(string(arguments)))
			assert.Equal(t, "trop_élevé", code)
			assert.Equal(t, message, text)
		}
		code, text := e2e.Failure(t, call(`{"code":"","message":"","size":"café"}`))
		assert.Equal(t, webmcp.CodeInvalidInput, code)
		assert.Contains(t, text, "café")
	}
}

func callOverDevTools(t *testing.T, p *e2e.Page, name string) func(arguments string) string {
	agent, err := devtools.NewAgent(p.Tab)
	require.NoError(t, err)
	p.JS(`names()`) // a round input, behind the events that list the tools
	return func(arguments string) string {
		invocation, err := agent.Start(name, arguments)
		require.NoError(t, err)
		result, err := invocation.Result()
		require.NoError(t, err)
		return string(result)
	}
}

func TestEachHost_ExpectToolsLastsUntilTheToolsHaveChanged(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	fetched := make(chan struct{})
	mux.HandleFunc("/route", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-fetched:
		case <-r.Context().Done():
		}
	})
	p := loadLibrary(e2e.NewPage(t), serveLibrary(t, mux))
	p.JS(`void (api().waitForToolsUntil = (ready) => {
		globalThis.waiting = true;
		globalThis.seen = ready.then(() => (waiting = false)).then(names);
	})`)
	p.JS(`void (globalThis.changed = library.changeRoute())`)
	assert.Equal(t, "true", p.JS(`names().then(() => waiting)`))
	close(fetched)
	assert.Equal(t, `["where"]`, p.JS(`seen`))
	assert.Equal(t, `"changed"`, p.JS(`changed`))
}

func TestEachHost_ExpectToolsIsHarmlessOnAnyHost(t *testing.T) {
	t.Parallel()
	p := openLibrary(t)
	assert.Equal(t, `"changed"`, p.JS(`library.changeRoute()`))
	p.JS(`void (api().waitForToolsUntil = () => { throw new DOMException("Denied.", "NotAllowedError") })`)
	assert.Equal(t, `"changed"`, p.JS(`library.changeRoute()`))
}

func TestEachHost_EachToolSaysWhichFrameItIsIn(t *testing.T) {
	t.Parallel()
	hosttest.Require(t, hosttest.Frames)
	origin := serveLibrary(t, http.NewServeMux())
	p := loadLibrary(e2e.NewPage(t), origin+"/?top")
	p.JS(`void (globalThis.addFrame = async (parent, properties) => {
		const frame = Object.assign(document.createElement("iframe"), properties);
		parent.prepend(frame);
		// Touched any sooner, the window would get its host for the blank document that it starts with.
		await new Promise((resolve) => (frame.onload = resolve));
		await until(() => frame.contentWindow.library);
	})`)
	list := func(expression string) (frames map[string]webmcp.Frame) {
		text := p.JS(expression)
		require.NoError(t, json.Unmarshal([]byte(text), &frames), text)
		return frames
	}
	p.JS(`addFrame(document.body, {src: "?named", name: "cart", id: "other"})`)
	p.JS(`addFrame(document.body, {src: "?id", id: "help"})`)
	before := list(`library.frames()`)
	p.JS(`addFrame(document.body, {src: "?plain"})`)
	p.JS(`addFrame(document.body.appendChild(document.createElement("div")).attachShadow({mode: "open"}), {src: "?shadow"})`)
	frames := list(`library.frames()`)

	ids := map[int]bool{}
	for query, name := range map[string]string{"?top": "", "?named": "cart", "?id": "help", "?plain": "", "?shadow": ""} {
		assert.Equal(t, name, frames[query].Name)
		assert.Equal(t, origin+"/"+query, frames[query].URL)
		ids[frames[query].ID] = true
	}
	assert.Len(t, ids, 5, fmt.Sprint(frames))
	assert.Zero(t, frames["?top"].ID)
	assert.Subset(t, frames, before, "a new frame changes no other's ID")

	inside := list(`document.querySelector("#help").contentWindow.library.frames()`)
	assert.Zero(t, inside["?id"].ID)
	assert.NotZero(t, inside["?top"].ID)
}

func TestEachHost_UnderTheLoaderAToolThatLeavesStillAnswers(t *testing.T) {
	t.Parallel()
	t.Run("from inside its call", func(t *testing.T) {
		assert.Equal(t, `["left",0]`, openLibrary(t).JS(`library.callThenList()`))
	})
	t.Run("just after its call", func(t *testing.T) {
		p := openLibrary(t)
		p.JS(`void (globalThis.onWhere = async () => {
			for (let i = 0; i < 20; i++) await null; // until the loader has passed the result on
			library.leaveInCallback();
		})`)
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("where")`))
		p.Until(`!(await names()).length`)
	})
}
