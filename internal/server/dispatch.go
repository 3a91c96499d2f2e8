package server

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/callid"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/server/approval"
	"github.com/webmcpgo/webmcp-go/internal/server/redact"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// The messages for a call that does not run.
const (
	notOfferedMessage  = "This tool is not offered to this visitor on this page. List the tools again; the person may need to sign in."
	userChangedMessage = "The signed-in user has changed since this call's tool was listed or approved. List the tools again."
	redefinedMessage   = "This tool has changed since it was listed. List the tools again, and follow its new definition."
	badStateMessage    = "The state sent with the person's answer is damaged, or belongs to another call; start a new call."
	cannotAskMessage   = "The tool stopped for the person's approval, which this client cannot ask for."
)

// The lines that precede the message of a prompt that is shown again.
const (
	sessionChangedLine = "Your session changed while you were being asked. Check who is signed in."
	uncertainLine      = "Your earlier approval may already have been carried out. Check before you approve again."
)

// An exchange is the processing of one Call.
type exchange struct {
	*Call
	dispatcher *Dispatcher
	policy     Policy

	user              string            // the digest of the request's user, or ""
	credentials       map[string]string // of the request
	credentialsDigest string
	state             *approval.State // of the previous round, or new
	// resendable is true if a duplicate of the request would have the same call ID.
	resendable bool
}

// Dispatch authorizes a call, deduplicates it, runs one approval round, and redacts its error.
func (d *Dispatcher) Dispatch(ctx context.Context, call *Call) Response {
	x := &exchange{Call: call, dispatcher: d, policy: d.getPolicy()}
	x.user = d.hashUser(call.Request)
	x.credentials = approval.ReadCredentials(call.Request.Header)
	x.credentialsDigest = approval.Hash(fmt.Sprintf("%q", x.credentials)) // fmt sorts the keys
	if x.Caller.Log == nil {
		x.Caller.Log = d.LogError
	}
	stateIsValid := x.loadState()
	if rejection, rejected := x.authorize(stateIsValid); rejected {
		return x.replayOrReject(ctx, rejection)
	}
	arguments, failure := call.ReadArguments()
	switch {
	case failure != nil:
		return x.reject(ctx, Response{Failure: failure})
	case call.Tool.IsReadOnly():
		response, _ := x.runRound(ctx, arguments)
		return response
	}
	return x.runOnce(ctx, arguments)
}

// loadState sets x.state and the call's ID. It reports false if the request has a
// state that is damaged or that belongs to another call ID, and then ignores it.
func (x *exchange) loadState() bool {
	clientID := x.Caller.CallID
	if x.State != "" {
		state, err := approval.DecodeState(x.State)
		if err == nil && (clientID == state.CallID || clientID == "" && state.GeneratedID) {
			x.state, x.Caller.CallID, x.resendable = state, state.CallID, true
			return true
		}
	}
	x.resendable = clientID != ""
	if !x.resendable {
		x.Caller.CallID = callid.New()
	}
	x.state = &approval.State{CallID: x.Caller.CallID, GeneratedID: !x.resendable, User: x.user, Epoch: x.Epoch}
	if x.Definition != "" {
		_, x.state.User, _ = strings.Cut(x.Definition, ".")
	}
	x.state.Owner = cmp.Or(x.state.User, x.credentialsDigest)
	return x.State == ""
}

// authorize returns the response for a request that must not run.
func (x *exchange) authorize(stateIsValid bool) (rejection Response, rejected bool) {
	digest, _, _ := strings.Cut(x.Definition, ".")
	switch {
	case x.Tool == nil || !x.dispatcher.Allows(x.Request, x.Tool):
		// Both get one response, which reveals no tool's name.
		rejection = newFailureResponse(webmcp.CodeUnavailable, notOfferedMessage, envelope.NotRun)
	case !stateIsValid:
		return newFailureResponse(webmcp.CodeInvalidInput, badStateMessage, envelope.NotRun), true
	case x.user != x.state.User:
		rejection = newFailureResponse(webmcp.CodeUnavailable, userChangedMessage, envelope.NotRun)
	case digest != "" && digest != x.Tool.Digest:
		rejection = newFailureResponse(webmcp.CodeUnavailable, redefinedMessage, envelope.NotRun)
		rejection.Retry = true
	default:
		return Response{}, false
	}
	rejection.Relist = true
	return rejection, true
}

