package openapi_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/server"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestTextStaysInItsPathSegmentOrQueryValue(t *testing.T) {
	api := &fakeAPI{}
	tool := loadTool(t, newDocument(`
		"/files/{name}": {get: {parameters: [{name: q, in: query}, {name: admin, in: query}]}},
		/files/export: {get: {}}, "/files/{name}:purge": {get: {}}, /files/upload: {post: {}},
		"/{a}/{b}": {get: {}}`, ""), api, "GET /files/{name}")
	for _, name := range []string{
		"", ".", "..", "../admin", "a/b", `a\b`, "a%2Fb", "a%252fb", "%2e%2E", "..;x", "export", "a:purge",
	} {
		failure := requireFailure(t.Context(), t, tool, fmt.Sprintf(`{"name":%q}`, name))
		assert.Equal(t, webmcp.CodeInvalidInput, failure.Code, name)
		assert.Equal(t, envelope.NotRun, failure.Outcome, name)
		assert.True(t, strings.HasPrefix(failure.Message, "name: "), failure.Message)
	}
	assert.Contains(t, requireFailure(t.Context(), t, tool, `{"name":"a","q":{"admin":true}}`).Message, "another parameter")
	require.Nil(t, api.request)

	for _, name := range []string{"a?admin=1#b", "50% off", "é;x", "a..b", ".env", "upload", "{name}"} {
		requireSuccess(t, tool, fmt.Sprintf(`{"name":%q,"q":"../a&admin=1#%%2F"}`, name))
		assert.Equal(t, "/files/"+name, api.request.URL.Path)
		assert.Equal(t, "q=..%2Fa%26admin%3D1%23%252F", api.request.URL.RawQuery)
	}
}

func TestParameterStyles(t *testing.T) {
	for _, c := range []struct{ parameter, value, expected string }{
		{"in: query", `[1,2]`, "/a?v=1&v=2"},
		{"in: query", `{"k":1}`, "/a?k=1"},
		{"in: query", `null`, "/a"},
		{"in: query, explode: false", `[1,2]`, "/a?v=1%2C2"},
		{"in: query, explode: false", `{"k":1}`, "/a?v=k%2C1"},
		{"in: query, style: pipeDelimited", `[1,2]`, "/a?v=1%7C2"},
		{"in: query, style: spaceDelimited", `[1,2]`, "/a?v=1+2"},
		{"in: query, style: deepObject", `{"k":1}`, "/a?v%5Bk%5D=1"},
		{"in: query, content: {application/json: {}}", `"x"`, "/a?v=%22x%22"},
		{"in: path", `[1,2]`, "/a/1,2"},
		{"in: path, explode: true", `{"k":1}`, "/a/k=1"},
		{"in: path, style: label, explode: true", `[1,2]`, "/a/.1.2"},
		{"in: path, style: matrix, explode: true", `[1,2]`, "/a/;v=1;v=2"},
		{"in: query, explode: false", `["a,b"]`, `must not contain ","`},
		{"in: query, style: deepObject", `{"k][admin":1}`, "contain brackets"},
		{"in: query, style: deepObject", `{"k":{}}`, "v[k] is empty"},
	} {
		path := "/a"
		if strings.Contains(c.parameter, "path") {
			path = "/a/{v}"
		}
		api := &fakeAPI{}
		document := newDocument(fmt.Sprintf(`%q: {get: {parameters: [{name: v, schema: {}, %s}]}}`, path, c.parameter), "")
		tool := loadTool(t, document, api, "GET "+path)
		if _, err := tool.Call(t.Context(), []byte(`{"v":`+c.value+`}`)); err != nil {
			assert.ErrorContains(t, err, c.expected)
		} else {
			assert.Equal(t, c.expected, api.request.URL.String(), c.parameter)
		}
	}
}

type userKey struct{}

func TestRequestCarriesTheVisitorsIdentity(t *testing.T) {
	visitor := httptest.NewRequest(http.MethodPost, "https://shop.example/tools", nil)
	forwarded := http.Header{
		"Cookie": {"session=abc"}, "Authorization": {"Bearer t"}, "X-Csrf-Token": {"c"}, "Sec-Fetch-Site": {"same-origin"}, "Origin": {"null"},
	}
	visitor.Header = forwarded.Clone()
	for _, name := range []string{"Content-Encoding", "Accept-Encoding", "If-None-Match", "Idempotency-Key", "Mcp-Name", "Webmcp-Call"} {
		visitor.Header.Set(name, "x")
	}
	ctx := server.WithRequest(context.WithValue(t.Context(), userKey{}, "ada"), visitor)
	ctx = caller.With(ctx, caller.Caller{CallID: "call-1"})
	forwarded.Set("Accept", "application/json, application/problem+json;q=0.9")

	api := &fakeAPI{header: http.Header{"Set-Cookie": {"session=rotated"}}}
	_, err := loadTool(t, shopDocument, api, "GET /orders/{id}").Call(ctx, []byte(`{"id":1}`))
	require.NoError(t, err)
	assert.Equal(t, forwarded, api.request.Header)
	assert.Equal(t, "shop.example", api.request.Host)
	assert.Equal(t, visitor.RemoteAddr, api.request.RemoteAddr)
	assert.NotNil(t, api.request.TLS)
	assert.Equal(t, "ada", api.request.Context().Value(userKey{}))
	responseHeader := http.Header{}
	server.WriteSetCookies(ctx, responseHeader)
	assert.Equal(t, api.header, responseHeader)

	_, err = loadTool(t, shopDocument, api, "orders/cancel").Call(ctx, []byte(`{"id":1}`))
	require.NoError(t, err)
	assert.Equal(t, "call-1", api.request.Header.Get("Idempotency-Key"))
}

