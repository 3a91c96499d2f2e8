//go:build !js

package mcpbridge

// This file turns Confirm into an elicitation, for NewHandler and AddTools.

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

const (
	// approvalID names the one input request of a round.
	approvalID = "approval"
	// promptKey is the member of an elicitation's _meta that holds the prompt in
	// its parts, so that they survive the way back.
	promptKey = "webmcp/prompt"
	// approvalField is the form's one field. Some clients accept a form with no fields without showing it.
	approvalField  = "approve"
	approvalSchema = `{"type":"object","properties":{"` + approvalField + `":{"type":"boolean","title":"Approve","default":false}},` +
		`"required":["` + approvalField + `"]}`
)

type metaPrompt struct {
	Title   string `json:"title"`
	Message string `json:"message"`
	Approve string `json:"approve"`
	Decline string `json:"decline"`
}

// canElicit reports whether the client shows forms. One that names no mode does.
func canElicit(req *mcp.CallToolRequest) bool {
	capabilities := req.ClientCapabilities()
	if capabilities == nil || capabilities.Elicitation == nil {
		return false
	}
	return capabilities.Elicitation.Form != nil || capabilities.Elicitation.URL == nil
}

func failWithoutElicitation(context.Context, caller.Prompt) (caller.Answer, error) {
	return caller.Declined, &webmcp.Error{
		Code: webmcp.CodeUnavailable,
		Message: "This action needs the person's approval, and this MCP connection has no elicitation to ask for it. " +
			"It was not approved; tell the person to do it on the site.",
	}
}

// newElicitation asks the client for the answer. For a client that is older than
// input-required results, the SDK sends the elicitation and calls again itself.
func newElicitation(prompt caller.Prompt, state string) *mcp.CallToolResult {
	params := &mcp.ElicitParams{
		Meta:            mcp.Meta{promptKey: metaPrompt(prompt)},
		Mode:            "form",
		Message:         formatPrompt(prompt),
		RequestedSchema: json.RawMessage(approvalSchema),
	}
	return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{approvalID: params}, RequestState: state}
}

// formatPrompt returns the whole prompt as one text. A client has buttons of its own,
// yet a label may be the only place that names the amount.
func formatPrompt(q caller.Prompt) string {
	paragraphs := []string{q.Title, q.Message}
	if q.Approve != caller.DefaultApprove {
		paragraphs = append(paragraphs, "Accept: "+q.Approve)
	}
	if q.Decline != caller.DefaultDecline {
		paragraphs = append(paragraphs, "Decline: "+q.Decline)
	}
	return strings.Map(stripControlRune, joinNonEmpty(paragraphs, "\n\n"))
}

// stripControlRune drops a character that could reorder or hide others, in a window or
// in a terminal.
func stripControlRune(r rune) rune {
	if r == '\n' || r == '\t' {
		return r
	}
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}

func joinNonEmpty(texts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// readAnswer returns the state and the user's answer from a later round of a call.
// Without an answer, the call starts over.
func readAnswer(req *mcp.CallToolRequest) (state string, answer caller.Answer) {
	response, ok := req.Params.InputResponses[approvalID].(*mcp.ElicitResult)
	if !ok {
		return "", caller.Unanswered
	}
	accepted, value := response.Action == "accept", response.Content[approvalField]
	switch {
	case accepted && value == true:
		answer = caller.Approved
	case accepted && value == false || response.Action == "decline":
		answer = caller.Declined
	default:
		answer = caller.Unanswered
	}
	return req.Params.RequestState, answer
}
