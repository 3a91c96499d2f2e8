// Package fetchcases is the one table that holds package fetch to the same
// behaviour in a browser and under webmcptest.WithBackend.
package fetchcases

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

// A Case is a use of package fetch against Site.
type Case struct {
	Name string
	run  request
	// Expected is the outcome: the value, or "error: " and its text.
	Expected string
}

// Run returns the case's outcome.
func (c Case) Run(ctx context.Context) string {
	out, err := c.run(ctx)
	if err == nil {
		return fmt.Sprint(out)
	}
	if errors.Is(err, envelope.ErrMayHaveRun) != strings.Contains(err.Error(), envelope.MayHaveRun) {
		return "errors.Is disagrees with the text: " + err.Error()
	}
	return "error: " + err.Error()
}

// IsRejected reports whether the site must get no request.
func (c Case) IsRejected() bool { return strings.Contains(c.Expected, ": not sent: ") }

type request func(context.Context) (any, error)

func do[Out any](method, path string, body any, opts ...fetch.Option) request {
	return func(ctx context.Context) (any, error) { return fetch.Do[Out](ctx, method, path, body, opts...) }
}

// write is a request whose response body is ignored, and echo one that Site describes.
var (
	write = do[struct{}]
	echo  = do[string]
)

const (
	saved      = "{}"
	mayHaveRun = ". The action may have taken place; check before repeating it."
	signIn     = "redirected to a response that is not JSON; the person may need to sign in"
	noResponse = "no response: the connection failed, or a redirect left the site and the person may need to sign in"

	formType     = "application/x-www-form-urlencoded"
	dotSegment   = `not sent: the path has a "." segment, so it would lead elsewhere`
	notAsTheyAre = "error: POST /echo: not sent: bytes and readers are not sent as they are; pass a json.RawMessage or a fetch.Form"
	wrongType    = ", but its Content-Type says otherwise; a form goes in a fetch.Form"
	badValue     = "error: GET /echo: not sent: the header X-Token has a control character, or one outside Latin-1; encode the value"
	badCharacter = "not sent: the address has a control character, or a space at one end; escape it with url.PathEscape"
	badEscape    = `not sent: the path has a backslash or a stray "%"; escape it with url.PathEscape`
)

var (
	one    = map[string]int{"n": 1}
	asForm = contentType(formType)
)

func contentType(value string) fetch.Option { return fetch.Header("Content-Type", value) }

func token(value string) fetch.Option { return fetch.Header("X-Token", value) }

// All are the cases. They run one after another, once for each Site.
var All = slices.Concat(responses, outcomes, bodies, addresses, headers)

var responses = []Case{
	{"an expired session", write("POST", "/redirect/302/page", one), "error: POST /redirect/302/page: " + signIn + mayHaveRun},
	{"an expired session, reading", echo("GET", "/redirect/302/page", nil), "error: GET /redirect/302/page: " + signIn},
	{"a redirect to plain text", write("POST", "/redirect/303/text", one), "error: POST /redirect/303/text: " + signIn + mayHaveRun},
	{"a redirect to nothing", write("POST", "/redirect/303/status/204", one), "error: POST /redirect/303/status/204: " + signIn + mayHaveRun},
	{
		"a redirect to an error", write("POST", "/redirect/303/status/401", one),
		"error: POST /redirect/303/status/401: status 401 after a redirect; the person may need to sign in" + mayHaveRun,
	},
	{"a redirect to another site", write("POST", "/leave", one), "error: POST /leave: " + noResponse + mayHaveRun},
	{"a redirect to JSON", echo("POST", "/redirect/303/echo", one), "GET /echo"},
	{"a redirect that keeps the body", echo("POST", "/redirect/307/echo", one), `POST /echo application/json {"n":1}`},
	{"a redirect that keeps DELETE", echo("DELETE", "/redirect/302/echo", nil), "DELETE /echo"},
	{"a page", write("POST", "/page", one), "error: POST /page: status 200, but an HTML page" + mayHaveRun},
	{"a page with no type", write("POST", "/fragment", one), "error: POST /fragment: status 201, but an HTML page" + mayHaveRun},
	{"JSON that is called HTML", write("POST", "/called-html?body=1", one), saved},
	{"nothing that is called HTML", write("POST", "/called-html", one), saved},
	{"plain text", write("POST", "/text", one), saved},
	{"no content", echo("PUT", "/status/204", one), ""},
	{"reset content", echo("POST", "/status/205", one), ""},
	{"a byte order mark", echo("GET", "/called-html?body=%EF%BB%BF%22a%22", nil), "a"},
	{"a page as a Response", postForResponse("/redirect/302/page"), `200 /page text/html; charset=utf-8 "<!doctype html><h1>Sign in</h1>"`},
	{"an error as a Response", postForResponse("/status/422"), `422 /status/422  ""`},
	{"bytes as a Response", postForResponse("/called-html?body=%FF%00"), `200 /called-html text/html "\xff\x00"`},
	{"a response with only Last-Modified", readTwice, "1 2"},
}

