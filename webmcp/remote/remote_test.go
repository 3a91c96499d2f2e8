//go:build !js

package remote_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

type input struct {
	N int `json:"n" jsonschema:"maximum=9"`
}

var double = webmcp.Tool{
	Name: "double", Title: "Double", Description: "Doubles a number.", Annotations: webmcp.Annotations{ReadOnlyHint: true},
	Handler: webmcp.Func(func(_ context.Context, in input) (int, error) {
		switch in.N {
		case 7:
			return 0, fmt.Errorf("secret: %w", &webmcp.Error{Code: "unlucky", Message: "Not seven."})
		case 8:
			return 0, errors.New("secret")
		}
		return 2 * in.N, nil
	}),
}

func ExampleNewHandler() {
	handler, err := remote.NewHandler(double)
	if err != nil {
		log.Fatal(err)
	}
	server := httptest.NewServer(handler) // on a site: mux.Handle("/tools", signedIn(handler))
	defer server.Close()

	response, err := http.Post(server.URL+"?tool=double", "application/json", strings.NewReader(`{"n":"4"}`))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	var result bytes.Buffer
	_, _ = result.ReadFrom(response.Body)
	fmt.Println(result.String())
	// Output: {"tool":"double","result":{"result":8}}
}

func ExampleTools() {
	ctx := context.Background()
	tools, err := remote.Tools(ctx, "/tools?page=cart")
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(webmcp.Serve(ctx, tools...))
}

func TestToolsRoundTripAndPlainErrorsAreRedacted(t *testing.T) {
	handler, err := remote.NewHandler(double)
	require.NoError(t, err)
	var logged bytes.Buffer
	handler.Logger = slog.New(slog.NewTextHandler(&logged, nil))
	status := 0
	page := webmcptest.WithBackend(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "t", r.Header.Get("X-Token"))
		switch {
		case status == http.StatusMovedPermanently && r.Method == "POST":
			http.Redirect(w, r, "/tools/", status)
		case status == http.StatusSeeOther && r.Method == "POST":
			http.Redirect(w, r, "/sign-in", status)
		case r.URL.Path == "/sign-in":
			fmt.Fprint(w, "<!doctype html>secret")
		case status >= 400:
			http.Error(w, "secret", status)
		default:
			handler.ServeHTTP(w, r)
		}
	}))
	tools, err := remote.Tools(page.Context(), "/tools?v=1", fetch.Header("X-Token", "t"))
	require.NoError(t, err)
	expected, _ := webmcp.Manifest(double)
	actual, _ := webmcp.Manifest(tools...)
	assert.Equal(t, string(expected), string(actual))

	out, err := webmcptest.Call[int](page, tools[0], input{4})
	require.NoError(t, err)
	assert.Equal(t, 8, out)
	for _, c := range []struct {
		n, status  int
		code, text string
	}{
		{7, 0, "unlucky", "Not seven."},
		{8, 0, webmcp.CodeInternal, "may have taken place"},
		{1, 401, webmcp.CodeUnavailable, "sign in, or to reload the page. Nothing ran."},
		{1, 301, webmcp.CodeUnavailable, "sign in, or to reload the page. Nothing ran."},
		{1, 303, webmcp.CodeUnavailable, "sign in, or to reload the page. Nothing ran."},
		{1, 502, webmcp.CodeUnavailable, "The server answered 502; try again later. The action may have taken place"},
	} {
		status = c.status
		_, err := webmcptest.Call[int](page, tools[0], input{c.n})
		var failure *webmcp.Error
		require.ErrorAs(t, err, &failure)
		assert.Equal(t, c.code, failure.Code)
		assert.Contains(t, failure.Message, c.text)
		assert.NotContains(t, failure.Message, "secret")
		assert.Equal(t, strings.Count(failure.Message, "may have taken place") == 1, failure.MayHaveRun, failure.Message)
	}
	assert.Contains(t, logged.String(), "tool=double error=secret")
}

func TestHandlerValidatesRequests(t *testing.T) {
	handler, err := remote.NewHandler(double)
	require.NoError(t, err)
	require.NoError(t, handler.AddTrustedOrigin("https://trusted.example"))
	for _, c := range []struct {
		method, tool, body, header string
		status                     int
		text                       string
	}{
		{"POST", "double", `{"n":10}`, "", 200, "n: must be at most 9"},
		{"POST", "double", `{"n":`, "", 200, "not valid JSON"},
		{"POST", "double", strings.Repeat("[", 20000), "", 200, "limit of 64 levels"},
		{"POST", "double", strings.Repeat(" ", 4<<20+1), "", 413, "4 MiB"},
		{"POST", "other", `{}`, "", 200, `"unavailable"`},
		{"POST", "double", `{"n":1}`, "Content-Type: text/plain", 415, "application/json"},
		{"POST", "double", `{"n":1}`, "Sec-Fetch-Site: same-site", 403, "cross-origin"},
		{"POST", "double", `{"n":1}`, "Origin: https://other.example", 403, "cross-origin"},
		{"GET", "", "", "Sec-Fetch-Site: cross-site", 403, "cross-origin"},
		{"POST", "double", `{"n":1}`, "Origin: https://trusted.example", 200, `{"result":2}`},
		{"POST", "double&webmcp-id=1", `{"n":1}`, "", 400, "16 to 64"},
		{"POST", "double&webmcp-state=x", `{"n":1}`, "", 200, "damaged"},
		{"GET", "hammer&script", "", "", 400, "another name"},
		{"DELETE", "double", "", "", 405, "not allowed"},
	} {
		r := httptest.NewRequest(c.method, "/?tool="+c.tool, strings.NewReader(c.body))
		r.Header.Set("Content-Type", "application/json; charset=utf-8")
		if name, value, ok := strings.Cut(c.header, ": "); ok {
			r.Header.Set(name, value)
		}
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, r)
		assert.Equal(t, c.status, w.Code, c.text)
		assert.Contains(t, w.Body.String(), c.text)
		assert.Equal(t, "no-store", w.Header().Get("Cache-Control"))
	}
	_, err = remote.NewHandler(webmcp.Tool{Name: "a b"})
	assert.ErrorContains(t, err, `tool "a b"`)
}
