package fetchcases

// This file has the cases that take more than one step.

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"

	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

// postForResponse describes the Response to a POST.
func postForResponse(path string) request {
	return func(ctx context.Context) (any, error) {
		res, err := fetch.Post[fetch.Response](ctx, path, nil)
		if err != nil {
			return nil, err
		}
		address, err := url.ParseRequestURI(res.URL)
		if err != nil {
			return nil, err
		}
		return fmt.Sprintf("%d %s %s %q", res.Status, address.Path, res.Header["content-type"], res.Body), nil
	}
}

func readTwice(ctx context.Context) (any, error) {
	first, firstErr := fetch.Get[int](ctx, "/count")
	second, secondErr := fetch.Get[int](ctx, "/count")
	return fmt.Sprint(first, second), errors.Join(firstErr, secondErr)
}

// compareKeys returns the length of a write's Idempotency-Key, and whether the next write has another.
func compareKeys(ctx context.Context) (any, error) {
	first, firstErr := fetch.Post[string](ctx, "/key", nil)
	second, secondErr := fetch.Do[string](ctx, "DELETE", "/key", nil)
	return fmt.Sprint(len(first), second != "" && first != second), errors.Join(firstErr, secondErr)
}

func rotateToken(ctx context.Context) (any, error) {
	n := 0
	rotating := fetch.HeaderFunc("X-Token", func() string {
		n++
		return strconv.Itoa(n)
	})
	first, firstErr := fetch.Get[string](ctx, "/echo", rotating)
	second, secondErr := fetch.Get[string](ctx, "/echo", rotating)
	return first + ", " + second, errors.Join(firstErr, secondErr)
}

// canceled cancels a request once the site has it.
func canceled(method string) request {
	return func(ctx context.Context) (any, error) {
		requestCtx, cancel := context.WithCancel(ctx)
		go func() {
			defer cancel()
			_, _ = fetch.Get[struct{}](ctx, "/await-slow")
		}()
		return fetch.Do[struct{}](requestCtx, method, "/slow/"+method, nil)
	}
}

func canceledBefore(ctx context.Context) (any, error) {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	return fetch.Post[struct{}](ctx, "/echo", nil)
}
