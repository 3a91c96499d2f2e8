package server

import (
	"context"
	"net/http"
	"sync"
)

type requestKey struct{}

type requestInfo struct {
	request *http.Request

	mu         sync.Mutex
	setCookies []string
}

// WithRequest returns a context for which [RequestFrom] returns r.
func WithRequest(ctx context.Context, r *http.Request) context.Context {
	return context.WithValue(ctx, requestKey{}, &requestInfo{request: r})
}

// RequestFrom returns the HTTP request of the call in ctx, whose body has been read.
// It returns nil unless a remote.Handler or mcpbridge.NewHandler received the call.
func RequestFrom(ctx context.Context) *http.Request {
	if info, ok := ctx.Value(requestKey{}).(*requestInfo); ok {
		return info.request
	}
	return nil
}

// AddSetCookies adds Set-Cookie values to the response to the call in ctx. Only a remote.Handler sends them.
func AddSetCookies(ctx context.Context, values []string) {
	if info, ok := ctx.Value(requestKey{}).(*requestInfo); ok {
		info.mu.Lock()
		defer info.mu.Unlock()
		info.setCookies = append(info.setCookies, values...)
	}
}

// WriteSetCookies adds the values of [AddSetCookies] to header. ctx must come from [WithRequest].
func WriteSetCookies(ctx context.Context, header http.Header) {
	info := ctx.Value(requestKey{}).(*requestInfo)
	info.mu.Lock()
	defer info.mu.Unlock()
	for _, value := range info.setCookies {
		header.Add("Set-Cookie", value)
	}
}
