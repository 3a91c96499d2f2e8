//go:build e2e && !js

package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// initApp runs init outside the checkout, changes to the app's directory, and returns init's output.
func (sh *shell) initApp() (output string) {
	_, output = sh.run(0, "init", "my app")
	sh.dir = sh.resolve("my app")
	return output
}

func (sh *shell) assertNewAppPasses() {
	sh.runProgram(0, "go", "test")
	for _, command := range []string{"test", "build", "check"} {
		sh.run(0, command)
	}
}

func TestUsage(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.assertOutputContains(0, "Exit status", "--help")
	sh.assertOutputContains(0, "wasmbrowsertest", "test", "--help")
	sh.assertOutputContains(2, "unknown command", "biuld")
	sh.assertOutputContains(2, "Usage: webmcp call TARGET NAME", "call", ".")
	sh.assertOutputContains(1, "JSON object", "call", ".", "greet", "name=x")
	sh.assertOutputContains(2, "expected NAME=VALUE", "tools", "--cookie", "abc")
	sh.assertOutputContains(2, "expected only the back end's origin", "serve", "--proxy", "localhost:3000/api")
	sh.assertOutputContains(1, "are for a package", "tools", "--proxy", "localhost:3000", "localhost:8080")
	sh.assertOutputContains(1, "add --open", "serve", "--profile", "p")
	sh.assertOutputContains(1, "not one main package", "build", filepath.Join(repository, "webmcp"))
}

func TestAnAppFromAClone(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	assert.Contains(t, sh.initApp(), "go.mod has a replace")
	sh.assertNewAppPasses()
	sh.assertOutputContains(1, "nothing was written", "init", ".")

	committed := sh.readFile("tools.json")
	listed, _ := sh.run(0, "tools", "--json", ".")
	assert.Equal(t, committed, listed)
	sh.assertOutputContains(0, "greet  name       readOnly", "tools", ".")
	sh.assertOutputContains(0, `"Hello, Gopher!"`, "call", ".", "greet", `{"name":"Gopher"}`)
	sh.assertOutputContains(1, "name: is required", "call", ".", "greet")
	sh.assertOutputContains(1, "the page has: greet", "call", ".", "great")

	// The build works on a host that knows nothing of it.
	listed, _ = sh.run(0, "tools", "--json", sh.serveDirectory("dist"))
	assert.Equal(t, committed, listed)

	sh.editFile("main.go", `"greet"`, `"`+strings.Repeat("g", 31)+`"`)
	sh.assertOutputContains(1, `-  "name": "greet"`, "check", ".")
	sh.assertOutputContains(0, "warning: ggg", "check", "--update", ".")
	sh.assertOutputContains(1, `"ok": false`, "check", "--strict", "--json", ".")

	sh.editFile("main.go", "minLength", "minLenght")
	sh.assertOutputContains(1, `Input.Name: unknown keyword`, "check", ".")
	sh.assertOutputContains(1, "FAIL", "test", ".")

	good := sh.readFile("dist/webmcp.js")
	sh.editFile("main.go", "in.Name", "in.Nom")
	sh.assertOutputContains(1, "in.Nom undefined", "build", ".")
	kept := sh.readFile("dist/webmcp.js")
	assert.Equal(t, good, kept)
}

