//go:build !js

package remote_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/server/idempotency"
	"github.com/webmcpgo/webmcp-go/internal/testkit/storetest"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

func TestMemoryStoreContract(t *testing.T) { storetest.Run(t, &idempotency.MemoryStore{}) }

func rejectAll(*http.Request, webmcp.Tool) bool { return false }

func newTool(name string, fn func(context.Context, struct{}) (string, error)) webmcp.Tool {
	return webmcp.Tool{Name: name, Description: "A tool.", Handler: webmcp.Func(fn)}
}

func TestOnlyAStoreThatCoversTheCallSaysNotRun(t *testing.T) {
	rejectInMiddleware := func(context.Context, webmcp.Request, webmcp.Next) (json.RawMessage, error) { return nil, io.EOF }
	var shop checkout
	for name, restart := range map[string]func() *remote.Handler{
		"Allow": func() *remote.Handler {
			handler := shop.newHandler(t)
			handler.Allow = rejectAll
			return handler
		},
		"a changed definition": func() *remote.Handler {
			return newHandler(t, newTool("pay", func(context.Context, struct{}) (string, error) { return "ran", nil }))
		},
		"a removed tool": func() *remote.Handler { return newHandler(t) },
		"middleware":     func() *remote.Handler { return shop.newHandler(t, rejectInMiddleware) },
	} {
		for _, store := range []remote.Store{nil, &idempotency.MemoryStore{}} {
			before, after := shop.newHandler(t), restart()
			before.Store, after.Store, after.Logger = store, store, slog.New(slog.DiscardHandler)
			resent, fresh := openTab(t, before, "Cookie: user=a"), openTab(t, before, "Cookie: user=b")
			first := resent.approve(resent.post())
			resent.site, fresh.site = after, after
			if store == nil {
				assert.Equal(t, "unknown", resent.post().Result.Outcome, name)
				assert.Equal(t, "unknown", fresh.post().Result.Outcome, name)
			} else {
				assert.Equal(t, first.String(), resent.post().String(), name)
				assert.Equal(t, "not_run", fresh.post().Result.Outcome, name)
			}
		}
	}
}

func TestRejectionIsNotRunOnTheSameInstanceOrWhenReadOnly(t *testing.T) {
	handler := new(checkout).newHandler(t)
	p := openTab(t, handler)
	handler.Allow = rejectAll
	assert.Equal(t, "unavailable not_run", p.post().String())

	p = openTab(t, newHandler(t, double))
	p.site = newHandler(t)
	assert.Equal(t, "unavailable not_run", p.post().String())
}

func TestChangedPriceAfterARestartIsNotAPlainDecline(t *testing.T) {
	var shop checkout
	p := openTab(t, shop.newHandler(t), "Cookie: user=a")
	assert.Equal(t, "order 1", p.approve(p.post()).String())
	shop.price, p.site = 7, shop.newHandler(t)
	prompt := p.post()
	assert.Contains(t, prompt.String(), "Pay $7? Your earlier approval may already have been carried out.")
	declined := p.answer(prompt, "declined")
	assert.Equal(t, "declined unknown", declined.String())
	assert.Contains(t, declined.Result.Content[0].Text, "may have taken place")
}

func TestApprovalFromBeforeTheProcessStartedAsksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // the fake clock is earlier than the start of the process
		var shop checkout
		p := openTab(t, shop.newHandler(t), "Cookie: user=a")
		assert.Equal(t, "order 1", p.approve(p.post()).String())
		p.site = shop.newHandler(t)
		prompt := p.post()
		assert.Contains(t, prompt.String(), "Pay $0? Your earlier approval may already have been carried out.")
		assert.Equal(t, "unknown", prompt.Result.Outcome)
		assert.Len(t, shop.charges, 1)
		assert.Equal(t, "order 2", p.approve(prompt).String())
	})
}

func TestApprovalHoldsOnAnotherLiveInstance(t *testing.T) {
	var shop checkout
	p := openTab(t, shop.newHandler(t), "Cookie: user=a")
	prompt := p.post()
	p.site = shop.newHandler(t)
	assert.Equal(t, "order 1", p.approve(prompt).String())
}

