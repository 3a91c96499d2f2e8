//go:build e2e && !js

package e2e_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

func TestUnsupportedSaysWhy(t *testing.T) {
	t.Parallel()
	flags := []string{e2e.TrustTokens, "--host-resolver-rules=MAP *.test 127.0.0.1"}
	plain, err := browser.Launch(t.Context(), browser.Options{NoWebMCP: true, Flags: flags})
	require.NoError(t, err)
	t.Cleanup(plain.Close)
	const addToken = `void document.head.append(Object.assign(document.createElement("meta"), {httpEquiv: "origin-trial", content: %s}))`
	const register, day = `app("register", "a", "")`, 24 * time.Hour
	withToken := func(t *testing.T, token func(origin string) string) *e2e.Page {
		s := newSite(t, "", appTools("")...)
		s.page("index.html", `<script src="webmcp.js" data-origin-trial="`+token(s.URL)+`"></script>`)
		return ready(s.openIn(e2e.In(t, plain), s.URL))
	}
	for cause, token := range map[string]func(string) string{
		"flag is off; turn on chrome://flags/":        func(string) string { return "" },
		"token expired on":                            func(origin string) string { return e2e.Token(origin, -90*day) },
		"for another origin, https://example.com:443": func(string) string { return e2e.Token("https://example.com:443", day) },
		"token is damaged":                            func(origin string) string { return e2e.Token(origin, day)[:120] },
	} {
		t.Run(cause, func(t *testing.T) {
			p := withToken(t, token)
			assert.Contains(t, p.JS(register), cause)
			assert.Contains(t, p.JS(`app("list")`), cause)
			assert.Equal(t, 1, strings.Count(p.Console(), "webmcp: unsupported"), "Serve logs once, and lives on")
		})
	}
	t.Run("a good token", func(t *testing.T) {
		p := withToken(t, func(origin string) string { return e2e.Token(origin, day) })
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`))
	})
	for name, corrupt := range map[string]func(token string) string{
		"a trailing newline": func(token string) string { return token + "\n" },
		"a leading space":    func(token string) string { return " " + token },
		"wrapped lines":      func(token string) string { return token[:76] + "\n\t" + token[76:] },
	} {
		t.Run("the loader's token with "+name, func(t *testing.T) {
			p := withToken(t, func(origin string) string { return corrupt(e2e.Token(origin, day)) })
			assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`))
		})
		t.Run("the page's token with "+name, func(t *testing.T) {
			p := withToken(t, func(string) string { return "" })
			p.JS(addToken, corrupt(e2e.Token(p.JS(`origin`), day)))
			assert.Contains(t, p.JS(register), "a space or a line break")
		})
	}
	t.Run("a token added late", func(t *testing.T) {
		p := withToken(t, func(string) string { return "" })
		p.JS(addToken, e2e.Token(p.JS(`origin`), day))
		assert.Empty(t, p.JS(register))
		assert.Equal(t, `["a","ask","echo","quit","wait"]`, p.JS(`names()`), "the tools from before the token are listed too")
	})
	t.Run("a token added late to a lazy page", func(t *testing.T) {
		s := newSite(t, lazyTag, appTools("")...)
		p := s.openIn(e2e.In(t, plain), s.URL)
		p.JS(addToken, e2e.Token(s.URL, day))
		assert.JSONEq(t, `{"result":""}`, p.JS(`run("echo")`))
	})
	t.Run("no token on another host than localhost", func(t *testing.T) {
		s := newSite(t, loaderTag)
		p := ready(s.openIn(e2e.In(t, plain), strings.Replace(s.URL, "127.0.0.1", "127.0.0.1.test", 1)))
		p.JS(`void Object.defineProperty(window, "isSecureContext", {value: true})`)
		p.JS(`void (navigator.userAgentData = {})`) // which only a secure context has
		assert.Contains(t, p.JS(register), "no origin-trial token")
	})
	t.Run("an insecure page", func(t *testing.T) {
		s := newSite(t, loaderTag)
		p := ready(s.openIn(e2e.In(t, plain), strings.Replace(s.URL, "127.0.0.1", "insecure.test", 1)))
		assert.Contains(t, p.JS(register), "not a secure context")
	})
}

func TestEachHost_OriginAgentClusterOff(t *testing.T) {
	t.Parallel()
	s := newSite(t, loaderTag)
	s.header.Set("Origin-Agent-Cluster", "?0")
	p := ready(s.open())
	if p.JS(`listTools().then(() => "allowed", () => "rejected")`) == "allowed" { // only some versions check
		assert.Equal(t, allNames, p.JS(`names()`))
		return
	}
	assert.Contains(t, p.Console(), "unsupported: the page is served with Origin-Agent-Cluster: ?0")
}
