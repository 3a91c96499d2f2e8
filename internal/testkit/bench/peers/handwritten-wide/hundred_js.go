package main

import (
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/many"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/hand"
)

// hundred returns a function for each of a hundred tools whose types all differ.
func hundred() []func(name string) {
	return slices.Concat(
		ten[bool](), ten[string](), ten[int8](), ten[int16](), ten[int32](),
		ten[int64](), ten[uint8](), ten[uint16](), ten[uint32](), ten[uint64](),
	)
}

func ten[A any]() []func(name string) {
	return []func(name string){
		one[A, bool], one[A, string], one[A, int8], one[A, int16], one[A, int32],
		one[A, int64], one[A, uint8], one[A, uint16], one[A, uint32], one[A, uint64],
	}
}

func one[A, B any](name string) {
	hand.Register(name, catalog.Description, many.Search[many.Tag[A, B]])
}