func TestApprovalWhoseRecordWasEvictedAsksAgain(t *testing.T) {
	paymentCount := 0
	pay := newTool("pay", func(ctx context.Context, _ struct{}) (string, error) {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Pay?"}); err != nil {
			return "", err
		}
		paymentCount++
		return "paid", nil
	})
	handler := newHandler(t, pay, newTool("write", func(context.Context, struct{}) (string, error) { return "", nil }))
	p := openTab(t, handler, "Cookie: user=a")
	assert.Equal(t, "paid", p.approve(p.post()).String())
	for n := range idempotency.MaxRecords {
		post(handler, fmt.Sprintf("tool=write&webmcp-id=%016d", n), `{}`, "")
	}
	assert.Contains(t, p.post().String(), "may already have been carried out")
	assert.Equal(t, 1, paymentCount)
}

// startBlockedCall posts a call whose handler takes duration on the fake clock. disconnect closes its connection.
func startBlockedCall(t *testing.T, store remote.Store, duration time.Duration) (p *tab, disconnect func()) {
	runCount := 0
	handler := newHandler(t, newTool("write", func(ctx context.Context, _ struct{}) (string, error) {
		runCount++
		select {
		case <-time.After(duration):
			return fmt.Sprint("run ", runCount), nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}))
	handler.Store, handler.Logger = store, slog.New(slog.DiscardHandler)
	p = openTab(t, handler, "Cookie: user=a")
	first := *p
	first.ctx, disconnect = context.WithCancel(t.Context())
	go first.post()
	synctest.Wait()
	return p, disconnect
}

func TestRunFinishesAfterItsConnectionDrops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, disconnect := startBlockedCall(t, nil, time.Minute)
		disconnect()
		time.Sleep(20 * time.Second)
		assert.Equal(t, "run 1", p.post().String())
	})
}

func TestCancellationNeedsAClosedConnection(t *testing.T) {
	for steps, expected := range map[string]string{"cancel close": "canceled unknown", "close cancel": "canceled unknown", "cancel": "run 1"} {
		synctest.Test(t, func(t *testing.T) {
			p, disconnect := startBlockedCall(t, nil, time.Minute)
			for step := range strings.FieldsSeq(steps) {
				if step == "close" {
					disconnect()
				} else {
					assert.Equal(t, http.StatusNoContent, p.send("POST", "webmcp-cancel="+p.query.Get("webmcp-id"), nil).Code)
				}
				synctest.Wait()
			}
			assert.Equal(t, expected, p.post().String(), steps)
		})
	}
}

// A failingStore fails the operations for which it has an error, and counts its claims.
type failingStore struct {
	idempotency.MemoryStore
	readErr, setErr error
	addCount        int
}

func (s *failingStore) Add(ctx context.Context, key string, value []byte, ttl time.Duration) (bool, error) {
	s.addCount++
	if s.readErr != nil {
		return false, s.readErr
	}
	return s.MemoryStore.Add(ctx, key, value, ttl)
}

func (s *failingStore) Get(ctx context.Context, key string) ([]byte, error) {
	value, _ := s.MemoryStore.Get(ctx, key)
	return value, s.readErr
}

func (s *failingStore) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	if s.setErr != nil {
		return s.setErr
	}
	return s.MemoryStore.Set(ctx, key, value, ttl)
}

func TestResendAfterAnInstanceDiesIsUnknown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// An instance that can no longer write looks dead to the others.
		p, disconnect := startBlockedCall(t, &failingStore{setErr: io.ErrClosedPipe}, time.Minute)
		defer disconnect()
		assert.Equal(t, "unavailable unknown", p.post().String())
		time.Sleep(2 * time.Minute)
		assert.Equal(t, "unavailable unknown", p.post().String())
	})
}

