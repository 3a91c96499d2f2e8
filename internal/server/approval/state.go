package approval

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
)

// Lifetime is how long a prompt can be approved. After it, the user is asked again.
const Lifetime = 5 * time.Minute

// A State is what one round of a call leaves for the next. The client carries it.
//
// It is not signed: whoever could forge it could as well say that the user approved.
// So it can restrict a request, but must never grant access to another user's data.
type State struct {
	// CallID is the call's ID. GeneratedID is true if the client sent none.
	CallID      string `json:"id"`
	GeneratedID bool   `json:"generatedID,omitempty"`
	// Owner is the digest of the identity that started the call.
	Owner string `json:"owner"`
	// User is the digest of Handler.User's value, or empty.
	User string `json:"user,omitempty"`
	// Credentials identify a user for whom User is empty.
	Credentials Credentials `json:"credentials,omitempty"`
	// Epoch is the epoch of the memory store that issued the prompt.
	Epoch string `json:"epoch,omitempty"`
	// Uncertain is true if an earlier approval may have run on another instance.
	Uncertain bool `json:"uncertain,omitempty"`

	IssuedAt    int64                      `json:"issued"` // in Unix milliseconds
	PromptCount int                        `json:"prompts"`
	Answers     []keyedAnswer              `json:"answers,omitempty"`
	PendingKey  string                     `json:"pending"` // the key of the prompt that the user sees
	Checkpoints map[string]json.RawMessage `json:"checkpoints,omitempty"`
}

type keyedAnswer struct {
	Key    string        `json:"key"`
	Answer caller.Answer `json:"answer"`
}

// Encode returns the state as text that is safe in a URL or a header.
func (s *State) Encode() string {
	text, _ := json.Marshal(s) // it holds only strings, numbers and valid JSON
	return base64.RawURLEncoding.EncodeToString(text)
}

// DecodeState is the inverse of [State.Encode].
func DecodeState(encoded string) (*State, error) {
	text, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return nil, err
	}
	var s State
	if err := json.Unmarshal(text, &s); err != nil {
		return nil, err
	}
	if s.CallID == "" || s.PromptCount < 1 || len(s.Answers) >= MaxPrompts {
		return nil, errors.New("the state is incomplete")
	}
	return &s, nil
}

// Resume records the user's answer to the pending prompt. An approval that has
// expired is dropped, with all earlier ones.
func (s *State) Resume(answer caller.Answer) {
	if answer == caller.Approved && time.Since(time.UnixMilli(s.IssuedAt)) > Lifetime {
		s.Answers = nil
		return
	}
	s.Answers = append(s.Answers, keyedAnswer{s.PendingKey, answer})
}

// Hash returns a URL-safe digest of the values, of 96 bits.
func Hash(values ...string) string {
	text := make([]byte, 0, 256)
	for _, value := range values {
		text = append(binary.AppendUvarint(text, uint64(len(value))), value...)
	}
	digest := sha256.Sum256(text)
	return base64.RawURLEncoding.EncodeToString(digest[:12])
}
