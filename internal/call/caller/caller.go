// Package caller defines the one context value through which a tool call reaches
// the transport that started it: the page, a server, an MCP session or a test.
// Each transport builds a [Caller], and package webmcp reads it.
package caller

import (
	"context"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// A Caller holds a transport's side of one call. Every member is optional.
type Caller struct {
	// CallID is the ID that the client chose. If it is empty, the call gets a random ID.
	CallID string
	// Confirm shows a prompt to the user. An error means that no answer is available, or none yet.
	Confirm func(context.Context, Prompt) (Answer, error)
	// Navigate receives the URL that a successful call passed to webmcp.Navigate.
	Navigate func(url string)
	// Progress receives the rate-limited reports of webmcp.ReportProgress, one at a time.
	Progress func(Progress)
	// Files holds the bytes of each webmcp.File in the arguments, and receives those of the result.
	Files *attachment.Set
	// Log receives the errors that the agent must not see, such as a panic and its stack.
	Log func(ctx context.Context, tool string, err error)
}

// ContextKey is the key of a *Caller, for a context type that implements Value itself.
type ContextKey struct{}

// With returns a context that carries c.
func With(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, ContextKey{}, &c)
}

// From returns a copy of the Caller in ctx, or the zero Caller.
// To override one member, set it on the copy and pass the copy to [With].
func From(ctx context.Context) Caller {
	if c, ok := ctx.Value(ContextKey{}).(*Caller); ok {
		return *c
	}
	return Caller{}
}

// A Prompt is the text of a confirmation dialog. It converts to webmcp.Prompt.
type Prompt struct{ Title, Message, Approve, Decline string }

// The defaults for the members of a Prompt.
const (
	DefaultTitle   = "Approve this action?"
	DefaultApprove = "Approve"
	DefaultDecline = "Cancel"
)

// An Answer is the user's response to a Prompt.
type Answer int

// The values of Answer.
const (
	Declined Answer = iota
	Approved
	Unanswered
)

// ErrUnanswered is the cause of the error that webmcp.Confirm returns for [Unanswered].
var ErrUnanswered = errors.New("the person did not answer")

// A Progress is one report of webmcp.ReportProgress. Both numbers are finite. Total is 0 if unknown.
type Progress struct {
	Done, Total float64
	Message     string
}
