//go:build e2e && !js

package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	cdptarget "github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

var (
	binary     string // built from this checkout
	repository string // the root of this checkout
	tempRoot   string // removed after the tests
)

func TestMain(m *testing.M) {
	var err error
	tempRoot, err = os.MkdirTemp("", "webmcp-command-")
	if err != nil {
		panic(err)
	}
	repository, err = filepath.Abs("../..")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(tempRoot, "webmcp")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(string(out))
	}
	status := m.Run()
	_ = os.RemoveAll(tempRoot)
	os.Exit(status)
}

// A shell runs commands with a working directory and an environment of its own, so that tests can be parallel.
type shell struct {
	t      *testing.T
	binary string
	dir    string
	env    []string
}

func newShell(t *testing.T) *shell { return &shell{t: t, binary: binary, dir: t.TempDir()} }

var initOnce sync.Once

// newApp returns a shell in a copy of the app that "webmcp init" writes.
func newApp(t *testing.T) *shell {
	sh := newShell(t)
	template := filepath.Join(tempRoot, "app")
	initOnce.Do(func() { sh.run(0, "init", template) })
	require.NoError(t, os.CopyFS(sh.dir, os.DirFS(template)))
	return sh
}

func (sh *shell) setenv(name, value string) { sh.env = append(sh.env, name+"="+value) }

func (sh *shell) newCommand(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(sh.t.Context(), program, args...)
	cmd.Dir = sh.dir
	cmd.Env = append(cmd.Environ(), sh.env...)
	return cmd
}

// runCommand requires the exit status, and returns standard output, and both outputs together.
func (sh *shell) runCommand(status int, cmd *exec.Cmd) (stdout, output string) {
	sh.t.Helper()
	var out, errs bytes.Buffer
	cmd.Stdout = &out
	cmd.Stderr = &errs
	_ = cmd.Run()
	require.Equal(sh.t, status, cmd.ProcessState.ExitCode(), "%v:\n%s%s", cmd.Args, &out, &errs)
	return out.String(), out.String() + errs.String()
}

func (sh *shell) runProgram(status int, program string, args ...string) (stdout, output string) {
	sh.t.Helper()
	return sh.runCommand(status, sh.newCommand(program, args...))
}

// run runs webmcp.
func (sh *shell) run(status int, args ...string) (stdout, output string) {
	sh.t.Helper()
	return sh.runProgram(status, sh.binary, args...)
}

func (sh *shell) assertOutputContains(status int, expected string, args ...string) {
	sh.t.Helper()
	_, output := sh.run(status, args...)
	assert.Contains(sh.t, output, expected)
}

// resolve returns the absolute form of a path.
func (sh *shell) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(sh.dir, path)
}

func (sh *shell) readFile(path string) string {
	data, err := os.ReadFile(sh.resolve(path))
	require.NoError(sh.t, err)
	return string(data)
}

func (sh *shell) writeFile(path, content string) {
	require.NoError(sh.t, os.WriteFile(sh.resolve(path), []byte(content), 0o600))
}

func (sh *shell) editFile(path, old, replacement string) {
	content := sh.readFile(path)
	require.Contains(sh.t, content, old)
	sh.writeFile(path, strings.Replace(content, old, replacement, 1))
}

// serveDirectory serves a directory as a static host would.
func (sh *shell) serveDirectory(path string) (url string) {
	return e2e.Serve(sh.t, http.FileServer(http.Dir(sh.resolve(path))))
}

// A process is the command, running beside the test.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	output io.Reader
	lines  *bufio.Scanner
	temp   string // where its temporary files go
}

func (sh *shell) start(args ...string) *process {
	t := sh.t
	temp, err := os.MkdirTemp("", "t") // short, for Chrome's socket
	require.NoError(t, err)
	cmd := sh.newCommand(sh.binary, args...)
	cmd.Env = append(cmd.Env, "TMPDIR="+temp)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	cmd.Stderr = cmd.Stdout
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait()
		_ = os.RemoveAll(temp)
	})
	return &process{t: t, cmd: cmd, output: output, lines: bufio.NewScanner(output), temp: temp}
}

// waitForLine returns the next line of output that contains expected.
func (p *process) waitForLine(expected string) string {
	p.t.Helper()
	for p.lines.Scan() {
		if strings.Contains(p.lines.Text(), expected) {
			return p.lines.Text()
		}
	}
	require.FailNow(p.t, "no line of output contains "+expected)
	return ""
}

// serve starts "webmcp serve" in the working directory.
func (sh *shell) serve(flags ...string) (p *process, url string) {
	p = sh.start(append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	return p, strings.Fields(p.waitForLine("Serving"))[1]
}

// defineTool lets a test's page register a tool in one line.
const defineTool = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script>
	const tool = (name, execute, rest, options) =>
		document.modelContext.registerTool({name, description: "For a test.", execute, ...rest}, options);
	const never = () => new Promise(() => {});
</script>`

func htmlPage(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, defineTool+body) }
}

func servePage(t *testing.T, body string) (url string) { return e2e.Serve(t, htmlPage(body)) }

func newTab(t *testing.T) *e2e.Page {
	chrome, err := browser.Launch(t.Context(), browser.Options{})
	require.NoError(t, err)
	t.Cleanup(chrome.Close)
	return e2e.In(t, chrome)
}

func waitUntil(t *testing.T, condition func() bool, description string) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 20*time.Millisecond, description)
}

// startDisplay starts a display of the test's own on Linux, where CI has none.
func (sh *shell) startDisplay() {
	t := sh.t
	if runtime.GOOS != "linux" {
		return
	}
	xvfb := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp")
	xvfb.Cancel = func() error { return xvfb.Process.Signal(os.Interrupt) }
	output, err := xvfb.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, xvfb.Start(), "install Xvfb")
	t.Cleanup(func() { _ = xvfb.Wait() })
	number, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	sh.setenv("DISPLAY", ":"+strings.TrimSpace(number))
	sh.setenv("WAYLAND_DISPLAY", "")
}

// attachToTab returns the user's tab in the browser that the command opened on a profile.
func attachToTab(t *testing.T, profile string) *browser.Tab {
	var address []string // a port and a path
	waitUntil(t, func() bool {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		address = strings.Fields(string(text))
		return len(address) == 2
	}, "the browser starts")
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	remote, _ := chromedp.NewRemoteAllocator(ctx, "ws://127.0.0.1:"+address[0]+address[1], chromedp.NoModifyURL)
	chrome, _ := chromedp.NewContext(remote, chromedp.WithErrorf(func(string, ...any) {}))
	var pages []*cdptarget.Info
	waitUntil(t, func() bool {
		pages, _ = chromedp.Targets(chrome)
		pages = slices.DeleteFunc(pages, func(info *cdptarget.Info) bool { return info.Type != "page" || info.URL == "about:blank" })
		return len(pages) > 0
	}, "the page opens")
	require.Len(t, pages, 1)
	tab, closeTab := chromedp.NewContext(chrome, chromedp.WithTargetID(pages[0].TargetID))
	require.NoError(t, chromedp.Run(tab))
	return &browser.Tab{Context: tab, Close: closeTab}
}
