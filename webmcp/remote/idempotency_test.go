//go:build !js

package remote_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

type note struct {
	Text string `json:"text,omitempty"`
}

// newCountingHandler returns a Handler whose tool "count" gives its text, its call's ID and the number of its run.
func newCountingHandler(t *testing.T) (*remote.Handler, *atomic.Int64) {
	var runs atomic.Int64
	handler, err := remote.NewHandler(webmcp.Tool{Name: "count", Description: "Counts its runs.", Handler: webmcp.Func(
		func(ctx context.Context, in note) (string, error) {
			return fmt.Sprint(in.Text, " ", webmcp.CallID(ctx), " ", runs.Add(1)), nil
		})})
	require.NoError(t, err)
	return handler, &runs
}

func post(handler http.Handler, query, arguments, cookie string) string {
	r, _ := http.NewRequest("POST", "/tools?"+query, strings.NewReader(arguments))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Cookie", cookie)
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w.Body.String()
}

func formatQuery(n int) string { return fmt.Sprintf("tool=count&webmcp-id=%016d", n) }

func TestResendGetsTheFirstResult(t *testing.T) {
	handler, runs := newCountingHandler(t)
	var calls sync.WaitGroup
	for range 20 {
		calls.Go(func() {
			assert.Equal(t, `{"tool":"count","result":{"result":"a 0000000000000001 1"}}`, post(handler, formatQuery(1), `{"text":"a"}`, "user=a"))
		})
	}
	calls.Wait()
	handler.Allow = func(*http.Request, webmcp.Tool) bool { return false }
	assert.Contains(t, post(handler, formatQuery(1), `{"text":"a"}`, "user=a"), `"a 0000000000000001 1"`, "the run may have changed Allow")

	assert.NotContains(t, post(handler, formatQuery(1), `{"text":"a"}`, "user=b"), "0001")
	handler.Allow = nil
	assert.Contains(t, post(handler, formatQuery(1), `{}`, "user=a"), "has been here before")
	assert.EqualValues(t, 1, runs.Load())
}

func TestAPlainClientsCallsAllRunAndHaveIDs(t *testing.T) {
	handler, _ := newCountingHandler(t)
	first, second := post(handler, "tool=count", `{}`, ""), post(handler, "tool=count", `{}`, "")
	assert.Regexp(t, `" [a-z0-9]{25} 1"`, first)
	assert.Regexp(t, `" [a-z0-9]{25} 2"`, second)
	assert.NotEqual(t, strings.Fields(first)[1], strings.Fields(second)[1])
}

func TestMemoryStoreStaysBounded(t *testing.T) {
	handler, runs := newCountingHandler(t)
	arguments := `{"text":"` + strings.Repeat("a", 300) + `"}`
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	const calls = 60_000
	for n := range calls {
		post(handler, formatQuery(n), arguments, "")
	}
	grown := heap() - before
	t.Log("the heap has grown by", grown)
	assert.Less(t, grown, int64(32<<20))

	assert.Contains(t, post(handler, formatQuery(calls-1), arguments, ""), " 60000\"")
	assert.Contains(t, post(handler, formatQuery(calls-49_000), arguments, ""), "may have taken place", "only its result was evicted")
	assert.EqualValues(t, calls, runs.Load())
}

// A sessionWriter saves the session when the response begins, as session libraries do.
type sessionWriter struct {
	http.ResponseWriter
	save func()
}

func (w sessionWriter) WriteHeader(status int) {
	w.save()
	w.ResponseWriter.WriteHeader(status)
}

func (w sessionWriter) Write(body []byte) (int, error) {
	w.save()
	return w.ResponseWriter.Write(body)
}

func TestResendGetsTheCookiesOfTheFirstRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler, runs := newCountingHandler(t)
		var cookies []string
		site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			before := runs.Load()
			save := sync.OnceFunc(func() {
				if runs.Load() > before {
					http.SetCookie(w, &http.Cookie{Name: "session", Value: "new"})
				}
			})
			handler.ServeHTTP(sessionWriter{w, save}, r)
			cookies = w.Header().Values("Set-Cookie")
		})
		for range 2 {
			assert.Contains(t, post(site, formatQuery(1), `{}`, "session=old"), "0001 1")
			assert.Equal(t, []string{"session=new"}, cookies)
		}
		handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return r.Header.Get("Cookie") == "session=old" }
		post(site, formatQuery(1), `{}`, "session=other")
		assert.Empty(t, cookies)

		time.Sleep(time.Minute)
		assert.Contains(t, post(site, formatQuery(1), `{}`, "session=old"), "may have taken place")
		assert.Empty(t, cookies, "the visitor may have a newer session, and a log may have given the ID away")
	})
}
