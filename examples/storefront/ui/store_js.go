package ui

import (
	"reflect"
	"strconv"
	"syscall/js"
	"time"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

const storageKey = "storefront"

// A store is the shop.Store in localStorage.
//
// A write reaches other tabs asynchronously, so one lock around reading and writing
// would still lose updates. Each revision has its own lock instead, which its
// writer holds until the write has propagated. A tab that cannot acquire the lock
// was about to overwrite a revision that it has not read.
type store struct {
	changed chan struct{} // signals another tab's write
}

// lockDuration is how long a writer holds a revision's lock.
const lockDuration = 5 * time.Second

func newStore() *store {
	s := &store{changed: make(chan struct{}, 1)}
	addListener(window, "storage", func(js.Value) {
		select {
		case s.changed <- struct{}{}:
		default:
		}
	})
	return s
}

// localStorage goes through Reflect.get, since Go cannot recover from a getter that throws.
func localStorage() js.Value { return window.Get("Reflect").Call("get", window, "localStorage") }

func (s *store) Load() *shop.State {
	st := &shop.State{}
	err := catchException(func() {
		saved := localStorage().Call("getItem", storageKey)
		fromJS(window.Get("JSON").Call("parse", saved), reflect.ValueOf(st).Elem())
	})
	if err != nil { // storage is forbidden, or holds other data
		return &shop.State{}
	}
	return st
}

func (s *store) Save(st *shop.State) error {
	release, locked := tryLock(storageKey + " " + strconv.Itoa(st.Revision))
	if !locked || s.Load().Revision != st.Revision-1 {
		release()
		select {
		case <-s.changed:
		case <-time.After(100 * time.Millisecond):
		}
		return shop.ErrStale
	}
	err := catchException(func() {
		text := window.Get("JSON").Call("stringify", toJS(reflect.ValueOf(st)))
		localStorage().Call("setItem", storageKey, text)
	})
	if err != nil {
		release()
		return err
	}
	time.AfterFunc(lockDuration, release)
	return nil
}

// tryLock acquires the Web Lock of that name, unless it is held. It always
// succeeds where the Web Locks API is unavailable.
func tryLock(name string) (release func(), locked bool) {
	locks := window.Get("navigator").Get("locks")
	if !locks.Truthy() {
		return func() {}, true
	}
	released := window.Get("Promise").Call("withResolvers")
	acquired := make(chan bool, 1)
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		acquired <- !args[0].IsNull() // the lock, or the error that locks are unavailable
		return released.Get("promise")
	})
	defer callback.Release()
	locks.Call("request", name, map[string]any{"ifAvailable": true}, callback).Call("catch", callback)
	return func() { released.Call("resolve") }, <-acquired
}
