package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/server/approval"
	"github.com/webmcpgo/webmcp-go/internal/server/idempotency"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// cookieLifetime is how long a response with cookies is replayed. A resend comes at
// once; later, the cookies could overwrite a newer session.
const cookieLifetime = 30 * time.Second

const (
	duplicateMessage = "This request has been here before, and its result is not available."
	storeDownMessage = "The server cannot run this tool at the moment; try again later."
)

// runOnce runs a round of a tool that is not read-only, unless the call has a record.
// A call has one record for all its rounds, which only a round that may have had an effect keeps.
func (x *exchange) runOnce(ctx context.Context, arguments []byte) (response Response) {
	record := x.openRecord(ctx)
	if !x.resendable {
		if _, err := record.Get(ctx); err != nil { // so that all clients are treated alike in an outage
			return x.rejectForStore(ctx, err)
		}
		response, _ = x.runRound(ctx, arguments)
		return response
	}
	runCtx, leave := x.dispatcher.runs.join(ctx, runKey{x.user, x.Caller.CallID}, x.CancelDelay)
	defer leave()
	replay, err := record.Do(ctx, x.hashRequest(arguments), func() []byte {
		var setCookies []string
		response, setCookies = x.runRound(runCtx, arguments)
		if response.Prompt != nil || response.Failure != nil && response.Failure.Outcome == envelope.NotRun {
			return nil
		}
		return encodeResponse(response, setCookies)
	})
	switch {
	case errors.Is(err, idempotency.ErrNoResponse):
		return x.reject(ctx, newFailureResponse(webmcp.CodeUnavailable, duplicateMessage, envelope.Unknown))
	case err != nil:
		return x.rejectForStore(ctx, err)
	case replay != nil:
		return decodeResponse(replay)
	}
	return response
}

// replayOrReject handles a request that authorize rejected. It may be the resend of one that
// ran and changed the session, or that ran before a deploy, so the store is consulted first.
func (x *exchange) replayOrReject(ctx context.Context, rejection Response) Response {
	if !x.resendable || strings.HasPrefix(x.Definition, readOnlyPrefix) {
		return x.reject(ctx, rejection)
	}
	record := x.openRecord(ctx)
	stored, err := record.Get(ctx)
	if err != nil {
		record.LogError(err)
	}
	// Without credentials, all users have one identity, so only Allow can tell them apart.
	isIdentified := x.user != "" || len(x.credentials) > 0
	if stored != nil && (isIdentified || rejection.Retry) {
		if replay := x.awaitReplay(ctx, record); replay != nil {
			return decodeResponse(replay)
		}
	}
	if stored != nil || err != nil || !x.storeCoversCall() {
		rejection.Failure.Outcome = envelope.Unknown
	}
	return x.reject(ctx, rejection)
}

func (x *exchange) awaitReplay(ctx context.Context, record idempotency.Call) []byte {
	arguments, failure := x.ReadArguments()
	if failure != nil {
		return nil
	}
	replay, _ := record.Await(ctx, x.hashRequest(arguments)) // on an error the rejection stands
	return replay
}

func (x *exchange) rejectForStore(ctx context.Context, err error) Response {
	x.openRecord(ctx).LogError(err)
	return x.reject(ctx, newFailureResponse(webmcp.CodeUnavailable, storeDownMessage, envelope.OutcomeOf(x.resendable)))
}

// openRecord returns the call's record. Its key has the identity that started the call,
// so a resend finds it after a change of session. hashRequest then decides on a replay.
func (x *exchange) openRecord(ctx context.Context) idempotency.Call {
	store := x.policy.Store
	if store == nil {
		store = &x.dispatcher.memory
	}
	logError := func(err error) { x.Caller.Log(ctx, x.ToolName, fmt.Errorf("the store failed: %w", err)) }
	return idempotency.Call{Store: store, Key: approval.Hash(x.state.Owner, x.Caller.CallID), LogError: logError}
}

// hashRequest covers the request's own identity, never one from its state or its
// definition, so that a URL from a server's log gives nobody a user's result.
func (x *exchange) hashRequest(arguments []byte) idempotency.Digest {
	identity := x.user
	if identity == "" || x.state.User == "" { // the first attempt may have signed the user in
		identity = x.credentialsDigest
	}
	hash := sha256.New()
	hash.Write([]byte(identity + " " + x.ToolName + " ")) // neither a digest nor a tool's name has a space
	hash.Write(arguments)
	return idempotency.Digest(hash.Sum(nil))
}

// A recordedResponse is the first line of a record's payload. The result follows it.
type recordedResponse struct {
	Response
	FinishedAt int64 `json:"at"` // in Unix seconds
}

func encodeResponse(r Response, setCookies []string) []byte {
	r.Cookies = setCookies
	header, _ := json.Marshal(recordedResponse{r, time.Now().Unix()}) // it holds only strings and numbers
	return slices.Concat(header, []byte("\n"), r.Result)
}

func decodeResponse(payload []byte) Response {
	var recorded recordedResponse
	header, result, _ := bytes.Cut(payload, []byte("\n"))
	err := json.Unmarshal(header, &recorded)
	if err != nil || len(recorded.Cookies) > 0 && time.Since(time.Unix(recorded.FinishedAt, 0)) > cookieLifetime {
		return newFailureResponse(webmcp.CodeUnavailable, duplicateMessage, envelope.Unknown)
	}
	recorded.Result = result
	return recorded.Response
}