func TestARequiredHeaderGetsTheDocumentsValue(t *testing.T) {
	api := &fakeAPI{}
	requireSuccess(t, loadTool(t, newDocument(`/a: {get: {parameters: [
		{name: api-version, in: header, required: true, schema: {enum: [2027-01-02]}},
		{name: X-Optional, in: header, schema: {default: a}}]}}`, ""), api, "GET /a"), `{}`)
	assert.Equal(t, "2027-01-02", api.request.Header.Get("Api-Version"))
	assert.Empty(t, api.request.Header.Get("X-Optional"))
}

func TestADefaultResponseLosesItsWriteOnlyProperties(t *testing.T) {
	document := newDocument(`/a: {get: {responses: {default: {content: {application/json:
		{schema: {properties: {a: {writeOnly: true}}}}}}}}}`, "")
	assert.JSONEq(t, `{"b":2}`, requireSuccess(t, loadTool(t, document, &fakeAPI{body: `{"a":1,"b":2}`}, "GET /a"), `{}`))
}

func TestFailedResponses(t *testing.T) {
	problem := http.Header{"Content-Type": {"application/problem+json"}}
	for _, c := range []struct {
		api           fakeAPI
		code, message string
		outcome       envelope.Outcome
		isLogged      bool
	}{
		{
			fakeAPI{status: 422, header: problem, body: `{"title":"Invalid","detail":"validation failed","errors":[
				{"message":"too short","location":"body.id"},{"message":"unknown","location":"path.id","value":"secret"},
				{"detail":"expired","pointer":"#/cards/0"}]}`},
			"invalid_input", "validation failed\nbody_id: too short\nid: unknown\ncards.0: expired", envelope.NotRun, false,
		},
		{fakeAPI{status: 409, header: problem, body: `{"title":"Already shipped"}`}, "conflict", "Already shipped", envelope.NotRun, false},
		{fakeAPI{status: 400, body: `pq: secret`}, "invalid_input", "400 Bad Request", envelope.NotRun, false},
		{fakeAPI{status: 401}, "unavailable", "sign in", envelope.NotRun, false},
		{fakeAPI{status: 429, header: http.Header{"Retry-After": {"37"}}}, "rate_limited", "in 37 seconds", envelope.NotRun, false},
		{fakeAPI{status: 500, header: problem, body: `{"detail":"secret"}`}, "internal", envelope.SiteFault, envelope.Unknown, true},
		{fakeAPI{status: 503, header: http.Header{"Retry-After": {"5"}}, body: "secret"}, "internal", "in 5 seconds", envelope.Unknown, true},
		{fakeAPI{status: 303, header: http.Header{"Location": {"/secret"}}}, "unavailable", "redirect", envelope.Unknown, false},
		{fakeAPI{body: "<!doctype html><p>secret"}, "unavailable", "HTML page", envelope.Unknown, false},
		{fakeAPI{body: `"` + strings.Repeat("a", 4<<20) + `"`}, "tool_error", "limit of 4 MiB", envelope.Unknown, false},
	} {
		var logged string
		ctx := caller.With(t.Context(), caller.Caller{Log: func(_ context.Context, _ string, err error) { logged = err.Error() }})
		failure := requireFailure(ctx, t, loadTool(t, shopDocument, &c.api, "updateOrder"), `{"id":1,"body_id":"a"}`)
		assert.Equal(t, c.code, failure.Code, c.message)
		assert.Contains(t, failure.Text(), c.message)
		assert.Equal(t, c.outcome, failure.Outcome, c.message)
		assert.NotContains(t, failure.Text(), "secret")
		assert.Equal(t, c.isLogged, strings.Contains(logged, "secret"), c.message)
	}
	assert.Empty(t, requireFailure(t.Context(), t, loadTool(t, shopDocument, &fakeAPI{status: 302}, "GET /orders/{id}"), `{"id":1}`).Outcome)
}

func TestAnEndlessResponseIsStopped(t *testing.T) {
	stream := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			_, _ = w.Write(make([]byte, 1<<16))
			w.(http.Flusher).Flush()
		}
		panic(http.ErrAbortHandler)
	})
	assert.Contains(t, requireFailure(t.Context(), t, loadTool(t, shopDocument, stream, "GET /orders/{id}"), `{"id":1}`).Message, "4 MiB")
}

func TestSuccessfulResponses(t *testing.T) {
	for _, c := range []struct{ content, body, expected string }{
		{``, ``, `{}`},
		{``, `[1]`, `{"result":[1]}`},
		{``, `done`, `{"result":"done"}`},
		{`application/json: {schema: {type: array}}`, `null`, `{"result":[]}`},
		{`application/json: {schema: {type: object, nullable: true, required: [a], additionalProperties: false}}`, `{"b":1}`, `{"b":1}`},
		{`application/json: {schema: {properties: {tags: {type: array}}}}`, `{"tags":null}`, `{}`},
		{`application/json: {schema: {type: string}}`, `a log line`, `{"result":"a log line"}`},
		{`text/csv: {}`, `1`, `{"result":"1"}`},
		{`application/json: {schema: {oneOf: [{properties: {a: {writeOnly: true}}}, {properties: {b: {}}}]}}`, `{"a":1,"b":2}`, `{"b":2}`},
		{`application/json: {schema: {additionalProperties: {properties: {a: {writeOnly: true}}}}}`, `{"k":{"a":1}}`, `{"k":{}}`},
	} {
		document := newDocument("/a: {get: {responses: {2XX: {content: {"+c.content+"}}}}}", "")
		assert.JSONEq(t, c.expected, requireSuccess(t, loadTool(t, document, &fakeAPI{body: c.body}, "GET /a"), `{}`), c.content)
	}
}
