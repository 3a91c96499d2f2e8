//go:build !js

package remote_test

import (
	"context"
	"log"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func ExampleSyncTools() {
	ctx := context.Background()
	err := remote.SyncTools(ctx, "/tools?page=cart", func(tools []webmcp.Tool) []webmcp.Tool {
		return slices.DeleteFunc(tools, func(tool webmcp.Tool) bool { return !tool.Annotations.ReadOnlyHint })
	})
	if err != nil {
		log.Print(err)
	}
	log.Fatal(webmcp.Serve(ctx))
}

var refund = webmcp.Tool{
	Name:        "refund",
	Description: "Refunds the last order.",
	Handler: webmcp.Func(func(ctx context.Context, _ struct{}) (string, error) {
		return "refunded", webmcp.Confirm(ctx, webmcp.Prompt{Title: "Refund?"})
	}),
}

// An interceptor receives each POST, and the Handler as next.
type interceptor func(w http.ResponseWriter, r *http.Request, next http.Handler)

// connectClient returns a visitor, and tool as the Go client lists it.
func connectClient(t *testing.T, tool webmcp.Tool, intercept interceptor) (testing.TB, webmcp.Tool) {
	handler, err := remote.NewHandler(tool)
	require.NoError(t, err)
	visitor := webmcptest.WithBackend(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			intercept(w, r, handler)
		} else {
			handler.ServeHTTP(w, r)
		}
	}))
	tools, err := remote.Tools(visitor.Context(), "/tools")
	require.NoError(t, err)
	return visitor, tools[0]
}

func requireError(t *testing.T, err error) *webmcp.Error {
	t.Helper()
	var failure *webmcp.Error
	require.ErrorAs(t, err, &failure)
	return failure
}

func TestAnAnswerWhileOffline(t *testing.T) {
	t.Parallel()
	visitor, tool := connectClient(t, refund, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Query().Has("webmcp-answer") {
			panic(http.ErrAbortHandler)
		}
		next.ServeHTTP(w, r)
	})
	for approve, expectedCode := range map[bool]string{false: webmcp.CodeDeclined, true: webmcp.CodeUnavailable} {
		_, err := webmcptest.Call[string](webmcptest.WithAnswer(visitor, func(webmcp.Prompt) bool { return approve }), tool, nil)
		assert.Equal(t, expectedCode, requireError(t, err).Code)
		assert.Equal(t, approve, requireError(t, err).MayHaveRun)
	}
}

func TestACanceledServerCallIsCanceled(t *testing.T) {
	t.Parallel()
	var cancel context.CancelFunc
	ids := make(chan string, 2)
	visitor, tool := connectClient(t, refund, func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		if id := r.URL.Query().Get("webmcp-cancel"); id != "" {
			ids <- id
			return
		}
		ids <- r.URL.Query().Get("webmcp-id")
		cancel()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(visitor.Context())
	defer cancel()
	_, err := tool.Call(ctx, nil)
	assert.Equal(t, webmcp.CodeCanceled, requireError(t, err).Code)
	assert.True(t, requireError(t, err).MayHaveRun)
	callID := <-ids
	assert.Equal(t, callID, <-ids, "the cancellation names the call")
}

func TestAResponseThatIsNotTheHandlers(t *testing.T) {
	t.Parallel()
	for status, expected := range map[int]string{
		401: "Ask the person to sign in, or to reload the page.",
		404: "The server answered 404.",
		413: "The server answered 413; the request is too large, so send less.",
		429: "The server answered 429; try again in 37 seconds.",
		503: "The server answered 503; try again in 37 seconds.",
	} {
		for _, isReadOnly := range []bool{false, true} {
			listed := refund
			listed.Annotations.ReadOnlyHint = isReadOnly
			visitor, tool := connectClient(t, listed, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
				w.Header().Set("Retry-After", "37")
				w.WriteHeader(status)
			})
			_, err := webmcptest.Call[string](visitor, tool, nil)
			assert.Contains(t, requireError(t, err).Message, expected)
			assert.Equal(t, !isReadOnly || status >= 500, requireError(t, err).MayHaveRun, "status %d, read-only %t", status, isReadOnly)
		}
	}
}

func TestACallIsRetriedWhileInstancesRejectItsDefinition(t *testing.T) {
	t.Parallel()
	changed := refund
	changed.Description = "Refunds an order."
	otherInstance, err := remote.NewHandler(changed)
	require.NoError(t, err)
	requestCount, period := 0, 2 // one request in each period reaches an instance with the listed definition
	visitor, tool := connectClient(t, refund, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		requestCount++
		if requestCount%period != 0 {
			next = otherInstance
		}
		next.ServeHTTP(w, r)
	})
	visitor = webmcptest.WithAnswer(visitor, func(webmcp.Prompt) bool { return true })
	result, err := webmcptest.Call[string](visitor, tool, nil)
	require.NoError(t, err)
	assert.Equal(t, "refunded", result)

	requestCount, period = 0, 100
	_, err = webmcptest.Call[string](visitor, tool, nil)
	assert.Equal(t, webmcp.CodeUnavailable, requireError(t, err).Code)
	assert.Equal(t, 8, requestCount)
}

func TestARejectionFromTheListedStoreDidNotRun(t *testing.T) {
	t.Parallel()
	restarted, err := remote.NewHandler(refund)
	require.NoError(t, err)
	for _, isRestarted := range []bool{false, true} {
		visitor, tool := connectClient(t, refund, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if isRestarted {
				next = restarted
			}
			next.(*remote.Handler).Allow = func(*http.Request, webmcp.Tool) bool { return false }
			next.ServeHTTP(w, r)
		})
		_, err := webmcptest.Call[string](visitor, tool, nil)
		assert.Equal(t, isRestarted, requireError(t, err).MayHaveRun)
	}
}

func TestFilesPassThroughTheGoClient(t *testing.T) {
	t.Parallel()
	type document struct {
		File webmcp.File `json:"file"`
	}
	rename := func(_ context.Context, in document) (document, error) {
		in.File.Name = "copy of " + in.File.Name
		return in, nil
	}
	listed := webmcp.Tool{Name: "copy", Description: "Copies a file.", Handler: webmcp.Func(rename)}
	visitor, tool := connectClient(t, listed, func(w http.ResponseWriter, r *http.Request, next http.Handler) { next.ServeHTTP(w, r) })
	sent := webmcp.File{Name: "a.bin", MediaType: "application/octet-stream", Data: []byte{0, 255, 1}}
	out, err := webmcptest.Call[document](visitor, tool, document{sent})
	require.NoError(t, err)
	sent.Name = "copy of a.bin"
	assert.Equal(t, sent, out.File)
}
