package host

import "errors"

var (
	// ErrNoPage means that the program has no document.
	ErrNoPage = errors.New("there is no page; for Confirm and Navigate in a test, use webmcptest.Call and webmcptest.WithAnswer")
	// ErrDuplicate means that the page script has failed the call, as a duplicate of an open call.
	ErrDuplicate = errors.New("the call is a duplicate")
)
