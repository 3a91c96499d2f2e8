package webmcp

import (
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

var (
	// ErrUnsupported means that this page cannot use WebMCP. The error that
	// wraps it names the likeliest cause and its fix.
	ErrUnsupported = registry.ErrUnsupported
	// ErrNameTaken means that the page already has a tool of that name.
	ErrNameTaken = registry.ErrNameTaken
)

// The codes that the library gives to a failed call.
const (
	// CodeInvalidInput means that the arguments are invalid. The handler did not run.
	CodeInvalidInput = "invalid_input"
	// CodeToolError means that the handler returned an error without a code.
	CodeToolError = "tool_error"
	// CodeInternal means a panic, or an output that cannot be sent. The detail
	// goes to the console.
	CodeInternal = "internal"
	// CodeCanceled means that the call's context ended.
	CodeCanceled = "canceled"
	// CodeDeclined means that the person did not approve; see [Confirm].
	CodeDeclined = "declined"
	// CodePending means that the same call still waits in [Confirm], so this
	// repeat of it did not run. On a server, middleware sees it for a round that stops to ask.
	CodePending = "pending"
	// CodeUnavailable means that the tool cannot be reached: it has gone or changed,
	// the module did not load, the session has expired, or the page is leaving.
	CodeUnavailable = "unavailable"
)

// An Error is a failed call, as the agent sees it. A handler returns one,
// wrapped or not, to choose the code. [ExecuteTool] and [Tool.Call] return one
// for a call that failed.
type Error struct {
	// Code is a short word for programs, such as "out_of_stock".
	Code string
	// Message tells a model what went wrong and what to do next.
	Message string
	// MayHaveRun says that the action may have taken place all the same, as when
	// a payment timed out. The failure's outcome is then "unknown". A handler sets
	// it to have the agent check before repeating the call.
	MayHaveRun bool
	// Private says that Message is the text of a plain Go error, which was not
	// written for agents. A server logs it, and does not send it.
	Private bool

	cause error
	// notRun is true if the handler is known not to have started. MayHaveRun overrides it.
	notRun bool
	// omitSentence is true if the agent reads Message with no closing sentence.
	omitSentence bool
	// relayed marks another tool's failure. Its code describes that call, so a
	// handler that passes it on must not make it its own.
	relayed bool
}

// Error returns the message, or the code if there is none.
func (e *Error) Error() string {
	if e.Message == "" {
		return e.Code
	}
	return e.Message
}

// Unwrap returns the error that the handler or the middleware returned, so that
// [errors.Is] finds a sentinel in a failed call.
func (e *Error) Unwrap() error { return e.cause }

// As lets the library's transports read the outcome with [errors.As].
func (e *Error) As(target any) bool {
	failure, ok := target.(**envelope.Failure)
	if ok {
		*failure = e.toFailure()
	}
	return ok
}

// A BrowserError is a failure of the browser's API, rather than of a tool.
type BrowserError struct {
	// Name is the exception's name, such as "NotFoundError". It may be empty,
	// and it varies between browser versions.
	Name string
	// Message is the exception's message.
	Message string
}

// Error returns the name and the message.
func (e *BrowserError) Error() string {
	return "the browser refused: " + (*jsbridge.Exception)(e).Error()
}

// fromHost gives the adapter's error its public type.
func fromHost(err error) error {
	if thrown, ok := errors.AsType[*jsbridge.Exception](err); ok {
		return (*BrowserError)(thrown)
	}
	return err
}
