package handler

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"sync/atomic"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// Typed makes a handler for Go types. run takes a pointer to in, and returns a pointer to out.
func Typed(source *Source, in, out reflect.Type, opts *Options, run func(context.Context, any) (any, error)) *Handler {
	if opts.Err != nil {
		return &Handler{Err: opts.Err}
	}
	sets := source.SetsFor(opts)
	input, err := source.schema(sets, in, typeinfo.Input, opts)
	if err != nil {
		return &Handler{Err: err}
	}
	output, err := source.schema(sets, out, typeinfo.Output, opts)
	if err != nil {
		return &Handler{Err: err}
	}
	h := &Handler{InputSchema: input.JSON, OutputSchema: output.JSON, Codecs: opts.Codecs, Run: run, needsRecheck: output.NeedsRecheck}
	h.Notes = append(append(h.Notes, input.Notes...), output.Notes...)
	h.input.shape = input.Shape
	h.decode = func(arguments jsontree.Node, memoryBudget int, files *attachment.Set) (any, error) {
		return h.decodeTyped(input.Shape, arguments, memoryBudget, files)
	}
	h.encode = (&typedEncoder{Schema: output}).encode
	return h
}

func (h *Handler) decodeTyped(s *typeinfo.Shape, arguments jsontree.Node, memoryBudget int, files *attachment.Set) (any, error) {
	in, value := s.New()
	rounded, err := codec.Decode(s, arguments, value, memoryBudget, files)
	switch {
	case errors.Is(err, codec.ErrMemoryLimit):
		return nil, validate.ErrMemory
	case err != nil:
		return nil, err
	case rounded: // what is checked must be what arrives
		if err := h.getInputValidator().Recheck(arguments); err != nil {
			return nil, diagnostic.Wrap("once rounded to the 7 digits or so that a 32-bit float holds:\n", err)
		}
	}
	return in, nil
}

type typedEncoder struct {
	*Schema
	lastSize atomic.Int64 // results of one tool tend to be alike, and growing a buffer is slow
}

func (e *typedEncoder) encode(out any, files *attachment.Set) ([]byte, error) {
	s, v := e.Shape, reflect.ValueOf(out).Elem()
	for s.Kind == typeinfo.Pointer {
		if v.IsNil() {
			return nil, errors.New("the handler returned a nil pointer and no error")
		}
		s, v = s.Elem, v.Elem()
	}
	b := make([]byte, 0, e.lastSize.Load()+32)
	if e.Wrapped {
		b = append(b, envelope.WrapStart...)
	}
	b, err := codec.Append(b, s, v, files)
	if err != nil {
		return nil, err
	}
	if e.Wrapped {
		b = append(b, envelope.WrapEnd...)
	}
	e.lastSize.Store(int64(len(b)))
	hasDynamicKeys := s.Target().Kind == typeinfo.Map || s.Target().CatchAll != nil
	if !e.Wrapped && hasDynamicKeys && hasIsError(b) {
		return nil, errOwnIsError
	}
	return b, nil
}

// hasIsError reports whether an object has a member of that name.
func hasIsError(object []byte) bool {
	if !bytes.Contains(object, []byte(`"isError":`)) {
		return false
	}
	v, _ := jsontree.Read(string(object), jsontree.DocumentDepth) // the encoder wrote it
	return v.Get("isError").Exists()
}
