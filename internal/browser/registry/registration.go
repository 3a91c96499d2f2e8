package registry

import (
	"context"
	"errors"
)

var errUnregistered = errors.New("webmcp: the registration has been unregistered; call Register for a new one")

// A Registration is a set of tools that change together. Its methods may be
// called from its own tools.
type Registration struct {
	registry     *Registry
	changeLock   chan struct{} // held by the change under way
	unregistered bool
}

// Replace makes tools, whose names differ, the whole set. On an error other than
// [ErrUnsupported], the old set stays.
func (r *Registration) Replace(ctx context.Context, tools []*Tool) error {
	return r.apply(ctx, tools, true)
}

// ReplaceEach is Replace, except that the tools which the host accepts take
// effect even if it rejects others.
func (r *Registration) ReplaceEach(ctx context.Context, tools []*Tool) error {
	return r.apply(ctx, tools, false)
}

// Unregister withdraws the tools permanently, and fails a change under way. It does not block.
func (r *Registration) Unregister() {
	r.registry.mu.Lock()
	defer r.registry.mu.Unlock()
	r.unregistered = true
	for _, s := range r.registry.slots {
		if s.owner == r {
			s.release()
		}
	}
}

// A claim is one tool's part in a change.
type claim struct {
	tool      *Tool
	slot      *slot // nil if another registration owns the name
	entry     Entry
	rejection error
	// isUnsupported says that the host has the tool, but cannot list it for agents.
	isUnsupported bool
}

// apply makes a change once the changes before it are decided.
func (r *Registration) apply(ctx context.Context, tools []*Tool, allOrNothing bool) error {
	select {
	case r.changeLock <- struct{}{}:
		defer func() { <-r.changeLock }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := r.registry.host.Ready(ctx); err != nil {
		return err
	}
	decided := make(chan struct{})
	defer close(decided)
	claims, err := r.claimNames(tools, decided, allOrNothing)
	if err != nil {
		return err
	}
	commit, rejections := r.waitForHost(ctx, claims, allOrNothing)
	if err := r.finishChange(claims, commit); err != nil {
		rejections = append(rejections, err)
	}
	return errors.Join(rejections...)
}

// claimNames takes the names, and asks the host for all of them at once.
func (r *Registration) claimNames(tools []*Tool, decided chan struct{}, allOrNothing bool) ([]claim, error) {
	registry := r.registry
	registry.mu.Lock()
	defer registry.mu.Unlock()
	if r.unregistered {
		return nil, errUnregistered
	}
	claims := make([]claim, len(tools))
	for i, tool := range tools {
		claims[i].tool = tool
		s := registry.slots[tool.Descriptor.Name]
		if s == nil || s.owner == r {
			continue
		}
		if s.isUnsupported && s.pending == nil && registry.host.IsSupported() {
			s.release() // the program registers again, now that a token or a polyfill has arrived
			continue
		}
		if allOrNothing {
			return nil, registry.wrapError(s.name, ErrNameTaken)
		}
		claims[i].rejection = ErrNameTaken
	}
	for i := range claims {
		c := &claims[i]
		if c.rejection != nil {
			continue
		}
		c.slot = r.getOrCreateSlot(c.tool.Descriptor.Name)
		c.slot.pending = decided
		c.slot.list(c.tool)
		c.entry = c.slot.entry
	}
	return claims, nil
}

func (r *Registration) getOrCreateSlot(name string) *slot {
	s := r.registry.slots[name]
	if s == nil {
		s = &slot{registry: r.registry, name: name, owner: r}
		r.registry.slots[name] = s
	}
	return s
}

// waitForHost collects the host's responses, until one of them rules out a commit.
func (r *Registration) waitForHost(ctx context.Context, claims []claim, allOrNothing bool) (commit bool, rejections []error) {
	var unsupported error
	for i := range claims {
		c := &claims[i]
		if c.rejection == nil {
			c.rejection = c.entry.Wait(ctx)
		}
		if errors.Is(c.rejection, ErrUnsupported) {
			unsupported, c.rejection, c.isUnsupported = c.rejection, nil, true
		}
		if c.rejection == nil {
			continue
		}
		rejections = append(rejections, r.registry.wrapError(c.tool.Descriptor.Name, c.rejection))
		if allOrNothing {
			return false, rejections
		}
	}
	return true, append(rejections, unsupported)
}

// finishChange gives the accepted tools their calls and withdraws those that the
// change left out, or restores the previous tools.
func (r *Registration) finishChange(claims []claim, commit bool) error {
	r.registry.mu.Lock()
	defer r.registry.mu.Unlock()
	if r.unregistered {
		return errUnregistered
	}
	for _, s := range r.registry.slots {
		if commit && s.owner == r && s.pending == nil {
			s.release()
		}
	}
	for _, c := range claims {
		if c.slot == nil {
			continue
		}
		if commit && c.rejection == nil {
			c.slot.commit(c.tool, c.isUnsupported)
		} else {
			c.slot.rollBack()
		}
	}
	return nil
}
