package openapi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/server"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// maxResponseBytes limits the body of the API's response.
const maxResponseBytes = 4 << 20

var errResponseTooLarge = errors.New("openapi: the response exceeds the limit of 4 MiB")

// call serves one tool call with the API's handler.
func (e *endpoint) call(ctx context.Context, text jsontext.Value) (jsontext.Value, error) {
	arguments, err := jsontree.Parse(text, jsontree.DocumentDepth)
	if err != nil {
		return nil, err
	}
	requestCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	r, err := e.newRequest(requestCtx, &arguments)
	if err != nil {
		return nil, envelope.NewFailure(webmcp.CodeInvalidInput, err.Error(), envelope.NotRun)
	}
	w := &recorder{header: http.Header{}, cancel: cancel}
	w.serve(e.api, r)
	server.AddSetCookies(ctx, w.header.Values("Set-Cookie"))

	switch {
	case ctx.Err() != nil && (w.status/100 != 2 || !e.isWrite()):
		return nil, ctx.Err()
	case cmp.Or(w.status, http.StatusOK)/100 != 2:
		return nil, e.explainStatus(ctx, w)
	case w.isTooLarge:
		return nil, e.newFailure(webmcp.CodeToolError, "The response is over the limit of 4 MiB. Ask for less, with a filter or a page size.")
	}
	return e.readResult(ctx, w)
}

// readResult converts the body of a 2xx response.
func (e *endpoint) readResult(ctx context.Context, w *recorder) (jsontext.Value, error) {
	body := w.body.Bytes()
	if len(bytes.TrimSpace(body)) == 0 || e.method == http.MethodHead {
		return e.output.empty.JSON(), nil
	}
	mediaType := stripParameters(cmp.Or(w.header.Get("Content-Type"), http.DetectContentType(body)))
	if mediaType == "text/html" || mediaType == "application/xhtml+xml" {
		return nil, e.newFailure(webmcp.CodeUnavailable, "The API returned an HTML page instead of data. "+signInAdvice)
	}
	result, err := jsontree.Parse(body, jsontree.DocumentDepth)
	isDeclaredText := e.output.isText && (err != nil || !e.output.isJSON || !anyJSONType.MatchString(mediaType))
	isUndeclaredText := err != nil && !e.output.isJSON && textType.MatchString(mediaType)
	switch {
	case (isDeclaredText || isUndeclaredText) && utf8.Valid(body):
		result = jsontree.Str(string(body))
	case err != nil:
		return nil, e.logFailure(ctx, "", fmt.Errorf("the %s response is neither JSON nor declared as text: %w", mediaType, err))
	case result.Kind == jsontree.Null:
		result = e.output.empty
	default:
		e.doc.filter(response, &result, e.output.sources...)
	}
	return result.JSON(), nil
}

// A recorder is the http.ResponseWriter of an API request.
type recorder struct {
	header     http.Header
	status     int // 0 until the handler writes
	body       bytes.Buffer
	isTooLarge bool
	cancel     context.CancelFunc // ends the request, so that a streaming handler stops
}

func (w *recorder) serve(api http.Handler, r *http.Request) {
	defer func() {
		if w.isTooLarge {
			_ = recover() // huma and httputil.ReverseProxy panic after a failed write
		}
	}()
	api.ServeHTTP(w, r)
}

func (w *recorder) Header() http.Header { return w.header }

func (w *recorder) WriteHeader(status int) {
	if w.status == 0 && status >= http.StatusOK {
		w.status = status
	}
}

func (w *recorder) Write(data []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	if w.isTooLarge || w.body.Len()+len(data) > maxResponseBytes {
		w.isTooLarge = true
		w.cancel()
		return 0, errResponseTooLarge
	}
	return w.body.Write(data)
}

// Flush is for handlers that require an http.Flusher.
func (w *recorder) Flush() {}
