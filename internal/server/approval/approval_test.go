package approval_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/server/approval"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func newTool(run func(context.Context) error) webmcp.Tool {
	handler := webmcp.RawFunc([]byte(`{"type":"object"}`), nil, func(ctx context.Context, _ json.RawMessage) (json.RawMessage, error) {
		return []byte(`{}`), run(ctx)
	})
	return webmcp.Tool{Name: "pay", Description: "Pays.", Handler: handler}
}

// newConfirmingTool is a tool whose nth run confirms the titles of runs[n], or of the last.
func newConfirmingTool(runs ...[]string) webmcp.Tool {
	n := -1
	return newTool(func(ctx context.Context) error {
		n = min(n+1, len(runs)-1)
		for _, title := range runs[n] {
			if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: title}); err != nil {
				return err
			}
		}
		return nil
	})
}

func runRound(t *testing.T, tool webmcp.Tool, arguments string, state *approval.State) (*approval.Pending, error) {
	_, pending, err := approval.RunRound(t.Context(), caller.Caller{}, tool, []byte(arguments), state)
	return pending, err
}

// runAllRounds takes a call through its rounds, with one answer to every prompt.
func runAllRounds(t *testing.T, tool webmcp.Tool, answer caller.Answer) (shown []string, err error) {
	state := &approval.State{CallID: "id"}
	for {
		pending, err := runRound(t, tool, "{}", state)
		if pending == nil {
			return shown, err
		}
		shown = append(shown, pending.Prompt.Title)
		require.LessOrEqual(t, len(shown), approval.MaxPrompts)
		state, err = approval.DecodeState(state.Encode())
		require.NoError(t, err)
		state.Resume(answer)
	}
}

func TestApprovalIsBoundToItsPrompt(t *testing.T) {
	for name, c := range map[string]struct {
		runs  [][]string
		shown []string
	}{
		"no question":            {[][]string{{}}, nil},
		"two questions":          {[][]string{{"a", "b"}}, []string{"a", "b"}},
		"one question twice":     {[][]string{{"a", "a"}}, []string{"a", "a"}},
		"the price changes":      {[][]string{{"5"}, {"7"}}, []string{"5", "7"}},
		"the price changes back": {[][]string{{"7"}, {"5"}, {"7"}}, []string{"7", "5", "7"}},
		"the second changes":     {[][]string{{"a", "5"}, {"a", "5"}, {"a", "7"}}, []string{"a", "5", "7"}},
	} {
		shown, err := runAllRounds(t, newConfirmingTool(c.runs...), caller.Approved)
		require.NoError(t, err, name)
		assert.Equal(t, c.shown, shown, name)
	}
}

func TestApprovalIsBoundToToolAndArguments(t *testing.T) {
	tool := newConfirmingTool([]string{"Sure?"})
	var state approval.State
	_, err := runRound(t, tool, `{"n":1}`, &state)
	require.NoError(t, err)
	state.Resume(caller.Approved)

	pending, _ := runRound(t, tool, `{"n":2}`, new(state))
	assert.NotNil(t, pending, "other arguments")
	tool.Name = "refund"
	pending, _ = runRound(t, tool, `{"n":1}`, new(state))
	assert.NotNil(t, pending, "another tool")
}

func TestDeclineAlsoAppliesToAChangedPrompt(t *testing.T) {
	shown, err := runAllRounds(t, newConfirmingTool([]string{"5"}, []string{"7"}), caller.Declined)
	require.ErrorContains(t, err, "declined")
	assert.Equal(t, []string{"5"}, shown)
}

func TestTheRoundsAreBounded(t *testing.T) {
	runs := 0
	shown, err := runAllRounds(t, newTool(func(ctx context.Context) error {
		runs++
		return webmcp.Confirm(ctx, webmcp.Prompt{Title: fmt.Sprint(runs)})
	}), caller.Approved)
	require.ErrorContains(t, err, "asked 8 times")
	assert.Len(t, shown, 8)

	_, err = runAllRounds(t, newConfirmingTool([]string{"1", "2", "3", "4", "5", "6", "7", "8"}), caller.Approved)
	assert.NoError(t, err)
}

func TestHandlerThatIgnoresConfirmIsCanceledAndNotRunAgain(t *testing.T) {
	shown, err := runAllRounds(t, newTool(func(ctx context.Context) error {
		assert.Error(t, webmcp.Confirm(ctx, webmcp.Prompt{Title: "Gift wrap?"}))
		assert.Error(t, ctx.Err())
		return nil
	}), caller.Approved)
	require.ErrorContains(t, err, "return Confirm's error")
	assert.Empty(t, shown)
}

func TestDamagedStateIsRejected(t *testing.T) {
	for _, state := range []string{"!", "bm8", "e30"} {
		_, err := approval.DecodeState(state)
		assert.Error(t, err, state)
	}
}