var outcomes = []Case{
	{"a write is canceled", canceled("POST"), "error: POST /slow/POST: no response" + mayHaveRun},
	{"a read is canceled", canceled("GET"), "error: GET /slow/GET: no response"},
	{"a write is canceled before it is sent", canceledBefore, "error: POST /echo: not sent: context canceled"},
	{"a write's connection drops", write("POST", "/drop", one), "error: POST /drop: " + noResponse + mayHaveRun},
	{"a read's connection drops", echo("GET", "/drop", nil), "error: GET /drop: " + noResponse},
	{"a write's response breaks off", write("POST", "/break-off", one), "error: POST /break-off: " + noResponse + mayHaveRun},
	{"a rate limit", write("POST", "/status/429?Retry-After=37", one), "error: POST /status/429: status 429; try again in 37 seconds"},
	{
		"maintenance until a date",
		write("POST", "/status/503?Retry-After=Fri,+08+Jan+2027+13:02:00+GMT&Date=Fri,+08+Jan+2027+13:00:00+GMT", one),
		"error: POST /status/503: status 503; try again in 120 seconds" + mayHaveRun,
	},
	{
		"a date that has passed", echo("GET", "/status/503?Retry-After=Wed,+01+Jan+2020+00:00:00+GMT", nil),
		"error: GET /status/503: status 503; try again in 1 second",
	},
	{"an invalid Retry-After", echo("GET", "/status/429?Retry-After=secret+5", nil), "error: GET /status/429: status 429"},
	{
		"a body that is too large", write("POST", "/status/413", one),
		"error: POST /status/413: status 413; the request is too large, so send less",
	},
	{"a gateway times out", write("DELETE", "/status/504", nil), "error: DELETE /status/504: status 504" + mayHaveRun},
	{"a write is rejected", write("POST", "/status/403", one), "error: POST /status/403: status 403"},
	{"a response of another type", do[int]("POST", "/echo", one), "error: POST /echo: status 200, but not the JSON expected" + mayHaveRun},
}

var bodies = []Case{
	{"a Form", echo("POST", "/echo", fetch.Form(url.Values{"q": {"a&b", "é"}})), "POST /echo " + formType + " q=a%26b&q=%C3%A9"},
	{"an empty Form", echo("POST", "/echo", fetch.Form{}), "POST /echo " + formType},
	{"a Form with its type", echo("POST", "/echo", fetch.Form{"a": {"1"}}, asForm), "POST /echo " + formType + " a=1"},
	{"raw JSON", echo("POST", "/echo", json.RawMessage(`[1]`)), "POST /echo application/json [1]"},
	{"a kind of JSON", echo("PATCH", "/echo", one, contentType("application/ld+json")), `PATCH /echo application/ld+json {"n":1}`},
	{"JSON as text", echo("POST", "/echo", one, contentType("text/plain")), `POST /echo text/plain {"n":1}`},
	{
		"url.Values", echo("POST", "/echo", url.Values{"a": {"1"}}, asForm),
		"error: POST /echo: not sent: the form's values would be sent as JSON; pass fetch.Form(values)",
	},
	{"bytes", echo("POST", "/echo", []byte("a=1"), asForm), notAsTheyAre},
	{"a reader", echo("POST", "/echo", strings.NewReader("a=1")), notAsTheyAre},
	{"a string called a form", echo("POST", "/echo", "a=1", asForm), "error: POST /echo: not sent: the body is application/json" + wrongType},
	{
		"a string called text", echo("POST", "/echo", "a", contentType("text/plain")),
		"error: POST /echo: not sent: the body is application/json" + wrongType,
	},
	{
		"a Form called JSON", echo("POST", "/echo", fetch.Form{}, contentType("application/json")),
		"error: POST /echo: not sent: the body is " + formType + wrongType,
	},
	{
		"no exported field", echo("POST", "/echo", struct{ n int }{1}),
		"error: POST /echo: not sent: the body has no exported field, so it would be sent as {}",
	},
	{"no JSON form", echo("POST", "/echo", func() {}), "error: POST /echo: not sent: the body cannot be written as JSON"},
	{"a GET with a body", echo("GET", "/echo", one), "error: GET /echo: not sent: a GET has no body; use fetch.Query"},
	{"a forbidden method", echo("trace", "/echo", nil), "error: TRACE /echo: not sent: a browser does not send this method"},
}

