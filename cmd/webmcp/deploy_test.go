//go:build e2e && !js

package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// maxPatchSize is the most that a returning visitor may transfer after a one-line change.
const maxPatchSize = 40_000

// A transfer is one response for a module.
type transfer struct {
	encoding string
	size     int
}

// A deployment is an origin that forwards to the current upstream, and records the module's transfers.
type deployment struct {
	mu        sync.Mutex
	upstream  http.Handler
	editPatch func(patch []byte) []byte // nil leaves patches intact
	transfers []transfer
}

func (d *deployment) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	response := httptest.NewRecorder()
	d.upstream.ServeHTTP(response, r)
	body := response.Body.Bytes()
	encoding := response.Header().Get("Content-Encoding")
	if encoding == "dcb" && d.editPatch != nil {
		body = d.editPatch(body)
	}
	if strings.HasSuffix(r.URL.Path, ".wasm") {
		d.transfers = append(d.transfers, transfer{encoding, len(body)})
	}
	maps.Copy(w.Header(), response.Header())
	w.Header().Del("Content-Length")
	w.WriteHeader(response.Code)
	_, _ = w.Write(body)
}

// visit deploys upstream, opens the page, and returns the tool's result and the module's transfers.
func (d *deployment) visit(page *e2e.Page, origin string, upstream http.Handler) (string, []transfer) {
	d.mu.Lock()
	d.upstream = upstream
	d.transfers = nil
	d.mu.Unlock()
	page.Open("about:blank").Open(origin).Until(`(await names()).includes("greet")`)
	result := page.JS(`run("greet", '{"name":"Ada"}')`)
	d.mu.Lock()
	defer d.mu.Unlock()
	return result, d.transfers
}

// waitForDictionary waits until the browser announces the module that it has loaded, which it stores asynchronously.
func (d *deployment) waitForDictionary(page *e2e.Page) {
	d.mu.Lock()
	d.upstream = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Header.Get("Available-Dictionary"))
	})
	d.mu.Unlock()
	page.Until(`await (await fetch("app.probe.wasm", {cache: "no-store"})).text()`)
}

func TestAReturningVisitorDownloadsAPatch(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	dir := t.TempDir()
	app, first, second := filepath.Join(dir, "app"), filepath.Join(dir, "first"), filepath.Join(dir, "second")
	serveDirectory := func(dir string) http.Handler { return wasm_exec.Handler{FS: os.DirFS(dir)} }
	sh.run(0, "init", app)
	sh.run(0, "build", "-o", first, app)
	sh.editFile(filepath.Join(app, "main.go"), `"Hello, "`, `"Welcome back, "`)
	sh.assertOutputContains(0, ".dcb", "build", "--previous", e2e.Serve(t, serveDirectory(first)), "-o", second, app)

	chrome, err := browser.Launch(t.Context(), browser.Options{})
	require.NoError(t, err)
	defer chrome.Close()
	// revisit visits before and after a deploy, and returns the transfers of the second visit.
	revisit := func(t *testing.T, d *deployment, before, after http.Handler) []transfer {
		page, origin := e2e.In(t, chrome), e2e.Serve(t, d)
		result, transfers := d.visit(page, origin, before)
		assert.Contains(t, result, "Hello, Ada")
		require.Len(t, transfers, 1)
		assert.Equal(t, "br", transfers[0].encoding)
		d.waitForDictionary(page)
		result, transfers = d.visit(page, origin, after)
		assert.Contains(t, result, "Welcome back, Ada")
		result, later := d.visit(page, origin, after)
		assert.Contains(t, result, "Welcome back, Ada")
		if d.editPatch == nil {
			assert.Empty(t, later, "the patched module is cached")
		}
		return transfers
	}
	assertPatch := func(t *testing.T, transfers []transfer) {
		require.Len(t, transfers, 1)
		t.Log("patch size:", transfers[0].size)
		assert.Equal(t, "dcb", transfers[0].encoding)
		assert.LessOrEqual(t, transfers[0].size, maxPatchSize)
	}

	t.Run("from Handler", func(t *testing.T) {
		assertPatch(t, revisit(t, &deployment{}, serveDirectory(first), serveDirectory(second)))
	})
	t.Run("from nginx", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("the configuration is for Debian")
		}
		before, after := startNginx(t, first), startNginx(t, second)
		assertPatch(t, revisit(t, &deployment{}, before, after))
		assertNginxHeaders(t, after, second)
	})
	for name, editPatch := range map[string]func([]byte) []byte{
		"truncated":              func(patch []byte) []byte { return patch[:len(patch)/2] },
		"empty":                  func([]byte) []byte { return nil },
		"for another dictionary": func(patch []byte) []byte { return slices.Concat(patch[:4], make([]byte, 32), patch[36:]) },
		"corrupt":                func(patch []byte) []byte { return slices.Concat(patch[:500], patch[600:]) },
	} {
		t.Run("a patch that is "+name, func(t *testing.T) {
			transfers := revisit(t, &deployment{editPatch: editPatch}, serveDirectory(first), serveDirectory(second))
			assert.Equal(t, "dcb", transfers[0].encoding)
			assert.Equal(t, "br", transfers[len(transfers)-1].encoding)
		})
	}
	t.Run("a stale tools.json fails the build", func(t *testing.T) {
		sh.editFile(filepath.Join(app, "main.go"), `json:"name"`, `json:"person"`)
		sh.assertOutputContains(1, `no handler has the input schema of "greet"; run "webmcp check --update"`, "build", "-o", second, app)
	})
}

