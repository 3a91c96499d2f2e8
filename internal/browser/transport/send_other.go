//go:build !js

package transport

import (
	"context"
	"time"
)

func send(context.Context, *Request) (*Response, error) {
	return nil, Rejection("there is no page to send from; in a test, use webmcptest.WithBackend")
}

// parseHTTPDate returns Unix time.
func parseHTTPDate(text string) (seconds int64, ok bool) {
	date, err := time.Parse("Mon, 02 Jan 2006 15:04:05 GMT", text)
	return date.Unix(), err == nil
}
