//go:build !js

package remote_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestRejectedCallIsNotRead(t *testing.T) {
	handler, _ := newCountingHandler(t)
	p := openTab(t, handler)
	handler.Allow = rejectAll
	for _, query := range []string{"tool=unknown", "tool=count", p.query.Encode()} {
		body := strings.NewReader(`{"text":"a"}`)
		assert.Contains(t, p.send("POST", query, body).Body.String(), "not offered")
		assert.EqualValues(t, body.Size(), body.Len())
	}
}

func TestLargeCallsShareAMemoryBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sleep := webmcp.Func(func(_ context.Context, in note) (int, error) {
			time.Sleep(time.Duration(len(in.Text)) * 10 * time.Microsecond)
			return len(in.Text), nil
		})
		p := openTab(t, newHandler(t, webmcp.Tool{Name: "sleep", Description: "Sleeps.", Handler: sleep}))
		large := `{"text":"` + strings.Repeat("a", 4_000_000) + `"}`
		var calls sync.WaitGroup
		for range 3 {
			calls.Go(func() {
				assert.Contains(t, p.send("POST", "tool=sleep", strings.NewReader(large)).Body.String(), "4000000")
			})
		}
		synctest.Wait()
		for _, body := range []io.Reader{strings.NewReader(large), iotest.HalfReader(strings.NewReader(large))} {
			busy := p.send("POST", "tool=sleep", body)
			assert.Equal(t, http.StatusServiceUnavailable, busy.Code)
			assert.Equal(t, "1", busy.Header().Get("Retry-After"))
		}
		assert.Equal(t, http.StatusOK, p.send("POST", "tool=sleep", strings.NewReader(`{}`)).Code, "a small call does not wait")
		calls.Wait()
		assert.Equal(t, http.StatusOK, p.send("POST", "tool=sleep", strings.NewReader(large)).Code)
	})
}

// A pipeListener accepts one end of a net.Pipe, whose deadlines follow the fake clock.
type pipeListener struct {
	net.Listener
	conn net.Conn
}

func (l *pipeListener) Accept() (net.Conn, error) {
	conn := l.conn
	if l.conn = nil; conn == nil {
		return nil, io.EOF
	}
	return conn, nil
}

func (*pipeListener) Close() error { return nil }

func TestStalledUploadTimesOut(t *testing.T) {
	for _, c := range []struct {
		tool                 string
		length, sent, status int
	}{
		{"count", 100, 1, http.StatusRequestTimeout},
		{"count", 4_000_000, 3_000_000, http.StatusRequestTimeout},
		{"unknown", 100, 1, http.StatusOK},
	} {
		synctest.Test(t, func(t *testing.T) {
			handler, _ := newCountingHandler(t)
			client, conn := net.Pipe()
			defer client.Close()
			_ = http.Serve(&pipeListener{conn: conn}, handler) // it returns once it has accepted the connection
			start := time.Now()
			const format = "POST /?tool=%s HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
			fmt.Fprintf(client, format, c.tool, c.length, strings.Repeat(" ", c.sent))
			response, err := http.ReadResponse(bufio.NewReader(client), httptest.NewRequest("POST", "/", nil))
			require.NoError(t, err)
			defer response.Body.Close()
			assert.Equal(t, c.status, response.StatusCode)
			assert.LessOrEqual(t, time.Since(start), 11*time.Second)
			time.Sleep(time.Second) // net/http lingers before it closes
		})
	}
}