var addresses = []Case{
	{"the ID .", write("DELETE", "/echo/"+url.PathEscape("."), nil), "error: DELETE /echo/.: " + dotSegment},
	{"an escaped dot", write("DELETE", "/echo/%2E/x?key=secret", nil), "error: DELETE /echo/%2E/x: " + dotSegment},
	{
		"the ID ..", write("DELETE", "/echo/..", nil),
		`error: DELETE /echo/..: not sent: the path has a ".." segment, so it would lead elsewhere`,
	},
	{
		"an empty ID", write("DELETE", "/echo//items", nil),
		"error: DELETE /echo//items: not sent: the path has an empty segment, so it may lead elsewhere",
	},
	{"a space at the end", write("DELETE", "/echo/ ", nil), "error: DELETE /echo/ : " + badCharacter},
	{"a line break in the query", echo("GET", "/echo?q=a\nb", nil), "error: GET /echo: " + badCharacter},
	{"a backslash", echo("GET", `/echo/a\b`, nil), `error: GET /echo/a\b: ` + badEscape},
	{"a stray percent sign", echo("GET", "/echo/100%", nil), "error: GET /echo/100%: " + badEscape},
	{
		"another origin", write("POST", "//localhost/echo", one),
		"error: POST /echo: not sent: the address is on another origin; name it with fetch.Origin",
	},
	{"no URL", write("POST", "http://[/echo", one), "error: POST /echo: not sent: the address is not a valid URL"},
	{"dots in a name", echo("GET", "./echo/.a/.../"+url.PathEscape("../b"), nil), "GET /echo/.a/.../..%2Fb"},
	{"what a browser escapes", echo("GET", "/echo/a é?q=a é#top", nil), "GET /echo/a%20%C3%A9?q=a%20%C3%A9"},
}

var headers = []Case{
	{"a token that rotates", rotateToken, `GET /echo token="1", GET /echo token="2"`},
	{"a token in Latin-1, with a line's end", echo("GET", "/echo", nil, token("é\n")), `GET /echo token="\xe9"`},
	{"a value outside Latin-1", echo("GET", "/echo", nil, token("世界")), badValue},
	{"a value of two lines", echo("GET", "/echo", nil, token("a\nb")), badValue},
	{
		"a cookie", echo("GET", "/echo", nil, fetch.Header("Cookie", "secret")),
		"error: GET /echo: not sent: only the browser may set the header Cookie",
	},
	{
		"a Sec- header", echo("GET", "/echo", nil, fetch.Header("Sec-Fetch-Site", "none")),
		"error: GET /echo: not sent: only the browser may set the header Sec-Fetch-Site",
	},
	{
		"a name with a colon", echo("GET", "/echo", nil, fetch.Header("Token: secret", "")),
		"error: GET /echo: not sent: a header's name has a character that HTTP does not allow",
	},
	{"no func", echo("GET", "/echo", nil, fetch.HeaderFunc("X-Token", nil)), "error: GET /echo: not sent: HeaderFunc was given a nil func"},
	{"each write has its own idempotency key", compareKeys, "25 true"},
	{"a read has no idempotency key", echo("GET", "/key", nil), ""},
	{"an option replaces the idempotency key", echo("PUT", "/key", one, fetch.Header("idempotency-key", "order-7")), "order-7"},
	{"what CSRF checks read", echo("POST", "/provenance", one), "same-origin origin=true referer=true length=7"},
}
