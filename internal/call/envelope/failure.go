package envelope

import (
	"errors"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// An Outcome tells the agent whether a failed call is safe to repeat. It is empty
// for a handler's own error, whose message describes what happened.
type Outcome string

// The values of the member "outcome" of a failure object.
const (
	NotRun  Outcome = "not_run"
	Unknown Outcome = "unknown"
)

// OutcomeOf returns [Unknown] if mayHaveRun, and otherwise [NotRun].
func OutcomeOf(mayHaveRun bool) Outcome {
	if mayHaveRun {
		return Unknown
	}
	return NotRun
}

// The closing sentences for [NotRun] and [Unknown].
const (
	NothingRan = "Nothing ran."
	MayHaveRun = "The action may have taken place; check before repeating it."
)

func (o Outcome) sentence() string {
	if o == NotRun {
		return NothingRan
	}
	return MayHaveRun
}

// Messages that several transports use.
const (
	// SiteFault replaces the text of an error that the agent must not see.
	SiteFault = "The tool failed because of a fault in the site."
	// Gone is the message for a call to an unregistered tool.
	Gone = "This tool is no longer offered; list the tools again."
)

// ErrMayHaveRun is in the chain of an error after which the action may have
// taken place, such as the error of a write that got no response.
var ErrMayHaveRun = errors.New("the action may have taken place")

// A Failure is a failed call as it crosses a transport.
//
// A handler that only forwards its call, as to a server, returns the *Failure that
// it received, unwrapped, and the call keeps that code and outcome. In the other
// direction, errors.AsType[*Failure] converts a *webmcp.Error.
type Failure struct {
	Code string
	// Message has no closing sentence; see [Failure.Text].
	Message string
	Outcome Outcome
	// OmitSentence is set where Message is complete, as for a validation error.
	OmitSentence bool
}

// NewFailure returns a Failure whose text ends in the closing sentence for outcome.
func NewFailure(code, message string, outcome Outcome) *Failure {
	return &Failure{Code: code, Message: message, Outcome: outcome}
}

// Error returns the message.
func (f *Failure) Error() string { return f.Message }

// Text returns what the agent reads: the message and, once, the closing sentence.
func (f *Failure) Text() string {
	if f.Outcome == "" || f.OmitSentence || strings.HasSuffix(f.Message, f.Outcome.sentence()) {
		return f.Message
	}
	return strings.TrimSuffix(f.Message, ".") + ". " + f.Outcome.sentence()
}

// JSON returns the failure object.
func (f *Failure) JSON() []byte {
	b := jsontree.AppendString([]byte(`{"isError":true,"code":`), f.Code)
	if f.Outcome != "" {
		b = jsontree.AppendString(append(b, `,"outcome":`...), string(f.Outcome))
	}
	b = jsontree.AppendString(append(b, `,"content":[{"type":"text","text":`...), f.Text())
	return append(b, "}]}"...)
}

// DecodeFailure is the inverse of [Failure.JSON], given the object's members. It
// ignores an outcome that it does not know.
func DecodeFailure(code, text, outcome string) *Failure {
	f := &Failure{Code: code, Message: text}
	if outcome == string(NotRun) || outcome == string(Unknown) {
		f.Outcome = Outcome(outcome)
		f.Message = strings.TrimSuffix(text, " "+f.Outcome.sentence())
		f.OmitSentence = f.Message == text
	}
	return f
}