// startNginx serves root with the configuration in docs/deploy.md, and returns a proxy to it.
func startNginx(t *testing.T, root string) http.Handler {
	manual, err := os.ReadFile(filepath.Join(repository, "docs", "deploy.md"))
	require.NoError(t, err)
	site := string(regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1])
	dir, err := os.MkdirTemp("", "nginx") // a short path, for the socket
	require.NoError(t, err)
	socket := filepath.Join(dir, "socket")
	site = strings.NewReplacer("listen 8080", "listen unix:"+socket, "/srv/shop/dist", root).Replace(site)
	// These are the settings of Debian's nginx.conf that matter, for one unprivileged process.
	newShell(t).writeFile(filepath.Join(dir, "nginx.conf"), `include /etc/nginx/modules-enabled/*.conf;
		daemon off; master_process off; pid pid; error_log stderr; events {}
		http {
			include /etc/nginx/mime.types; default_type application/octet-stream; gzip on; access_log off;
			client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
			`+site+"}")
	modules, _ := filepath.Glob("/usr/lib/nginx/modules/*brotli_static*")
	require.NotEmpty(t, modules, "install nginx and libnginx-mod-http-brotli-static")
	require.NoError(t, os.Symlink(filepath.Dir(modules[0]), filepath.Join(dir, "modules")))

	nginx := exec.CommandContext(t.Context(), "/usr/sbin/nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = t.Output()
	require.NoError(t, nginx.Start())
	t.Cleanup(func() {
		_ = nginx.Wait()
		_ = os.RemoveAll(dir)
	})
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(dir, "pid"))
		return err == nil
	}, 30*time.Second, 10*time.Millisecond)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "nginx"})
	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", socket) }
	proxy.Transport = &http.Transport{DialContext: dial}
	return proxy
}

func assertNginxHeaders(t *testing.T, nginx http.Handler, root string) {
	patches, _ := filepath.Glob(filepath.Join(root, "*.dcb"))
	parts := strings.Split(filepath.Base(patches[0]), ".") // app, HASH, wasm, OLD, dcb
	module, previousID := "/"+strings.Join(parts[:3], "."), parts[3]
	runtimes, _ := filepath.Glob(filepath.Join(root, "wasm_exec.*.js"))
	const immutable = "public, max-age=31536000, immutable"
	for _, c := range []struct{ target, dictionaryID, acceptEncoding, expected string }{
		{module, previousID, "br, dcb", "200 application/wasm dcb " + immutable},
		{module + "?retry=1", previousID, "br, dcb", "200 application/wasm br " + immutable},
		{module, "000000000000", "br, dcb", "200 application/wasm br " + immutable},
		{module, previousID, "gzip", "200 application/wasm gzip " + immutable},
		{module, previousID, "identity", "200 application/wasm  " + immutable},
		{"/" + filepath.Base(runtimes[0]), "", "br", "200 application/javascript br " + immutable},
		{"/webmcp.js", "", "br", "200 application/javascript br no-cache"},
		{"/", "", "br", "200 text/html  no-cache"},
		{"/app.000000000000.wasm", previousID, "br, dcb", "404 text/html  no-store"},
		{"/.webmcp-build.json", "", "br", "404 text/html  no-store"},
	} {
		request := httptest.NewRequest("GET", c.target, nil)
		request.Header.Set("Accept-Encoding", c.acceptEncoding)
		request.Header.Set("Dictionary-ID", `"`+c.dictionaryID+`"`)
		response := httptest.NewRecorder()
		nginx.ServeHTTP(response, request)
		get := response.Header().Get
		contentType := strings.Replace(get("Content-Type"), "text/javascript", "application/javascript", 1) // by nginx's version
		assert.Equal(t, c.expected, fmt.Sprintf("%d %s %s %s", response.Code, contentType, get("Content-Encoding"), get("Cache-Control")), c)
	}
}
