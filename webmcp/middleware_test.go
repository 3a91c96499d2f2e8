package webmcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestMiddlewareSeesEveryCall(t *testing.T) {
	var log []string
	record := func(label string) webmcp.Middleware {
		return func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
			result, err := next(ctx, req)
			code := ""
			if failure, ok := errors.AsType[*webmcp.Error](err); ok {
				code = failure.Code
			}
			log = append(log, fmt.Sprint(label, " ", req.Tool, " ", req.Annotations.ReadOnlyHint, " ", string(req.Arguments), " ",
				string(result), code))
			return result, err
		}
	}
	inner := tool("a", func(_ context.Context, in of[int]) (int, error) {
		if in.V == 0 {
			runtime.Goexit()
		}
		return in.V, nil
	})
	inner.Annotations.ReadOnlyHint, inner.Middleware = true, []webmcp.Middleware{record("inner")}
	wrapped := webmcp.Use(record("outer"), inner)[0]
	requireSuccess(t, wrapped, `{"v":"1"}`)
	requireFailure(t, wrapped, `{}`, webmcp.CodeInvalidInput)
	requireFailure(t, wrapped, `{"v":0}`, webmcp.CodeInternal)
	assert.Equal(t, []string{
		`inner a true {"v":1} {"result":1}`, `outer a true {"v":1} {"result":1}`,
		`inner a true {} invalid_input`, `outer a true {} invalid_input`,
		`inner a true {"v":0} internal`, `outer a true {"v":0} internal`,
	}, log)
	assert.Len(t, inner.Middleware, 1)
}

func TestMiddlewareCannotBreakTheSchemas(t *testing.T) {
	with := func(mw webmcp.Middleware) webmcp.Tool { return webmcp.Use(mw, echo[of[int]]())[0] }
	answering := func(result string, err error) webmcp.Tool {
		return with(func(context.Context, webmcp.Request, webmcp.Next) (json.RawMessage, error) {
			return []byte(result), err
		})
	}
	assert.Equal(t, `{"v":7}`, requireSuccess(t, answering(`{ "v": 7 }`, nil), `{}`))
	assert.Equal(t, "Sign in.", requireFailure(t, answering("", &webmcp.Error{Code: "signed_out", Message: "Sign in."}), `{}`, "signed_out"))
	for _, result := range []string{"", `7`, `{"v":"7"}`, `{"isError":true}`} {
		assert.Contains(t, requireFailure(t, answering(result, nil), `{}`, webmcp.CodeInternal), "Nothing ran")
	}
	requireFailure(t, with(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		req.Arguments = []byte(`{"v":"x"}`)
		return next(ctx, req)
	}), `{"v":1}`, webmcp.CodeInvalidInput)
	assert.Contains(t, requireFailure(t, with(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		_, _ = next(ctx, req)
		panic("after")
	}), `{"v":1}`, webmcp.CodeInternal), "may have taken place")
}

type payment struct {
	AmountCents int    `json:"amountCents" jsonschema:"maximum=60000"`
	Currency    string `json:"currency" jsonschema:"enum=USD,enum=EUR,default=USD"`
}

// addObserver returns the tool behind middleware that records the latest request.
func addObserver(tool webmcp.Tool) (webmcp.Tool, *webmcp.Request) {
	seen := new(webmcp.Request)
	return webmcp.Use(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		*seen = req
		return next(ctx, req)
	}, tool)[0], seen
}

func TestMiddlewareSeesWhatTheHandlerWillGet(t *testing.T) {
	pay, seen := addObserver(echo[payment]())
	for _, sent := range []string{`{"amount_cents":50000}`, `{"amountCents":"50000","currency":"usd"}`,
		`{"amountCents":1,"amountCents":50000}`} {
		got := requireSuccess(t, pay, sent)
		assert.Equal(t, `{"amountCents":50000,"currency":"USD"}`, got)
		assert.Equal(t, got, string(seen.Arguments))
		assert.NoError(t, seen.Refusal)
	}
}

func TestEncodingJSONReadsWhatMiddlewareIsShown(t *testing.T) {
	type booking struct {
		Seats int       `json:"seats"`
		At    time.Time `json:"at"`
		Admin bool      `json:"admin" jsonschema:"-"`
	}
	open, seen := addObserver(echo[booking](webmcp.WithInput("", map[string]any{"additionalProperties": true})))
	requireSuccess(t, open, `{"seats":"2.0","SEATS":1,"admin":true,"at":"2027-01-02t12:00:00z"}`)
	assert.Equal(t, `{"seats":2,"at":"2027-01-02T12:00:00Z"}`, string(seen.Arguments))
}

func TestMiddlewareSeesARejectedCallAsItWasSent(t *testing.T) {
	pay, seen := addObserver(echo[payment]())
	message := requireFailure(t, pay, `{"amount_cents":70000}`, webmcp.CodeInvalidInput)
	assert.Equal(t, `{"amount_cents":70000}`, string(seen.Arguments))
	assert.EqualError(t, seen.Refusal, message)

	upload, seen := addObserver(echo[of[[]byte]]())
	requireFailure(t, upload, `{"v":"!"}`, webmcp.CodeInvalidInput)
	assert.ErrorContains(t, seen.Refusal, "base64", "decoding rejects it too")

	fragile, seen := addObserver(echo[of[explosive]]())
	requireFailure(t, fragile, `{"v":1}`, webmcp.CodeInternal)
	assert.Equal(t, envelope.NotRun, getOutcome(t, seen.Refusal))
}

func TestArgumentsThatMiddlewareChangesAreCheckedAgain(t *testing.T) {
	inner, seen := addObserver(echo[payment]())
	changing := func(change func(*webmcp.Request)) webmcp.Tool {
		return webmcp.Use(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
			change(&req)
			return next(ctx, req)
		}, inner)[0]
	}
	inPlace := changing(func(req *webmcp.Request) { req.Arguments[len(`{"amountCents":`)] = '9' })
	assert.Contains(t, requireFailure(t, inPlace, `{"amountCents":50000}`, webmcp.CodeInvalidInput), "got 90000")

	mending := changing(func(req *webmcp.Request) { req.Arguments = []byte(`{"amount_cents":"7"}`) })
	assert.Equal(t, `{"amountCents":7,"currency":"USD"}`, requireSuccess(t, mending, `{}`))
	assert.Equal(t, `{"amountCents":7,"currency":"USD"}`, string(seen.Arguments))
	assert.NoError(t, seen.Refusal)

	clearsRefusal := changing(func(req *webmcp.Request) { req.Refusal = nil })
	requireFailure(t, clearsRefusal, `{"amountCents":70000}`, webmcp.CodeInvalidInput)
}

func TestARetryGetsTheArgumentsAsTheyWereShown(t *testing.T) {
	marking := tool("a", func(_ context.Context, in of[[]string]) (string, error) {
		in.V[0] += "!"
		return in.V[0], nil
	})
	twice := webmcp.Use(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		_, _ = next(ctx, req)
		return next(ctx, req)
	}, marking)[0]
	assert.Equal(t, `{"result":"a!"}`, requireSuccess(t, twice, `{"v":["a"]}`))
}

func TestMiddlewareThatFailsAfterTheHandlerReportsThatItRan(t *testing.T) {
	audited := webmcp.Use(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		_, _ = next(ctx, req)
		return nil, errors.New("the audit log is full")
	}, echo[none]())[0]
	assert.Equal(t, "the audit log is full. "+mayHaveRun, requireFailure(t, audited, `{}`, webmcp.CodeToolError))
}
