package server

import (
	"net/http"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// A Call is one request: the first round of a call, a later round, or a resend of either.
type Call struct {
	// ToolName is the name in the request. Tool is nil if no tool has that name.
	ToolName string
	Tool     *Tool
	// Request is passed to the policy. Its header has the credentials.
	Request *http.Request
	// ReadArguments is called at most once, and not for a request that is rejected.
	// Dispatch returns its *envelope.Failure as the response.
	ReadArguments func() ([]byte, *envelope.Failure)

	// Caller has the ID that the client chose, if any, and the members that the transport
	// implements itself. Dispatch fills in Files, and Confirm, Navigate and Log where they are nil.
	Caller caller.Caller
	// Definition and Epoch come from the list that the agent saw. A plain client sends neither.
	Definition, Epoch string
	// State is the previous round's [Response.State], and Answer the user's answer to its prompt.
	State  string
	Answer caller.Answer

	// CancelDelay is how long a run that can be resent continues after ctx ends.
	// [Dispatcher.Cancel] shortens it to zero.
	CancelDelay time.Duration
	// CommitHeader, if set, is called once after the tool has run. It lets session
	// middleware set its cookies, and returns the response's Set-Cookie values.
	CommitHeader func() []string
}

// A Response has a Result or a Failure. Its JSON is the payload of an idempotency record.
type Response struct {
	Result  []byte            `json:"-"`
	Failure *envelope.Failure `json:"failure,omitempty"`
	// Files are the files whose descriptors are in Result.
	Files []attachment.Output `json:"files,omitempty"`
	// NavigateURL is the URL that a successful call passed to Navigate.
	NavigateURL string `json:"navigate,omitempty"`

	// Prompt is set if the round stopped to ask. Failure is then for a client that cannot ask.
	Prompt *caller.Prompt `json:"-"`
	State  string         `json:"-"`

	// Relist is true if the client's list may be out of date.
	Relist bool `json:"relist,omitempty"`
	// Retry is true if another instance may still have the definition that the agent saw.
	Retry bool `json:"-"`
	// Cookies are the Set-Cookie values of the first response, if this response is a replay.
	Cookies []string `json:"cookies,omitempty"`
}
