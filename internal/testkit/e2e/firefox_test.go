//go:build e2e && hosts && !js

package e2e_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// offline keeps a new profile from calling home: all but loopback goes to the test's own server, as a proxy.
const offline = `user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1"); user_pref("network.proxy.http_port", PORT);
user_pref("network.proxy.ssl", "127.0.0.1"); user_pref("network.proxy.ssl_port", PORT);
user_pref("network.proxy.failover_direct", false); user_pref("network.proxy.allow_bypass", false);
user_pref("network.captive-portal-service.enabled", false); user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false); user_pref("termsofuse.bypassNotification", true);`

func TestFirefoxCallsToolsWithoutWebMCP(t *testing.T) {
	t.Parallel()
	s := newSite(t, `<script>
		const report = (text) => fetch("report", {method: "POST", body: text});
		addEventListener("error", (event) => report("uncaught: " + event.message));
		addEventListener("unhandledrejection", (event) => report("uncaught: " + event.reason));
		addEventListener("webmcp:error", (event) => report(event.detail.cause));
		appOptions = {start: "page API"};
	</script>`+loaderTag+`<script>
		const inPage = async () => [
			(await webmcpGo.callTool("count")).result,
			await app("register", "a", "usable"),
			await app("list"),
			(await webmcpGo.callTool("a")).result,
		];
		const inWorker = async () => {
			const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), {src: "worker.html"}));
			await new Promise((resolve) => frame.onload = resolve);
			return (await frame.contentWindow.webmcpGo.callTool("count")).result;
		};
		Promise.all([inPage(), inWorker()]).then((results) => report(results.flat().join("\n")));
	</script>`)
	s.page("worker.html", `<script>starts = []; appOptions = {start: "page API"}; `+connectWorker+`</script>`+workerTag)
	reports := make(chan string, 10)
	s.mux.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		reports <- string(text)
	})
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path = "firefox"
	}
	profile := t.TempDir()
	port := s.URL[strings.LastIndex(s.URL, ":")+1:]
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(strings.ReplaceAll(offline, "PORT", port)), 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	firefox := exec.CommandContext(ctx, path, "--headless", "--no-remote", "--profile", profile, s.URL)
	firefox.Env = append(firefox.Environ(), "HOME="+profile)
	firefox.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	firefox.Cancel = func() error { return syscall.Kill(-firefox.Process.Pid, syscall.SIGKILL) }
	defer firefox.Wait() //nolint:errcheck // it is killed
	defer cancel()
	require.NoError(t, firefox.Start())
	select {
	case report := <-reports:
		const why = "error: webmcp: unsupported: this browser does not have the WebMCP API; use a recent Chrome or Edge, or load a polyfill"
		assert.Equal(t, "1\n"+why+"\n"+why+"\nusable\n1", report)
	case <-ctx.Done():
		t.Fatal("Firefox did not report")
	}
}