func TestOnlyReadOnlyToolsRunWhileTheStoreIsDown(t *testing.T) {
	var logged bytes.Buffer
	store := &failingStore{readErr: errors.New("secret address")}
	handler, runs := newCountingHandler(t)
	handler.Store, handler.Logger = store, slog.New(slog.NewTextHandler(&logged, nil))
	p := openTab(t, handler)
	assert.Equal(t, "unavailable unknown", p.post().String())
	p.query.Del("webmcp-id")
	assert.Equal(t, "unavailable not_run", p.post().String())
	assert.NotContains(t, p.post().Result.Content[0].Text, "secret")
	assert.Zero(t, runs.Load())
	assert.Contains(t, logged.String(), "secret address")

	handler = newHandler(t, double)
	handler.Store = store
	assert.Contains(t, post(handler, "tool=double&webmcp-id=0123456789abcdef", `{"n":2}`, ""), `{"result":4}`)
}

func TestRejectedAndReadOnlyCallsTakeNoSpace(t *testing.T) {
	runCount := 0
	write := newTool("a_write", func(context.Context, struct{}) (string, error) {
		runCount++
		return fmt.Sprint("run ", runCount), nil
	})
	read := newTool("read", func(context.Context, struct{}) (string, error) { return strings.Repeat("a", 1<<20), nil })
	read.Annotations.ReadOnlyHint = true
	handler := newHandler(t, write, read)
	handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return getUser(r) == "a" }
	p := openTab(t, handler, "Cookie: user=a")
	assert.Equal(t, "run 1", p.post().String())
	for n := range 17 {
		post(handler, fmt.Sprintf("tool=read&webmcp-id=%016d", n), `{}`, "user=a")
	}
	assert.Equal(t, "run 1", p.post().String())

	store := &failingStore{}
	handler.Store = store
	post(handler, "tool=read&webmcp-id=0123456789abcdef", `{}`, "user=a")
	post(handler, "tool=a_write&webmcp-id=0123456789abcdef", `{}`, "user=b")
	assert.Zero(t, store.addCount)
	post(handler, "tool=a_write&webmcp-id=0123456789abcdef", `{}`, "user=a")
	assert.Equal(t, 1, store.addCount)
}

func TestResendKeepsTheNewerCookie(t *testing.T) {
	for _, late := range []bool{false, true} {
		handler, _ := newCountingHandler(t)
		p := openTab(t, rotateCookie(handler, late), "Cookie: tick=0")
		assert.Equal(t, []string{"tick=2"}, p.post().SetCookies)
		cookies := p.post().SetCookies
		assert.Equal(t, "tick=3", cookies[len(cookies)-1])
	}
}

func TestMiddlewareSeesRejectedCallsButCannotRunThem(t *testing.T) {
	var seen []string
	observe := func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		_, err := next(ctx, req)
		failure, _ := errors.AsType[*webmcp.Error](err)
		seen = append(seen, fmt.Sprint(failure.Code, " ", req.Refusal != nil, " ", webmcp.CallID(ctx)))
		return nil, err
	}
	override := func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		if req.Refusal == nil {
			return next(ctx, req)
		}
		_, _ = next(ctx, webmcp.Request{Arguments: []byte(`{ }`)})
		return []byte(`{"result":"cached"}`), nil
	}
	handler := new(checkout).newHandler(t, override, observe)
	p := openTab(t, handler)
	p.post()
	p.query.Set("webmcp-definition", "old")
	rejected := p.post()
	assert.Equal(t, "unavailable not_run", rejected.String())
	assert.True(t, rejected.Retry)
	handler.Allow = rejectAll
	assert.Equal(t, "unavailable not_run", p.post().String())
	const id = " 0123456789abcdef"
	assert.Equal(t, []string{"pending false" + id, "unavailable true" + id, "unavailable true" + id}, seen)
}

func TestMiddlewareErrorHasOneOutcomeOnEveryTransport(t *testing.T) {
	tool := newTool("write", func(context.Context, struct{}) (string, error) { return "", nil })
	tool.Middleware = []webmcp.Middleware{func(context.Context, webmcp.Request, webmcp.Next) (json.RawMessage, error) { return nil, io.EOF }}
	_, err := tool.Call(t.Context(), nil)
	failure, _ := errors.AsType[*webmcp.Error](err)
	assert.False(t, failure.MayHaveRun)
	handler := newHandler(t, tool)
	handler.Logger = slog.New(slog.DiscardHandler)
	assert.Equal(t, "internal not_run", openTab(t, handler).post().String())
	assert.Contains(t, post(handler, "tool=write", `{}`, ""), `Nothing ran."`)
}
