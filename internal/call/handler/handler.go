// Package handler holds what a tool's handler is made of: its schemas, and the
// steps from a call's arguments to its result.
package handler

import (
	"context"
	"errors"
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// A Handler does not change once it is made. [Typed], [Raw] and [Relayed] make one.
type Handler struct {
	// Err is a definition error, which waits for the tool's name. If it is set, nothing else is.
	Err error
	// InputSchema and OutputSchema are as published.
	InputSchema, OutputSchema []byte
	// Notes are warnings on the Go types, for lint.
	Notes []string
	// Codecs are those of WithCodec.
	Codecs Codecs
	// Run is the author's function.
	Run func(ctx context.Context, in any) (out any, err error)

	input, output lazyValidator
	// decode may change the arguments to just what it has decoded.
	decode       func(arguments jsontree.Node, memoryBudget int, files *attachment.Set) (in any, err error)
	encode       func(out any, files *attachment.Set) ([]byte, error)
	needsRecheck bool // nothing guarantees that what encode writes has the published shape
}

// A lazyValidator compiles a published schema when a call first needs it, so that start-up does not pay.
type lazyValidator struct {
	once     sync.Once
	compiled *validate.Schema
	shape    *typeinfo.Shape // of a typed input
}

func (c *lazyValidator) get(published []byte, ref string) *validate.Schema {
	c.once.Do(func() {
		if c.compiled == nil {
			c.compiled = validate.Load(published, ref)
		}
		if c.shape != nil {
			c.compiled.RequireExactKeys(c.shape)
		}
	})
	return c.compiled
}

func (h *Handler) getInputValidator() *validate.Schema { return h.input.get(h.InputSchema, "#") }

// Describe returns what is published of a tool that has this handler.
func (h *Handler) Describe(
	name, title, description string, hints descriptor.Hints, exposedTo, composedUnder []string,
) descriptor.Descriptor {
	return descriptor.Descriptor{
		Name:          name,
		Title:         title,
		Description:   description,
		InputSchema:   h.InputSchema,
		OutputSchema:  h.OutputSchema,
		Hints:         hints,
		ExposedTo:     exposedTo,
		ComposedUnder: composedUnder,
	}
}

// Arguments are those of one call: repaired, checked and decoded.
type Arguments struct {
	// Value is what Run takes.
	Value   any
	checked jsontree.Node
}

// JSON returns the arguments as the handler gets them.
func (a *Arguments) JSON() []byte { return a.checked.JSON() }

// Canonical returns a text that equal arguments share.
func (a *Arguments) Canonical() string { return a.checked.Canonical() }

// Accept repairs, checks and decodes a call's arguments. files may be nil.
func (h *Handler) Accept(text []byte, files *attachment.Set) (*Arguments, error) {
	checked, memoryBudget, err := h.getInputValidator().Arguments(text)
	if err != nil {
		return nil, err
	}
	value, err := h.decode(checked, memoryBudget, files)
	if err != nil {
		return nil, err
	}
	return &Arguments{value, checked}, nil
}

// Encode returns the result for what Run gave. files, if not nil, receives its files.
func (h *Handler) Encode(out any, files *attachment.Set) ([]byte, error) {
	result, err := h.encode(out, files)
	if err == nil && h.needsRecheck {
		err = h.CheckResult(result)
	}
	return result, err
}

var (
	// ErrNilFunc is the definition error for a handler without a function.
	ErrNilFunc    = errors.New("the handler's function is nil")
	errOwnIsError = errors.New(`a top-level "isError" marks a failed call; rename it, and return an error to fail`)
)

// CheckResult validates a result that no Go type guarantees against the published shape.
func (h *Handler) CheckResult(result []byte) error {
	v, err := jsontree.Read(string(result), jsontree.DocumentDepth)
	switch {
	case err != nil:
		return err
	case v.Kind() != jsontree.Object:
		return errors.New("the result is not a JSON object")
	case v.Get("isError").Exists():
		return errOwnIsError
	}
	return h.output.get(h.OutputSchema, envelope.SuccessRef).Validate(v, validate.ShapeOnly)
}