func TestAnAppFromGoInstall(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	// A repository of the working tree, so that uncommitted changes are tested too.
	// Fixed dates give an unchanged tree the same version, which Go has cached.
	sh.setenv("GIT_AUTHOR_DATE", "2026-01-01T00:00:00Z")
	sh.setenv("GIT_COMMITTER_DATE", "2026-01-01T00:00:00Z")
	repo := sh.resolve("repo.git")
	sh.runProgram(0, "git", "init", "-q", "--bare", repo)
	git := []string{"-C", repository, "--git-dir", repo, "--work-tree", ".", "-c", "user.name=Test", "-c", "user.email=test@example.com"}
	sh.runProgram(0, "git", append(git, "add", "-A")...)
	sh.runProgram(0, "git", append(git, "commit", "-qm", "Test")...)
	commit, _ := sh.runProgram(0, "git", append(git, "rev-parse", "HEAD")...)

	const module = "github.com/webmcpgo/webmcp-go"
	install := sh.newCommand("go", "install", module+"/cmd/webmcp@"+strings.TrimSpace(commit))
	install.Env = append(install.Env, "GOBIN="+sh.dir, "GOPRIVATE="+module, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+filepath.ToSlash(repo)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	sh.runCommand(0, install)
	sh.binary = sh.resolve(filepath.Base(binary))
	sh.initApp()
	gomod := sh.readFile("go.mod")
	assert.NotContains(t, gomod, "replace")
	sh.assertNewAppPasses()
}

func TestEveryFrameOfASiteIsListed(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	const frames = 60
	url := e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			for i := range frames {
				fmt.Fprintf(w, `<iframe src="frame%d"></iframe>`, i)
			}
			return
		}
		fmt.Fprint(w, `<script>
			document.modelContext.registerTool({name: location.pathname.slice(1), description: "Framed.", execute() {}})</script>`)
	}))
	listed, _ := sh.run(0, "tools", "--json", url)
	assert.Equal(t, frames, strings.Count(listed, "Framed."))
}

func TestCheckLooksAtTheTypesOfToolsThatAreNotListedYet(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.writeFile("later.go", `package main

import (
	"context"
	"os"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type later struct{ Held interface{ Size() int } }

func init() {
	if len(os.Args) > 9 {
		webmcp.Func(func(context.Context, struct{}) (later, error) { return later{}, nil })
	}
}`)
	sh.assertOutputContains(0, "may hold anything", "check", ".")
	sh.editFile("later.go", "interface{ Size() int }", "chan int")
	sh.assertOutputContains(1, "later.Held: chan int has no JSON form", "check", ".")
}

func TestADevBuildIsNotPrecompressed(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.editFile("main.go", "package main", "package main\n\n//go:generate webmcp build --dev")
	sh.setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
	sh.runProgram(0, "go", "generate")
	precompressed, err := filepath.Glob(sh.resolve("dist/*.[bg][rz]"))
	require.NoError(t, err)
	assert.Empty(t, precompressed)
	assert.NotContains(t, sh.readFile("dist/webmcp.js"), "WebSocket", "only serve reloads pages")
	sh.assertOutputContains(0, "Hello, a!", "call", sh.serveDirectory("dist"), "greet", `{"name":"a"}`)
}

func TestBrowserTestsGetWebMCPAndOnlyTheirOwnVariables(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.writeFile("env_js_test.go", `package main

import (
	"os"
	"syscall/js"
	"testing"
)

func TestEnvironment(t *testing.T) {
	hasWebMCP := js.Global().Get("document").Get("modelContext").Truthy()
	t.Logf("%v [%s] [%s]", hasWebMCP, os.Getenv("WEBMCP_MINE"), os.Getenv("LONG_SECRET"))
}
`)
	sh.setenv("WEBMCP_MINE", "mine")
	sh.setenv("LONG_SECRET", strings.Repeat("s", 20_000))
	sh.assertOutputContains(0, "true [mine] []", "test", "-v", "-run", "TestEnvironment")
}

func TestAPageWrittenInJavaScript(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := servePage(t, `<script>setTimeout(() => document.modelContext.registerTool({
		name: "shout", description: "Shouts.", outputSchema: {type: "string"}, execute: ({text}) => text.toUpperCase()}), 200)</script>`)
	listed, _ := sh.run(0, "tools", "--json", url)
	assert.JSONEq(t, `{"tools":[{"name":"shout","description":"Shouts.","outputSchema":{"type":"string"}}]}`, listed)
	result, _ := sh.run(0, "call", url, "shout", `{"text":"hi"}`)
	assert.JSONEq(t, `"HI"`, result)
	sh.assertOutputContains(1, "the call failed", "call", url, "shout")
}

func TestAToolThatIsMountedBeforeServeIsPartOfStartup(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.editFile("main.go", "log.Fatal(webmcp.Serve(context.Background(), greet))",
		"webmcp.MountTools(context.Background(), greet)\nlog.Fatal(webmcp.Serve(context.Background()))")
	sh.assertOutputContains(0, "ok: tools checked: 1", "check")
}
