package webmcp

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"slices"
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

// MountTools lists the tools of a front end's component until unmount is called
// or ctx ends. The values of ctx reach the handlers' contexts.
//
// The latest mount of a name wins, and unmounting it restores the one before,
// so components may mount and unmount in any order. Once unmount returns, no
// new call reaches the handlers; running calls finish. A second call of unmount
// does nothing.
//
// Neither function blocks, so both are safe inside a js.FuncOf callback. The
// page's list changes shortly afterwards. The error is a definition error, and
// then nothing is mounted. A rejection by the browser is logged to the console,
// as for a name that [Register] or another script holds.
func MountTools(ctx context.Context, tools ...Tool) (unmount func(), err error) {
	defs, err := define(tools)
	if err != nil {
		return func() {}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	mounted := make([]*mountedTool, len(defs))
	for i, def := range defs {
		m := &mountedTool{ctx: ctx, tool: def.Tool}
		m.tool.Middleware = slices.Insert(m.tool.Middleware, 0, m.rejectIfUnmounted)
		mounted[i] = m
	}

	mounts.Lock()
	defer mounts.Unlock()
	for _, m := range mounted {
		stack := getMountStack(m.tool.Name)
		stack.tools = append(stack.tools, m)
		stack.startSync()
	}
	context.AfterFunc(ctx, func() {
		mounts.Lock()
		defer mounts.Unlock()
		for _, m := range mounted {
			getMountStack(m.tool.Name).startSync()
		}
	})
	return cancel, nil
}

// A mountedTool is one tool of one call to MountTools. It is unmounted when ctx ends.
type mountedTool struct {
	ctx  context.Context
	tool Tool
}

func (m *mountedTool) isUnmounted() bool { return m.ctx.Err() != nil }

// rejectIfUnmounted covers the time between an unmount and the change of the page's list.
func (m *mountedTool) rejectIfUnmounted(ctx context.Context, req Request, next Next) (jsontext.Value, error) {
	if m.isUnmounted() {
		return nil, newFailure(CodeUnavailable, envelope.Gone, false)
	}
	return next(ctx, req)
}

// mounts guards every mountStack's tools and synced.
var mounts struct {
	sync.Mutex
	stacks         []*mountStack
	logUnsupported sync.Once
}

// A mountStack holds the mounts of one name, the latest last.
type mountStack struct {
	name   string
	tools  []*mountedTool
	synced chan struct{} // closed when the running sync ends; nil if none is running

	// Only sync uses these.
	registered   *mountedTool
	registration *Registration
}

func getMountStack(name string) *mountStack {
	for _, stack := range mounts.stacks {
		if stack.name == name {
			return stack
		}
	}
	mounts.stacks = append(mounts.stacks, &mountStack{name: name})
	return mounts.stacks[len(mounts.stacks)-1]
}

func (s *mountStack) startSync() {
	if s.synced == nil {
		s.synced = make(chan struct{})
		go s.sync()
	}
}

// sync changes the registration until it holds the latest mount.
func (s *mountStack) sync() {
	for {
		latest, isSynced := s.findLatest()
		if isSynced {
			return
		}
		s.register(latest)
		s.registered = latest
	}
}

// findLatest returns the latest mount, or nil. If that is registered already, it ends the sync.
func (s *mountStack) findLatest() (latest *mountedTool, isSynced bool) {
	mounts.Lock()
	defer mounts.Unlock()
	s.tools = slices.DeleteFunc(s.tools, (*mountedTool).isUnmounted)
	if len(s.tools) > 0 {
		latest = s.tools[len(s.tools)-1]
	}
	if latest != s.registered {
		return latest, false
	}
	close(s.synced)
	s.synced = nil
	if latest == nil {
		mounts.stacks = slices.DeleteFunc(mounts.stacks, func(other *mountStack) bool { return other == s })
	}
	return latest, true
}

func (s *mountStack) register(m *mountedTool) {
	var err error
	switch {
	case m == nil:
		s.registration.Unregister()
		s.registration = nil
	case s.registration == nil:
		s.registration, err = Register(context.WithoutCancel(m.ctx), m.tool)
	default:
		err = s.registration.Replace(context.WithoutCancel(m.ctx), m.tool)
	}
	if errors.Is(err, ErrUnsupported) {
		mounts.logUnsupported.Do(func() { host.Log(err.Error()) })
	} else if err != nil {
		host.Log(err.Error())
	}
}

// waitForMounts returns once the mounts so far have been registered, or ctx ends.
func waitForMounts(ctx context.Context) {
	var pending []chan struct{}
	mounts.Lock()
	for _, stack := range mounts.stacks {
		if stack.synced != nil {
			pending = append(pending, stack.synced)
		}
	}
	mounts.Unlock()
	for _, synced := range pending {
		select {
		case <-synced:
		case <-ctx.Done():
		}
	}
}
