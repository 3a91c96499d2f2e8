package webmcp

import (
	"bytes"
	"context"
	"sync/atomic"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
)

// An input holds a call's arguments for one layer: a middleware or the handler.
// After validation, exactly one of accepted and refusal is set.
type input struct {
	sent     []byte
	accepted *handler.Arguments
	refusal  *Error

	normalized []byte      // cached by normalize
	forwarded  atomic.Bool // accepted has been passed to the next layer
}

// browserArguments returns the input for the text that a host read, or for its read error.
func browserArguments(text []byte, readErr error) *input {
	if readErr != nil {
		return &input{refusal: invalidInput(readErr)}
	}
	return &input{sent: text}
}

func invalidInput(cause error) *Error {
	return &Error{Code: CodeInvalidInput, Message: cause.Error(), notRun: true, omitSentence: true}
}

// validateInput sets in.accepted or in.refusal, unless one is already set.
func (c *call) validateInput(ctx context.Context, in *input) {
	if in.accepted != nil || in.refusal != nil {
		return
	}
	defer func() {
		// A type's own unmarshaler may panic, and middleware must see that call too.
		if cause := recover(); cause != nil {
			in.refusal = c.failWithPanic(ctx, cause)
		}
	}()
	accepted, err := handler.Of(c.tool.Handler).Accept(in.sent, c.getFiles(ctx))
	if err != nil {
		in.refusal = invalidInput(err)
		return
	}
	in.accepted = accepted
}

// normalize returns the arguments as middleware sees them.
func (in *input) normalize() []byte {
	switch {
	case in.refusal != nil:
		in.normalized = in.sent
	case in.normalized == nil:
		in.normalized = in.accepted.JSON()
	}
	return in.normalized
}

// forward returns the next layer's input, given the arguments that middleware passed
// to next. They are validated again if it changed them, and decoded again for a
// second run, since the first run may have modified the decoded value.
func (in *input) forward(arguments []byte) *input {
	switch {
	case !bytes.Equal(arguments, in.normalized):
		return &input{sent: arguments}
	case in.refusal != nil:
		return &input{sent: in.sent, refusal: in.refusal}
	case in.forwarded.Swap(true):
		return &input{sent: in.normalized}
	}
	return &input{accepted: in.accepted, normalized: in.normalized}
}
