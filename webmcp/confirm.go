package webmcp

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// A Prompt is the text of a [Confirm] dialog. All of it is shown as plain text.
type Prompt struct {
	// Title is the question, such as "Pay $42.00?". It or Message is required.
	Title string
	// Message gives the details. Line breaks are kept.
	Message string
	// Approve labels the button that approves. The default is "Approve".
	Approve string
	// Decline labels the button that declines. The default is "Cancel".
	Decline string
}

// Confirm asks the person to approve an action, in a modal dialog on the page,
// and returns nil only if they do. A handler returns any error as it is.
//
// Only a real click on the approve button counts, by pointer or key, and not in
// the first half second. The other button, Escape, two minutes without an answer
// and a page that removes the dialog give an [*Error] with [CodeDeclined].
// The dialog waits behind any other, and closes when ctx ends.
//
// From here until the call has its result, a repeat of it with the same arguments
// does not run, and fails with [CodePending].
//
// On a server, what comes before Confirm runs again, so ask before changing
// anything. The first run stops here, with an error and a canceled ctx, and the
// prompt goes to the person: under package remote as the page's dialog, and under
// mcpbridge.AddTools as an elicitation. The call then starts over, and Confirm
// returns nil only for the very prompt that they approved. A prompt that has
// changed is asked afresh, and one call may ask eight times. Where nobody can be
// asked, Confirm fails; a test answers with webmcptest.WithAnswer.
//
// An agent that can also drive the mouse can click the button, so the server
// must still authorize the action.
func Confirm(ctx context.Context, p Prompt) error {
	if strings.TrimSpace(p.Title+p.Message) == "" {
		return errors.New("webmcp: Confirm needs a Title or a Message")
	}
	answer, err := requestAnswer(ctx, caller.Prompt{
		Title:   cmp.Or(p.Title, caller.DefaultTitle),
		Message: p.Message,
		Approve: cmp.Or(p.Approve, caller.DefaultApprove),
		Decline: cmp.Or(p.Decline, caller.DefaultDecline),
	})
	switch {
	case errors.Is(err, host.ErrDuplicate):
		return &Error{Code: CodePending, Message: "The same call is still open, so this repeat did not run."}
	case err != nil:
		return diagnostic.Wrap("webmcp: Confirm: ", fromHost(err))
	case answer == caller.Approved:
		return nil
	case answer == caller.Unanswered:
		const message = "The person did not answer. Ask them before trying again."
		return &Error{Code: CodeDeclined, Message: message, cause: caller.ErrUnanswered}
	}
	return &Error{Code: CodeDeclined, Message: "The person declined. Do not try again unless they ask."}
}

// requestAnswer shows prompt through the Caller in ctx or, by default, in the page's dialog.
func requestAnswer(ctx context.Context, prompt caller.Prompt) (caller.Answer, error) {
	if err := ctx.Err(); err != nil {
		return caller.Declined, err
	}
	confirm := caller.From(ctx).Confirm
	if confirm == nil {
		confirm = confirmInPage
	}
	answer, err := confirm(ctx, prompt)
	return answer, cmp.Or(err, ctx.Err())
}

func confirmInPage(ctx context.Context, prompt caller.Prompt) (caller.Answer, error) {
	from, arguments := findBrowserCall(ctx)
	var key string
	if arguments != nil {
		key = arguments.Canonical()
	}
	return host.Confirm(ctx, prompt, from, key)
}
