//go:build e2e && unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// These tests need signals or a shell script.

// interrupt presses Ctrl-C, and returns the exit status.
func (p *process) interrupt() int {
	require.NoError(p.t, p.cmd.Process.Signal(os.Interrupt))
	_, _ = io.Copy(io.Discard, p.output)
	_ = p.cmd.Wait()
	waitForBrowserExit(p.t, p.temp)
	return p.cmd.ProcessState.ExitCode()
}

func waitForBrowserExit(t *testing.T, dir string) {
	waitUntil(t, func() bool {
		commands, err := exec.Command("ps", "-A", "-ww", "-o", "args").Output()
		return err == nil && !strings.Contains(string(commands), dir)
	}, "no browser is left")
}

// addChromeFlag has the command pass Chrome one more flag, and returns the file in which all its flags are logged.
func (sh *shell) addChromeFlag(flag string) (flagLog string) {
	t := sh.t
	chrome, err := browser.Find()
	require.NoError(t, err)
	wrapper := filepath.Join(t.TempDir(), "chrome")
	script := fmt.Sprintf("#!/bin/sh\necho \"$@\" >\"$0.flags\"\nexec %q %s \"$@\"\n", chrome, flag)
	require.NoError(t, os.WriteFile(wrapper, []byte(script), 0o700))
	sh.setenv("CHROME", wrapper)
	return wrapper + ".flags"
}

func TestInterruptLeavesNoBrowser(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	requested := make(chan struct{}, 10)
	url := e2e.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requested <- struct{}{}
		<-r.Context().Done()
	}))
	listing := sh.start("tools", url)
	<-requested
	assert.Equal(t, 130, listing.interrupt())

	sh.editFile("main_test.go", "out, err :=", "t.Log(\"hanging\")\nselect {}\nout, err :=")
	tests := sh.start("test", "-v", "-vet=off")
	tests.waitForLine("hanging")
	assert.Equal(t, 130, tests.interrupt())
}

func TestASignInAtTheServedWindowOutlastsCtrlC(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.startDisplay()
	require.NoError(t, os.RemoveAll(sh.resolve("web")))
	flags := []string{"--proxy", e2e.Serve(t, newSessionApp(`<script src="/static/webmcp.js"></script>`)), "--profile", t.TempDir()}
	profile := flags[3]
	server, _ := sh.serve(append(flags, "--open")...)
	user := attachToTab(t, profile)
	require.NoError(t, chromedp.Run(user, chromedp.Click("#sign-in"), chromedp.WaitReady("#welcome")))

	call := append([]string{"call", ".", "greet", `{"name":"a"}`}, flags...)
	sh.assertOutputContains(1, "if another window or command is using it", call...)
	assert.Zero(t, server.interrupt())
	waitForBrowserExit(t, profile)
	sh.assertOutputContains(0, "Hello, a!", call...)
}

func TestChromeIsAskedForFormTools(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	flagLog := sh.addChromeFlag("")
	url := servePage(t, `<form toolname="subscribe" tooldescription="Subscribes."><input name="email"></form>`)
	sh.assertOutputContains(0, "subscribe", "tools", url)
	flags, err := os.ReadFile(flagLog)
	require.NoError(t, err)
	assert.Contains(t, string(flags), "--enable-blink-features=WebMCP,DeclarativeWebMCP,WebMCPv2")
}

func TestCheckKnowsWhatVisitorsGet(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.addChromeFlag(e2e.TrustTokens)
	const day = 24 * time.Hour
	url := e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := "http://" + r.Host
		w.Header()["Origin-Trial"] = map[string][]string{
			"/good":        {e2e.Token(origin, 31*day)},
			"/renewed":     {e2e.Token(origin, day), e2e.Token(origin, 60*day)},
			"/soon":        {e2e.Token(origin, 29*day), e2e.ThirdPartyToken(origin, 60*day), e2e.Token("https://example.com:443", 60*day)},
			"/expired":     {e2e.Token(origin, -2000*time.Hour)},
			"/elsewhere":   {e2e.Token("https://example.com:443", time.Hour)},
			"/third-party": {e2e.ThirdPartyToken(origin, 60*day)},
		}[r.URL.Path]
		if r.URL.Path == "/denied" {
			w.Header().Set("Permissions-Policy", "tools=()")
		}
		if r.URL.Path == "/third-party-meta" {
			fmt.Fprintf(w, `<head><meta http-equiv="origin-trial" content="%s">`, e2e.ThirdPartyToken(origin, 60*day))
		}
		fmt.Fprint(w, `<script>document.modelContext?.registerTool({name: "shout", description: "Shouts a text.", execute() {}})</script>`)
	}))
	report, _ := sh.run(0, "check", "--strict", "--json", url+"/good")
	assert.JSONEq(t, `{"ok":true,"tools":1,"findings":[]}`, report)
	sh.assertOutputContains(0, "ok:", "check", "--strict", url+"/renewed")
	sh.assertOutputContains(0, "warning: the origin-trial token expires on 20", "check", url+"/soon")
	for path, expected := range map[string]string{
		"/":                 "no origin-trial token",
		"/expired":          "token expired on",
		"/elsewhere":        "for another origin",
		"/denied":           "permissions policy",
		"/third-party":      "third-party",
		"/third-party-meta": "third-party",
	} {
		sh.assertOutputContains(1, expected, "check", url+path)
	}
}
