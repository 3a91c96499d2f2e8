package webmcp

import (
	"cmp"
	"context"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

// classify converts the error of a handler or a middleware to a new Error that
// wraps it. afterSuccess is true if a middleware failed after the handler succeeded.
func (c *call) classify(ctx context.Context, err error, afterSuccess bool) *Error {
	coded, isCoded := errors.AsType[*Error](err)
	var failure *Error
	switch {
	case isCoded && !coded.relayed:
		failure = fromFailure(coded.toFailure())
		failure.Private = coded.Private
	case isContextError(ctx, err):
		return canceled(err, c.hasRun())
	case isCoded:
		failure = c.wrapPlainError(err, afterSuccess || coded.hasSentence())
		// Text that was wrapped around the relayed message is a plain error's text.
		failure.Private = coded.Private || failure.Message != coded.Error()
	default:
		failure = c.wrapPlainError(err, afterSuccess)
	}
	failure.cause = err
	if errors.Is(err, envelope.ErrMayHaveRun) {
		failure.MayHaveRun, failure.omitSentence = true, false
	}
	if failure.notRun && c.hasRun() { // a middleware called next more than once
		failure.MayHaveRun = true
	}
	return failure
}

// wrapPlainError returns the failure for an error that has no code of its own.
func (c *call) wrapPlainError(err error, addSentence bool) *Error {
	failure := newFailure(CodeToolError, err.Error(), c.hasRun())
	failure.omitSentence = !addSentence
	failure.Private = true
	return failure
}

// isContextError reports whether ctx has ended and err is its error or its cause.
func isContextError(ctx context.Context, err error) bool {
	return ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx)))
}

// newFailure returns an Error whose outcome is known to the library.
func newFailure(code, message string, mayHaveRun bool) *Error {
	return &Error{Code: code, Message: message, MayHaveRun: mayHaveRun, notRun: !mayHaveRun}
}

func canceled(cause error, mayHaveRun bool) *Error {
	failure := newFailure(CodeCanceled, "The call was canceled or timed out.", mayHaveRun)
	failure.cause = cause
	return failure
}

// failInternally logs detail for the developer, and returns a generic failure for the agent.
func (c *call) failInternally(ctx context.Context, detail error) *Error {
	if log := caller.From(ctx).Log; log != nil {
		log(ctx, c.tool.Name, detail)
	} else {
		host.Log(toolError(c.tool.Name, detail).Error())
	}
	failure := newFailure(CodeInternal, envelope.SiteFault, c.hasRun())
	failure.cause = detail
	return failure
}

// relay prepares err, the error of a call made with ctx, for the code that made the call.
// Inside another call the message gets no closing sentence: a handler may quote it,
// and the inner call's outcome is not the outer call's.
func relay(ctx context.Context, err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.relayed = true
		if callOf(ctx) == nil {
			failure.Message = failure.toFailure().Text()
		}
	}
	return err
}

// fromFailure converts a failure that crossed a transport.
func fromFailure(f *envelope.Failure) *Error {
	return &Error{
		Code:         cmp.Or(f.Code, CodeToolError),
		Message:      f.Message,
		MayHaveRun:   f.Outcome == envelope.Unknown,
		notRun:       f.Outcome == envelope.NotRun,
		omitSentence: f.OmitSentence,
	}
}

// toFailure converts e for a transport.
func (e *Error) toFailure() *envelope.Failure {
	f := &envelope.Failure{Code: cmp.Or(e.Code, CodeToolError), Message: e.Error(), OmitSentence: e.omitSentence}
	if e.MayHaveRun || e.notRun {
		f.Outcome = envelope.OutcomeOf(e.MayHaveRun)
	}
	return f
}

func (e *Error) hasSentence() bool { return (e.MayHaveRun || e.notRun) && !e.omitSentence }
