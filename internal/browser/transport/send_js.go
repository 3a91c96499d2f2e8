package transport

import (
	"context"
	"strings"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

// This file uses few globals, since older libraries replace some: Prototype.js
// has its own Array.from, and MooTools its own Request.

func send(ctx context.Context, req *Request) (*Response, error) {
	controller := jsbridge.NewController()
	defer controller.Call("abort") // also cancels the body, which is read after fetch resolves
	var address js.Value
	if jsbridge.Try(func() { address = js.Global().Get("URL").New(req.Origin+req.Path, getBaseURL()) }) != nil {
		return nil, ErrInvalidURL
	}
	if req.Origin == "" && !isOwnOrigin(address.Get("origin")) {
		return nil, ErrOtherOrigin
	}
	response, err := jsbridge.Await(ctx, func(js.Value) js.Value {
		return js.Global().Call("fetch", address.Get("href"), newRequestInit(req, controller.Get("signal")))
	})
	if err != nil {
		return nil, err
	}
	body, err := jsbridge.Await(ctx, func(js.Value) js.Value { return response.Call("arrayBuffer") })
	if err != nil {
		return nil, err
	}
	return readResponse(response, body), nil
}

func getBaseURL() js.Value {
	if document := jsbridge.Document(); document.Truthy() {
		return document.Get("baseURI")
	}
	return js.Global().Get("location").Get("href") // in a worker of the site's own
}

func newRequestInit(req *Request, signal js.Value) map[string]any {
	headers := map[string]any{}
	for _, field := range req.Header {
		headers[strings.ToLower(field[0])] = field[1]
	}
	// Revalidating a cached response would miss a change within the second of its Last-Modified.
	init := map[string]any{"method": req.Method, "headers": headers, "signal": signal, "cache": "no-store"}
	if req.Body != nil {
		init["body"] = string(req.Body)
	}
	if req.Origin == "" {
		init["mode"] = "same-origin" // applies to each redirect too
	} else {
		init["credentials"] = "include"
		init["redirect"] = "error" // a script cannot read a redirect's target
	}
	if req.Origin == "" && req.Method != "GET" && req.Method != "HEAD" {
		init["referrerPolicy"] = "same-origin" // under no-referrer, Origin would be "null" and CSRF checks would fail
	}
	if req.StopAtRedirect {
		init["redirect"] = "manual"
	}
	return init
}

// isOwnOrigin checks two sources: a page may overwrite the global origin, and the
// location of a srcdoc frame has no origin.
func isOwnOrigin(origin js.Value) bool {
	return origin.Equal(js.Global().Get("origin")) || origin.Equal(js.Global().Get("location").Get("origin"))
}

func readResponse(response, buffer js.Value) *Response {
	body := js.Global().Get("Uint8Array").New(buffer)
	res := &Response{
		Status:     response.Get("status").Int(),
		URL:        response.Get("url").String(),
		Redirected: response.Get("redirected").Bool(),
		Header:     map[string]string{},
		Body:       make([]byte, body.Length()),
	}
	js.CopyBytesToGo(res.Body, body)
	entries := response.Get("headers").Call("entries")
	for entry := entries.Call("next"); !entry.Get("done").Bool(); entry = entries.Call("next") {
		field := entry.Get("value")
		res.Header[field.Index(0).String()] = field.Index(1).String()
	}
	return res
}

// parseHTTPDate returns Unix time. It uses the browser's parser, since time.Parse would add to the download.
func parseHTTPDate(text string) (seconds int64, ok bool) {
	milliseconds := js.Global().Get("Date").Call("parse", text).Float()
	return int64(milliseconds / 1000), strings.HasSuffix(text, " GMT") && milliseconds > 0 // NaN if invalid
}
