//go:build e2e && !js

package main

import (
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// newSessionApp is a site whose pages, but for /login, are only for those who have signed in.
// Its session's cookie has no expiry. It checks the origin of a POST, and redirects to full URLs.
func newSessionApp(body string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /login", htmlPage(`<form method="post"><button id="sign-in">Sign in</button></form>
		<script>tool("sign_in", () => (document.forms[0].submit(), never()))</script>`))
	mux.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Origin") != "http://"+r.Host {
			http.Error(w, "forged", http.StatusForbidden)
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "a=b", Path: "/", HttpOnly: true})
		http.Redirect(w, r, "http://"+r.Host+"/orders", http.StatusSeeOther)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if session, err := r.Cookie("session"); err != nil || session.Value != "a=b" {
			http.Redirect(w, r, "http://"+r.Host+"/login", http.StatusFound)
			return
		}
		htmlPage(`<p id="welcome">`+body)(w, r)
	})
	return mux
}

const orderTool = `<script>tool("list_orders", () => ({orders: 2, cookies: document.cookie}))</script>`

func TestARedirectIsReported(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := e2e.Serve(t, newSessionApp(orderTool))
	listed, output := sh.run(0, "tools", url+"/orders")
	assert.Contains(t, listed, "sign_in")
	assert.Contains(t, output, url+"/orders led to "+url+"/login")

	byScript := servePage(t, `<script>location.replace("`+url+`/login")</script>`)
	listed, output = sh.run(0, "tools", byScript)
	assert.Contains(t, listed, "sign_in")
	assert.Contains(t, output, "led to "+url+"/login")

	_, output = sh.run(0, "tools", url+"/login")
	assert.NotContains(t, output, "led to")
}

func TestAnErrorPageIsReported(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.assertOutputContains(1, "the server answered 404", "tools", e2e.Serve(t, http.NotFoundHandler()))
	noBody := e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	sh.assertOutputContains(1, "the server answered 403", "tools", noBody)
}

func TestCookiesSignIn(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := e2e.Serve(t, newSessionApp(orderTool)) + "/orders"
	result, _ := sh.run(0, "call", "--cookie", "session=a=b", "--cookie", "x=1,2; __Host-y=3", url, "list_orders")
	assert.JSONEq(t, `{"orders":2,"cookies":"session=a=b; x=1,2; __Host-y=3"}`, result)
}

func TestAProfileStaysSignedIn(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	var logins atomic.Int32
	app := newSessionApp(orderTool)
	url := e2e.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			logins.Add(1)
		}
		app.ServeHTTP(w, r)
	}))
	profile := filepath.Join(t.TempDir(), "new")
	sh.run(0, "tools", "--profile", profile, url+"/login")
	sh.run(0, "call", "--profile", profile, url+"/login", "sign_in")
	for range 2 {
		sh.assertOutputContains(0, `"orders": 2`, "call", "--profile", profile, url+"/orders", "list_orders")
	}
	assert.EqualValues(t, 3, logins.Load(), "no earlier tab is opened again")
	assert.FileExists(t, filepath.Join(profile, ".gitignore"))
	sh.assertOutputContains(1, "is not a Chrome profile", "tools", "--profile", repository, url)
}

func TestAPackageRunsOnThePagesOfItsBackEnd(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	require.NoError(t, os.RemoveAll(sh.resolve("web")))
	backEnd := e2e.Serve(t, newSessionApp(`<script src="/static/webmcp.js"></script>`+orderTool))
	with := func(args ...string) []string {
		return append(args, "--proxy", backEnd, "--path", "/orders", "--cookie", "session=a=b")
	}
	sh.assertOutputContains(0, "Hello, a!", with("call", ".", "greet", `{"name":"a"}`)...)
	sh.assertOutputContains(0, `"orders": 2`, with("call", ".", "list_orders")...)
	sh.assertOutputContains(0, "ok: tools checked: 1", with("check")...)
	sh.assertOutputContains(1, "/login (to be signed in, pass --cookie or --profile)", "tools", "--proxy", backEnd)
}
