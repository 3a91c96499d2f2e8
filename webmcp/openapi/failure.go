package openapi

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/server/redact"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

const signInAdvice = "The person may need to sign in."

// codeByStatus holds the failure codes for 4xx statuses. Any other 4xx has webmcp.CodeToolError.
var codeByStatus = map[int]string{
	http.StatusBadRequest:          webmcp.CodeInvalidInput,
	http.StatusUnauthorized:        webmcp.CodeUnavailable,
	http.StatusForbidden:           "forbidden",
	http.StatusNotFound:            "not_found",
	http.StatusConflict:            "conflict",
	http.StatusUnprocessableEntity: webmcp.CodeInvalidInput,
	http.StatusTooManyRequests:     "rate_limited",
}

// explainStatus returns the failure for a response whose status is not 2xx.
func (e *endpoint) explainStatus(ctx context.Context, w *recorder) error {
	advice := transport.GetAdvice(w.status, map[string]string{"retry-after": w.header.Get("Retry-After"), "date": w.header.Get("Date")})
	if w.status == http.StatusUnauthorized {
		advice = "; ask the person to sign in, and then try again"
	}
	message := strings.TrimSpace(fmt.Sprintf("The API answered %d %s", w.status, http.StatusText(w.status))) + advice + "."
	switch w.status / 100 {
	case 3:
		return e.newFailure(webmcp.CodeUnavailable, message+" A tool does not follow a redirect. "+signInAdvice)
	case 4:
		lines := append([]string{message}, e.readProblemDetails(w)...)
		return envelope.NewFailure(cmp.Or(codeByStatus[w.status], webmcp.CodeToolError), strings.Join(lines, "\n"), envelope.NotRun)
	}
	if advice == "" {
		message = ""
	}
	return e.logFailure(ctx, message, fmt.Errorf("status %d: %s", w.status, diagnostic.Clip(w.body.String(), 4096)))
}

// newFailure returns a failure after which a write may have taken place.
func (e *endpoint) newFailure(code, message string) error {
	failure := &envelope.Failure{Code: code, Message: message}
	if e.isWrite() {
		failure.Outcome = envelope.Unknown
	}
	return failure
}

// logFailure logs cause, and returns a failure that reveals nothing of it. message may be empty.
func (e *endpoint) logFailure(ctx context.Context, message string, cause error) error {
	log := caller.From(ctx).Log
	if log == nil {
		log = redact.LogTo(nil)
	}
	log(ctx, deriveToolName(e.operation), fmt.Errorf("%s: %w", e.route(), cause))
	return e.newFailure(webmcp.CodeInternal, cmp.Or(message, envelope.SiteFault))
}

// readProblemDetails returns the detail and the field errors of an RFC 9457 body, one to a line.
// It returns nothing for any other body, which may not have been written for clients.
func (e *endpoint) readProblemDetails(w *recorder) (lines []string) {
	const maxLineLength = 500
	problem, _ := jsontree.Parse(w.body.Bytes(), jsontree.DocumentDepth) // null if the body is not JSON
	summary := cmp.Or(problem.Get("detail").Content(), problem.Get("title").Content())
	if summary == "" && stripParameters(w.header.Get("Content-Type")) != "application/problem+json" {
		return nil
	}
	if summary != "" {
		lines = append(lines, diagnostic.Clip(summary, maxLineLength))
	}
	// huma writes errors[].location and message; RFC 9457 shows errors[].pointer and detail; RFC 7807 invalid-params[].name and reason.
	entries := slices.Concat(problem.Get("errors").Children(), problem.Get("invalid-params").Children())
	for _, entry := range entries[:min(len(entries), diagnostic.MaxErrors)] {
		findText := func(keys ...string) (text string) {
			for _, key := range keys {
				text = cmp.Or(text, entry.Get(key).Content())
			}
			return text
		}
		line := findText("message", "detail", "reason")
		if line == "" {
			continue
		}
		if location := findText("location", "pointer", "name", "field"); location != "" {
			line = e.input.translateLocation(location) + ": " + line
		}
		lines = append(lines, diagnostic.Clip(line, maxLineLength))
	}
	return lines
}

// translateLocation rewrites a location in the request, such as "body.lines[0].sku" or "#/lines", as a path in the tool's input.
func (in *input) translateLocation(text string) string {
	if pointer, isPointer := strings.CutPrefix(strings.TrimPrefix(text, "#"), "/"); isPointer {
		text = "body." + strings.ReplaceAll(pointer, "/", ".")
	}
	if wholeBody := in.findProperty(inBody, ""); wholeBody != "" && strings.HasPrefix(text, "body") {
		return wholeBody + strings.TrimPrefix(text, "body")
	}
	at, rest, _ := strings.Cut(text, ".")
	end := strings.IndexAny(rest+".", ".[")
	if property := in.findProperty(location(at), rest[:end]); property != "" {
		return property + rest[end:]
	}
	return text
}
