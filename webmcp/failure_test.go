package webmcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

const mayHaveRun = "The action may have taken place; check before repeating it."

func TestErrorsReachTheAgent(t *testing.T) {
	own := &webmcp.Error{Code: "sold_out", Message: "Pick another size."}
	assert.Equal(t, "only 2 left", requireFailure(t, newFailingTool(errors.New("only 2 left")), `{}`, webmcp.CodeToolError))
	assert.Equal(t, own.Message, requireFailure(t, newFailingTool(own), `{}`, "sold_out"))
	assert.Equal(t, own.Message, requireFailure(t, newFailingTool(fmt.Errorf("cart: %w", own)), `{}`, "sold_out"))
	assert.Equal(t, "No.", requireFailure(t, newFailingTool(&webmcp.Error{Message: "No."}), `{}`, webmcp.CodeToolError))
	requireFailure(t, newFailingTool((*webmcp.Error)(nil)), `{}`, webmcp.CodeInternal)
}

func TestAnInnerFailureNeverReportsThatNothingRan(t *testing.T) {
	relay := func(inner webmcp.Tool) webmcp.Tool {
		return tool("outer", func(ctx context.Context, _ none) (json.RawMessage, error) { return inner.Call(ctx, []byte(`{"v":1}`)) })
	}
	assert.Contains(t, requireFailure(t, relay(echo[none]()), `{}`, webmcp.CodeToolError), "unknown key")
	assert.NotContains(t, requireFailure(t, relay(echo[of[explosive]]()), `{}`, webmcp.CodeToolError), "Nothing ran")
}

func getFailure(t *testing.T, tool webmcp.Tool) *webmcp.Error {
	t.Helper()
	_, err := tool.Call(t.Context(), nil)
	var failure *webmcp.Error
	require.ErrorAs(t, err, &failure)
	return failure
}

func TestSentinelsAndCausesStayReachable(t *testing.T) {
	soldOut := &webmcp.Error{Code: "sold_out", Message: "Pick another size."}
	for _, returned := range []error{soldOut, fmt.Errorf("cart: %w", soldOut), errors.Join(io.EOF, soldOut)} {
		var seen error
		failure := getFailure(t, webmcp.Use(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
			_, seen = next(ctx, req)
			return nil, seen
		}, newFailingTool(returned))[0])
		for _, err := range []error{seen, failure} {
			assert.ErrorIs(t, err, soldOut)
			assert.ErrorIs(t, err, returned)
		}
	}
	assert.Equal(t, &webmcp.Error{Code: "sold_out", Message: "Pick another size."}, soldOut, "the sentinel is untouched")
}

func TestFailureFields(t *testing.T) {
	own := &webmcp.Error{Message: "No."}
	passingOn := func(inner error, wrap func(error) error) webmcp.Tool {
		return tool("outer", func(ctx context.Context, _ none) (none, error) {
			_, err := newFailingTool(inner).Call(ctx, nil)
			return none{}, wrap(err)
		})
	}
	bare := func(err error) error { return err }
	withSecret := func(err error) error { return fmt.Errorf("postgres://secret: %w", err) }
	for name, c := range map[string]struct {
		tool                             webmcp.Tool
		private, mayHaveRun, hasSentence bool
	}{
		"plain":                      {newFailingTool(io.EOF), true, true, false},
		"own":                        {newFailingTool(own), false, false, false},
		"own, wrapped":               {newFailingTool(withSecret(own)), false, false, false},
		"own, unsure":                {newFailingTool(&webmcp.Error{Message: "The bank timed out.", MayHaveRun: true}), false, true, true},
		"another tool's own":         {passingOn(own, bare), false, true, false},
		"another tool's plain":       {passingOn(io.EOF, bare), true, true, false},
		"another tool's, with words": {passingOn(own, withSecret), true, true, false},
		"internal":                   {returning[*int]("a", nil), false, true, true},
	} {
		failure := getFailure(t, c.tool)
		assert.Equal(t, c.private, failure.Private, name)
		assert.Equal(t, c.mayHaveRun, failure.MayHaveRun, name)
		assert.Equal(t, c.hasSentence, strings.HasSuffix(failure.Message, ". "+mayHaveRun), name)
	}
}

func TestQuotedInnerFailureHasNoClosingSentence(t *testing.T) {
	const words = "The job list is empty. Nothing ran."
	assert.Equal(t, words, getFailure(t, newFailingTool(errors.New(words))).Message)

	failure := getFailure(t, tool("outer", func(ctx context.Context, _ none) (none, error) {
		_, err := echo[of[explosive]]().Call(ctx, []byte(`{"v":1}`))
		return none{}, errors.New(words + " Then: " + err.Error())
	}))
	assert.Equal(t, words+" Then: The tool failed because of a fault in the site.", failure.Message)
	assert.True(t, failure.MayHaveRun)
}

func getOutcome(t *testing.T, err error) envelope.Outcome {
	t.Helper()
	var failure *envelope.Failure
	require.ErrorAs(t, err, &failure)
	return failure.Outcome
}

func TestOutcomeIsIndependentOfTheMessage(t *testing.T) {
	rejectEarly := func(context.Context, webmcp.Request, webmcp.Next) (json.RawMessage, error) { return nil, io.EOF }
	retryInvalid := func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		_, _ = next(ctx, req)
		req.Arguments = []byte(`{"extra":1}`)
		return next(ctx, req)
	}
	for name, c := range map[string]struct {
		tool     webmcp.Tool
		expected envelope.Outcome
	}{
		"own error":                       {newFailingTool(&webmcp.Error{Message: mayHaveRun}), ""},
		"own error with MayHaveRun":       {newFailingTool(&webmcp.Error{Message: "Nothing ran.", MayHaveRun: true}), envelope.Unknown},
		"plain error of the handler":      {newFailingTool(io.EOF), envelope.Unknown},
		"plain error before the handler":  {webmcp.Use(rejectEarly, newFailingTool(nil))[0], envelope.NotRun},
		"validation error after one run":  {webmcp.Use(retryInvalid, newFailingTool(nil))[0], envelope.Unknown},
		"failure forwarded from a server": {newFailingTool(envelope.NewFailure("unavailable", "Sign in.", envelope.NotRun)), envelope.NotRun},
	} {
		assert.Equal(t, c.expected, getOutcome(t, getFailure(t, c.tool)), name)
	}
}
