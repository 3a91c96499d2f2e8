package host

import (
	"strings"
	"syscall/js"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/origintrial"
)

// explainAbsence returns the likeliest reason why the page has no WebMCP API, and the fix.
func explainAbsence(document js.Value) string {
	switch {
	case !get(window, "isSecureContext").Truthy():
		return "the page is not a secure context; serve it over HTTPS or from localhost"
	case isWasmBrowserTest(document):
		return `wasmbrowsertest starts Chrome with WebMCP off; run the tests with "webmcp test"`
	case !hasOriginTrial():
		return "this browser does not have the WebMCP API; use a recent Chrome or Edge, or load a polyfill"
	}
	var tokens []string
	metas := jsbridge.Call(document, "querySelectorAll", `meta[http-equiv="origin-trial" i]`)
	for i := range metas.Length() {
		tokens = append(tokens, jsbridge.Text(get(metas.Index(i), "content")))
	}
	problem := origintrial.Explain(tokens, jsbridge.Text(get(window, "origin")), time.Now())
	switch {
	case problem == "":
		return "this browser does not have the WebMCP API, though the origin-trial token looks right; " +
			"use Chrome or Edge 150 or later, and check that the trial is still running"
	case problem != origintrial.Missing:
		return problem
	case isLocalhost(jsbridge.Text(get(get(window, "location"), "hostname"))):
		return "Chrome's WebMCP flag is off; turn on chrome://flags/#enable-webmcp-testing, " +
			`start Chrome with --enable-blink-features=WebMCP, or run "webmcp serve --open"`
	}
	return problem + ` (a token sent as a header cannot be read here; "webmcp check URL" examines it)`
}

// isWasmBrowserTest recognises the page on which wasmbrowsertest runs a test binary.
func isWasmBrowserTest(document js.Value) bool {
	return jsbridge.Text(get(document, "title")) == "Go wasm" && jsbridge.Call(document, "getElementById", "doneButton").Truthy()
}

func isLocalhost(hostname string) bool {
	return hostname == "127.0.0.1" || hostname == "[::1]" || strings.HasSuffix("."+hostname, ".localhost")
}