// runRound runs the tool. It also returns the response's Set-Cookie values.
func (x *exchange) runRound(ctx context.Context, arguments []byte) (response Response, setCookies []string) {
	x.resume()
	c := x.Caller
	c.Files = &attachment.Set{}
	if c.Navigate == nil {
		c.Navigate = func(url string) { response.NavigateURL = url }
	}
	result, pending, err := approval.RunRound(ctx, c, x.Tool.Tool, arguments, x.state)
	if x.CommitHeader != nil {
		setCookies = x.CommitHeader()
	}
	switch {
	case pending != nil:
		return x.newPromptResponse(pending, setCookies), setCookies
	case err != nil:
		response = Response{Failure: redact.Error(caller.With(ctx, c), x.Tool.Name, err)}
		x.correctOutcome(response.Failure)
	default:
		response.Result, response.Files = result, c.Files.Locate(result)
	}
	// Only the page's next request shows how the call has changed its session.
	listDependsOnSession := x.policy.Allow != nil || x.policy.User != nil
	response.Relist = listDependsOnSession && !x.Tool.IsReadOnly() && x.Definition != ""
	return response, setCookies
}

// resume applies the request's answer to x.state. It drops all approvals instead if the
// credentials have changed since the prompt, or if a lost record may show that they were used.
func (x *exchange) resume() {
	if x.State == "" {
		return
	}
	sessionChanged := false
	if x.user == "" {
		x.state.Credentials, sessionChanged = x.state.Credentials.Compare(x.credentials)
	}
	if sessionChanged {
		x.state.Answers, x.state.Checkpoints = nil, nil
	}
	switch {
	case x.Answer == caller.Approved && x.mayHaveLostRecord():
		x.state.Answers, x.state.Uncertain = nil, true
	case x.Answer != caller.Approved || !sessionChanged:
		x.state.Resume(x.Answer)
	}
}

// mayHaveLostRecord reports whether a restart or an eviction has followed the prompt.
// It is false for a prompt that another live instance issued.
func (x *exchange) mayHaveLostRecord() bool {
	return !x.Tool.IsReadOnly() && !x.storeCoversCall() && !x.dispatcher.memory.CoversSince(time.UnixMilli(x.state.IssuedAt))
}

func (x *exchange) newPromptResponse(pending *approval.Pending, setCookies []string) Response {
	state, prompt := x.state, pending.Prompt
	if pending.Superseded && !x.Tool.IsReadOnly() && !x.storeCoversCall() {
		state.Uncertain = true
	}
	if state.Uncertain {
		prompt.Message = strings.TrimSpace(uncertainLine + "\n\n" + prompt.Message)
	}
	if state.Credentials.HasChanged() {
		prompt.Message = strings.TrimSpace(sessionChangedLine + "\n\n" + prompt.Message)
	}
	if x.user == "" {
		if state.Credentials == nil {
			state.Credentials = approval.NewCredentials(x.credentials)
		}
		state.Credentials.Expect(setCookies)
	}
	state.Epoch = x.dispatcher.Epoch()
	response := newFailureResponse(webmcp.CodeUnavailable, cannotAskMessage, envelope.OutcomeOf(state.Uncertain))
	response.Prompt, response.State = &prompt, state.Encode()
	return response
}

// storeCoversCall reports whether the store would have a record of an earlier attempt at this request.
func (x *exchange) storeCoversCall() bool {
	return x.policy.Store != nil || x.state.Epoch == x.dispatcher.Epoch()
}

// correctOutcome makes the outcome of a round's failure unknown if an earlier attempt may have run.
func (x *exchange) correctOutcome(failure *envelope.Failure) {
	// A validation error is proof in itself: an earlier attempt had the same arguments.
	needsProof := failure.Outcome == envelope.NotRun && failure.Code != webmcp.CodeInvalidInput && !x.Tool.IsReadOnly()
	if x.state.Uncertain || needsProof && x.state.Epoch != "" && !x.storeCoversCall() {
		failure.Outcome, failure.OmitSentence = envelope.Unknown, false
	}
}

func newFailureResponse(code, message string, outcome envelope.Outcome) Response {
	return Response{Failure: envelope.NewFailure(code, message, outcome)}
}
