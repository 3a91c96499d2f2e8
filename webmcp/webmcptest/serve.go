package webmcptest

import (
	"cmp"
	"context"
	"errors"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// A servedResponse is a response as a script sees it, with the cookies that a script cannot read.
type servedResponse struct {
	transport.Response
	cookies []*http.Cookie
}

// serveRequest runs the handler, and waits for it no longer than ctx lasts. The handler
// gets the cancellation of ctx, and none of its values.
func serveRequest(ctx context.Context, site http.Handler, r *http.Request) (*servedResponse, error) {
	serverCtx, cancel := context.WithCancel(context.Background())
	defer cancel()
	recorder := httptest.NewRecorder()
	done := make(chan error, 1)
	go func() {
		abortErr := http.ErrAbortHandler
		defer func() {
			logPanic(recover())
			done <- abortErr
		}()
		site.ServeHTTP(recorder, r.WithContext(serverCtx))
		abortErr = nil
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case abortErr := <-done:
		if err := cmp.Or(ctx.Err(), abortErr); err != nil {
			return nil, err
		}
		return readResponse(recorder, r.Method), nil
	}
}

// logPanic reports a handler's panic as a server does, which then drops the connection.
func logPanic(cause any) {
	err, _ := cause.(error)
	if cause != nil && !errors.Is(err, http.ErrAbortHandler) {
		log.Print("webmcptest: the site's handler panicked: ", diagnostic.Panic(cause))
	}
}

func readResponse(recorder *httptest.ResponseRecorder, method string) *servedResponse {
	response := recorder.Result()
	defer response.Body.Close()
	a := &servedResponse{cookies: response.Cookies()}
	a.Status = response.StatusCode
	if method != "HEAD" && a.Status != http.StatusNoContent && a.Status != http.StatusResetContent {
		a.Body = recorder.Body.Bytes()
	}
	// A server guesses the type after WriteHeader too, and the recorder does not.
	if _, typed := response.Header["Content-Type"]; !typed && len(a.Body) > 0 {
		response.Header.Set("Content-Type", http.DetectContentType(a.Body))
	}
	response.Header.Del("Set-Cookie")
	a.Header = map[string]string{}
	for name, values := range response.Header {
		a.Header[strings.ToLower(name)], _ = charmap.ISO8859_1.NewDecoder().String(strings.Join(values, ", ")) // every byte is a character
	}
	return a
}
