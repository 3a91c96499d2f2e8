package registry

import (
	"context"
	"errors"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

// A slot is one name, from its first claim until its owner releases it. During a
// change, the host lists the new tool while the old one still gets the calls.
//
// All methods but serve, waitForTool and logRejection need the registry's lock.
type slot struct {
	registry *Registry
	name     string
	owner    *Registration

	live    *Tool         // gets the calls; nil before the first commit
	pending chan struct{} // closed when the change under way is decided

	entry         Entry
	listed        *Tool // what entry was made for
	isUnsupported bool  // the host could not list entry for agents, so the next change asks again
}

// list makes the host list tool, unless it lists the same definition.
func (s *slot) list(tool *Tool) {
	if s.entry != nil && !s.isUnsupported && s.listed.Published == tool.Published {
		return
	}
	s.unlist()
	s.listed = tool
	s.entry = s.registry.host.Add(tool.Descriptor, func(call Call) { s.serve(tool, call) })
}

func (s *slot) unlist() {
	if s.entry != nil {
		s.entry.Remove()
		s.entry = nil
	}
}

func (s *slot) commit(tool *Tool, isUnsupported bool) {
	s.live = tool
	s.pending = nil
	s.isUnsupported = isUnsupported
}

func (s *slot) rollBack() {
	if s.live == nil {
		s.release()
		return
	}
	s.pending = nil
	claimed := s.entry
	s.list(s.live)
	if s.entry != claimed {
		go s.logRejection(s.entry)
	}
}

// logRejection logs the rejection of an entry that no change waits for. The next change asks again.
func (s *slot) logRejection(entry Entry) {
	rejection := entry.Wait(context.Background())
	s.registry.mu.Lock()
	defer s.registry.mu.Unlock()
	if rejection != nil && !errors.Is(rejection, ErrUnsupported) && s.entry == entry {
		s.registry.host.Log(s.registry.wrapError(s.name, rejection).Error())
		s.unlist()
	}
}

func (s *slot) release() {
	s.live = nil
	s.pending = nil
	s.unlist()
	delete(s.registry.slots, s.name)
}

// serve handles a call that came through the entry for listed.
func (s *slot) serve(listed *Tool, call Call) {
	tool, waited := s.waitForTool(listed)
	if tool == nil || !canReplace(tool.Descriptor, listed.Descriptor) {
		call.Settle(GoneResult())
		return
	}
	tool.Run(call, waited)
}

// waitForTool returns the tool that takes a call, or nil. A definition that is still
// being registered takes none until its whole change is decided.
func (s *slot) waitForTool(listed *Tool) (tool *Tool, waited bool) {
	for {
		s.registry.mu.Lock()
		live, pending := s.live, s.pending
		s.registry.mu.Unlock()
		if pending == nil || (live != nil && live.Published == listed.Published) {
			return live, waited
		}
		<-pending
		waited = true
	}
}

// canReplace reports whether tool a may take a call meant for tool b. The
// caller agreed to the hints and the exposure. A new schema is safe, since
// arguments are checked.
func canReplace(a, b *descriptor.Descriptor) bool {
	return a.Hints == b.Hints && slices.Equal(a.ExposedTo, b.ExposedTo) && slices.Equal(a.ComposedUnder, b.ComposedUnder)
}

// GoneResult is the result of a call whose tool has been withdrawn.
func GoneResult() []byte {
	return envelope.NewFailure("unavailable", envelope.Gone, envelope.NotRun).JSON()
}
