//go:build !oracle

package main

import (
	"context"

	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func call[In, Out any](arguments []byte, fn func(context.Context, In) (Out, error)) ([]byte, error) {
	handler := webmcp.Func(fn)
	calls = nil // defining the tool may try a type's methods
	return webmcp.Tool{Name: "check", Description: "Converts a value.", Handler: handler}.Call(context.Background(), arguments)
}

func encodeOutput[T any](value *T) ([]byte, error) {
	return call(nil, func(context.Context, struct{}) (*T, error) { return value, nil })
}

func decodeInput[T any](text []byte) (value *T, err error) {
	_, err = call(text, func(_ context.Context, in T) (struct{}, error) {
		value = &in
		return struct{}{}, nil
	})
	return value, err
}

func encodeBody(value any) ([]byte, error) { return codec.MarshalStandard(value) }

func decodeResponse[T any](text []byte) (*T, error) {
	value := new(T)
	return value, codec.UnmarshalStandard(text, value)
}
