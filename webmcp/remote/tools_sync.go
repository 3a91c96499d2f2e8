package remote

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

// refreshTimeout bounds how long a result waits for the new list.
const refreshTimeout = 5 * time.Second

// SyncTools registers the tools that the Handler at path offers this visitor, and
// keeps them in sync with the server's list until ctx ends, which unregisters them.
// It returns once the first list is registered. The path and the options are as
// for [Tools].
//
// The list is fetched again after a call that may have changed it, such as a
// sign-in or the first call after a deploy, and when the person returns to the tab.
// Each list goes through configure, which may add middleware and drop, edit or add
// tools. A nil configure registers the list as it is.
//
// Errors are those of [Tools] and [webmcp.Register]. If a later list cannot be
// fetched or registered, the current tools stay.
func SyncTools(ctx context.Context, path string, configure func([]webmcp.Tool) []webmcp.Tool, opts ...fetch.Option) error {
	if configure == nil {
		configure = slices.Clone
	}
	s := &subscription{ctx: ctx, configure: configure}
	s.options = slices.Clone(opts)
	s.onListChange = func() { s.refresh(true) }
	tools, err := s.connect(ctx, path)
	if err != nil {
		return err
	}
	s.mu.Lock() // a call may arrive before Register returns
	defer s.mu.Unlock()
	s.registration, err = webmcp.Register(ctx, configure(tools)...)
	if s.registration == nil {
		return err
	}
	// The person may have signed in or out in another tab. If the session has just
	// expired, the tools stay, so that a call tells the agent what to do.
	stopListening := onReturnToTab(func() { go s.refresh(false) })
	context.AfterFunc(ctx, func() {
		stopListening()
		s.registration.Unregister()
	})
	return err
}

// A subscription is the state of one call of [SyncTools].
type subscription struct {
	client
	ctx       context.Context
	configure func([]webmcp.Tool) []webmcp.Tool

	fetchCount atomic.Int64

	mu           sync.Mutex // held during a refresh
	registration *webmcp.Registration
	needsSignIn  bool // the last fetch was redirected or rejected
}

// refresh registers the server's current list. Concurrent callers share the next
// fetch. clearIfSignedOut selects whether a visitor who must sign in loses the tools.
func (s *subscription) refresh(clearIfSignedOut bool) {
	ctx, cancel := context.WithTimeout(s.ctx, refreshTimeout)
	defer cancel()
	fetchesBefore := s.fetchCount.Load()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fetchCount.Load() == fetchesBefore {
		s.fetchCount.Add(1)
		s.needsSignIn = false
		response, _ := fetch.Get[*fetch.Response](withoutRedirects(ctx), s.path, s.getListOptions()...)
		if response == nil {
			return // the server still authorizes each call
		}
		s.needsSignIn = requiresSignIn(response.Status)
		if tools, err := s.parseList(response.Body); err == nil {
			s.replaceTools(ctx, tools)
		}
	}
	if s.needsSignIn && clearIfSignedOut {
		s.replaceTools(ctx, nil)
	}
}

func (s *subscription) replaceTools(ctx context.Context, tools []webmcp.Tool) {
	err := s.registration.Replace(ctx, s.configure(tools)...)
	if err != nil && !errors.Is(err, webmcp.ErrUnsupported) && s.ctx.Err() == nil {
		host.Log("remote: the server's new list was not registered: " + err.Error())
	}
}
