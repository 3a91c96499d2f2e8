package wasm_exec_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

const loaderTag = `<script src="webmcp.js"></script>`

func newSiteWithPage(t *testing.T, module, name, page string) fstest.MapFS {
	loader, err := wasm_exec.Loader(module, "wasm_exec.js", nil)
	require.NoError(t, err)
	return fstest.MapFS{"webmcp.js": {Data: loader}, name: {Data: []byte(page)}}
}

func TestHandlerPreloadsTheModuleThatAPageWillFetch(t *testing.T) {
	t.Parallel()
	for page, expected := range map[string]string{
		`<script src="../webmcp.js"></script>`:                              "../" + module,
		`<SCRIPT async SRC=/shop/webmcp.js?v=2></SCRIPT>`:                   "/shop/" + module,
		strings.Repeat(`<script src="../webmcp.js"></script>`, 2):           "../" + module,
		`<script src="../webmcp.js" data-load="lazy"></script>`:             "",
		`<script src="../webmcp.js" data-worker></script>`:                  "",
		`<script data-load=lazy src="../webmcp.js"></script>`:               "",
		`<script src="../webmcp.js" type="text/plain"></script>`:            "",
		`<!-- <script src="../webmcp.js"></script> -->`:                     "",
		`<template><script src="../webmcp.js"></script></template>`:         "",
		`<base href="/other/docs/"><script src="../webmcp.js"></script>`:    "",
		`<script src="https://static.example.com/shop/webmcp.js"></script>`: "",
		`<script src="/webmcp.js"></script>`:                                "",
		`<script src="webmcp.js"></script>`:                                 "",
		`<p>No tools here`:                                                  "",
	} {
		w := getFrom(newSiteWithPage(t, module, "docs/index.html", page), "/shop/docs/")
		if expected != "" {
			expected = "<" + expected + ">; rel=preload; as=fetch; crossorigin; fetchpriority=low"
		}
		assert.Equal(t, expected, strings.Join(w.Header().Values("Link"), ", "), page)
		assert.Equal(t, page, w.Body.String())
	}
}

func TestHandlerPreloadsOnlyForNavigations(t *testing.T) {
	t.Parallel()
	site := newSiteWithPage(t, module, "index.html", loaderTag)
	for header, preloaded := range map[string]bool{
		"Sec-Fetch-Dest: document": true,
		"Sec-Fetch-Dest: empty":    false,
		"Range: bytes=0-9":         false,
	} {
		assert.Equal(t, preloaded, getFrom(site, "/shop/", header).Header().Get("Link") != "", header)
	}
}

func TestACachedPageGetsTheNewModulesLink(t *testing.T) {
	t.Parallel()
	const next = "app.ba9876543210.wasm"
	cached := getFrom(newSiteWithPage(t, module, "index.html", loaderTag), "/shop/").Header().Get("ETag")
	w := getFrom(newSiteWithPage(t, next, "index.html", loaderTag), "/shop/", "If-None-Match: "+cached)
	assert.Equal(t, http.StatusOK, w.Code)
	assert.Contains(t, w.Header().Get("Link"), next)
}
