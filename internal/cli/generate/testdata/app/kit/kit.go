// Package kit makes tools of any type.
package kit

import (
	"context"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type Store[T any] struct{ item T }

func NewStore[T any](item T) *Store[T] { return &Store[T]{item} }

func (s *Store[Item]) Tool() webmcp.Tool { return getter(func() []Item { return []Item{s.item} }) }

func getter[Out any](get func() Out) webmcp.Tool {
	run := func(context.Context, struct{}) (Out, error) { return get(), nil }
	return webmcp.Tool{Name: "get", Description: "Get it.", Handler: webmcp.Func(run)}
}
