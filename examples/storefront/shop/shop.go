// Package shop holds the store's business logic and its tools. The page's buttons
// and the tools call the same methods, and its tests need no browser.
//
// The doc comments and constants of the tools' types go into their schemas.
package shop

//go:generate go run github.com/webmcpgo/webmcp-go/cmd/webmcp generate

import (
	"errors"
	"sync"
	"time"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A Store keeps the state for all of a visitor's tabs.
type Store interface {
	// Load returns a copy of what was last saved.
	Load() *State
	// Save replaces the state of the revision before st's. It returns [ErrStale]
	// if another tab has already done so.
	Save(st *State) error
}

// ErrStale means that a change was made to a state that is no longer the latest.
var ErrStale = errors.New("another tab is changing the cart")

// A Page is the user interface that displays the shop.
type Page interface {
	// Route returns the route in the URL. Navigate adds a history entry, and
	// Redirect replaces the current entry.
	Route() Route
	Navigate(Route)
	Redirect(Route)
	// Alert displays message until the user's next action; "" clears it.
	Alert(message string)
	// Refresh renders the page and updates its registered tools. It may block.
	Refresh()
}

// State is all that survives a reload.
type State struct {
	Revision int // incremented by each save
	Cart     []CartItem
	Checkout Checkout
	Orders   []Order
	// Paid is set from an order until the cart next changes: the checkout shows its receipt.
	Paid bool
}

// A Shop is one visitor's store. Its methods are safe for concurrent use.
type Shop struct {
	store       Store
	page        Page
	mu          sync.Mutex    // held while a change is saved
	paymentLock chan struct{} // held while a payment waits for approval
}

// New returns the shop that a store holds.
func New(store Store, page Page) *Shop {
	return &Shop{store: store, page: page, paymentLock: make(chan struct{}, 1)}
}

// State returns a copy of the current state.
func (s *Shop) State() *State { return s.store.Load() }

// update edits a copy of the state, so that a failure changes nothing. The page
// is up to date before it returns.
func (s *Shop) update(edit func(*State) error) (*State, error) {
	st, err := s.save(edit)
	s.page.Refresh()
	return st, err
}

// save runs edit again whenever another tab saves first.
func (s *Shop) save(edit func(*State) error) (*State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	deadline := time.Now().Add(10 * time.Second)
	for {
		st := s.State()
		if err := edit(st); err != nil {
			return nil, err
		}
		st.Revision++
		err := s.store.Save(st)
		if err == nil {
			return st, nil
		}
		if !errors.Is(err, ErrStale) || time.Now().After(deadline) {
			return nil, newError("storage_failed", "The browser would not save the change ("+err.Error()+"), so nothing changed.")
		}
	}
}

// newError returns an error whose message suits both the user and an agent.
func newError(code, message string) error {
	return &webmcp.Error{Code: code, Message: message}
}
