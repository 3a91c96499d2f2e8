// Package approval lets a handler call Confirm on a server that holds nothing
// between requests. A round stops at the first prompt that has no answer. The client
// shows it to the user, and the call runs again from the top with the answers so far.
package approval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// MaxPrompts is how often one call may ask. MCP clients give up at ten.
const MaxPrompts = 8

// A Pending is a round that stopped at a prompt.
type Pending struct {
	Prompt caller.Prompt
	// Superseded is true if the prompt replaces one that the user approved, as when a price has changed.
	Superseded bool
}

var errIgnoredConfirm = errors.New("the tool succeeded although Confirm had failed; " +
	"return Confirm's error, so that the person is asked and the call runs again")

// RunRound runs one round of a call, with c as its Caller. It returns a result, an
// error, or a Pending, in which case it has updated state for the next round.
func RunRound(ctx context.Context, c caller.Caller, tool webmcp.Tool, arguments []byte, state *State) ([]byte, *Pending, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &round{tool: tool.Name, arguments: arguments, cancel: cancel, promptCount: state.PromptCount}
	r.unused, r.checkpoints = slices.Clone(state.Answers), maps.Clone(state.Checkpoints)
	if c.Confirm == nil {
		c.Confirm = r.confirm
	}
	result, err := tool.Call(caller.With(context.WithValue(ctx, roundKey{}, r), c), arguments)

	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.pending == nil:
		return result, nil, err
	case err == nil: // another round would do its work twice
		return nil, nil, errIgnoredConfirm
	}
	// Unused approvals are dropped: the user has since been shown something else.
	r.pending.Superseded = state.PromptCount > 0 && (len(r.unused) > 0 || len(state.Answers) == 0)
	state.Answers, state.Checkpoints = r.used, maps.Clone(r.checkpoints)
	state.PromptCount++
	state.PendingKey = r.hashPrompt(r.pending.Prompt)
	state.IssuedAt = time.Now().UnixMilli()
	return nil, r.pending, nil
}

type roundKey struct{}

type round struct {
	tool        string
	arguments   []byte
	cancel      func()
	promptCount int // in earlier rounds

	mu             sync.Mutex
	unused, used   []keyedAnswer
	checkpoints    map[string]json.RawMessage
	checkpointKeys []string // used in this round
	pending        *Pending
}

func (r *round) confirm(_ context.Context, prompt caller.Prompt) (caller.Answer, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pending == nil {
		if answer, ok := r.takeAnswer(r.hashPrompt(prompt)); ok {
			return answer, nil
		}
		if r.promptCount >= MaxPrompts {
			message := fmt.Sprintf("The person has been asked %d times, and the tool has yet another question, so it stopped.", MaxPrompts)
			return caller.Declined, &webmcp.Error{Code: webmcp.CodeToolError, Message: message}
		}
		r.pending = &Pending{Prompt: prompt}
		r.cancel()
	}
	const message = "The call waits for the person's answer, and will then run again."
	return caller.Declined, &webmcp.Error{Code: webmcp.CodePending, Message: message}
}

// hashPrompt ties an answer to the whole text of its prompt, and to the tool and arguments.
func (r *round) hashPrompt(p caller.Prompt) string {
	return Hash(r.tool, string(r.arguments), p.Title, p.Message, p.Approve, p.Decline)
}

// takeAnswer consumes the answer to a prompt. An approval holds only for the prompt
// that was shown. Any other answer also holds for a prompt that has replaced it, so
// that the user is not asked again after declining.
func (r *round) takeAnswer(key string) (caller.Answer, bool) {
	index := slices.IndexFunc(r.unused, func(a keyedAnswer) bool { return a.Key == key })
	if index < 0 {
		index = slices.IndexFunc(r.unused, func(a keyedAnswer) bool { return a.Answer != caller.Approved })
	}
	if index < 0 {
		return caller.Declined, false
	}
	taken := r.unused[index]
	r.unused = slices.Delete(r.unused, index, index+1)
	r.used = append(r.used, taken)
	return taken.Answer, true
}

// Checkpoint lets a step of the call in ctx be skipped in later rounds. It returns the
// JSON that an earlier round passed to save at this occurrence of key, or nil. The client
// can read and change that JSON. Outside a round, nothing is saved.
func Checkpoint(ctx context.Context, key string) (saved []byte, save func([]byte)) {
	r, ok := ctx.Value(roundKey{}).(*round)
	if !ok {
		return nil, func([]byte) {}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for slices.Contains(r.checkpointKeys, key) {
		key += "+"
	}
	r.checkpointKeys = append(r.checkpointKeys, key)
	return r.checkpoints[key], func(value []byte) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.checkpoints == nil {
			r.checkpoints = map[string]json.RawMessage{}
		}
		r.checkpoints[key] = value
	}
}
