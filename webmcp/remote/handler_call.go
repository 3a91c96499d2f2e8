//go:build !js

package remote

import (
	"net/http"
	"slices"
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/callid"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/server"
	"github.com/webmcpgo/webmcp-go/internal/server/idempotency"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// progressParameter lets lines of [done, total, message] precede the reply of a read-only tool. Only the script sends it.
const progressParameter = "webmcp-progress"

// serveCall serves a POST: a round of a call, or a cancellation.
func (h *Handler) serveCall(w http.ResponseWriter, r *http.Request) {
	dispatcher := server.Of(h)
	body := dispatcher.OpenBody(w, r)
	defer body.Close()
	query := r.URL.Query()
	switch {
	case query.Has(cancelParameter):
		dispatcher.Cancel(r, query.Get(cancelParameter))
		w.WriteHeader(http.StatusNoContent)
		return
	case query.Has(idParameter) && !callid.IsValid(query.Get(idParameter)):
		http.Error(w, idParameter+" must be "+callid.Form, http.StatusBadRequest)
		return
	}
	call := &server.Call{
		ToolName:    query.Get(toolParameter),
		Tool:        dispatcher.FindTool(query.Get(toolParameter)),
		Request:     r,
		Caller:      caller.Caller{CallID: query.Get(idParameter)},
		Definition:  query.Get(definitionParameter),
		Epoch:       query.Get(epochParameter),
		State:       query.Get(stateParameter),
		Answer:      parseAnswer(query.Get(answerParameter)),
		CancelDelay: idempotency.TTL,
	}
	var bodyErr *server.BodyError
	call.ReadArguments = func() (arguments []byte, _ *envelope.Failure) {
		arguments, bodyErr = body.ReadAll()
		return arguments, convertBodyError(bodyErr)
	}
	ctx := server.WithRequest(r.Context(), r)
	call.CommitHeader = sync.OnceValue(func() []string {
		server.WriteSetCookies(ctx, w.Header())
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusOK) // at which session middleware sets its cookie
		return w.Header().Values("Set-Cookie")
	})
	// Progress sends the header early, which would lose the cookies that a write may still set.
	if query.Has(progressParameter) && call.Tool != nil && call.Tool.IsReadOnly() {
		w.Header().Set("X-Accel-Buffering", "no") // for nginx
		call.Caller.Progress = func(progress caller.Progress) {
			call.CommitHeader()
			writeProgress(w, progress)
		}
	}
	response := dispatcher.Dispatch(ctx, call)
	// A page passes the failure for oversized arguments on to the agent.
	if bodyErr != nil && (bodyErr != server.ErrBodyTooLarge || !query.Has(idParameter)) {
		bodyErr.Write(w)
		return
	}
	replayCookies(w.Header(), response.Cookies)
	writeJSON(w, encodeResponse(call.ToolName, response))
}

func convertBodyError(err *server.BodyError) *envelope.Failure {
	switch err {
	case nil:
		return nil
	case server.ErrBodyTooLarge:
		return &envelope.Failure{Code: webmcp.CodeInvalidInput, Message: err.Message, Outcome: envelope.NotRun, OmitSentence: true}
	}
	return envelope.NewFailure(webmcp.CodeUnavailable, err.Message, envelope.NotRun)
}

// parseAnswer treats an unknown word as a decline.
func parseAnswer(word string) caller.Answer {
	if index := slices.Index(answerWords[:], word); index >= 0 {
		return caller.Answer(index)
	}
	return caller.Declined
}
