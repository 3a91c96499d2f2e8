package codec

import "github.com/webmcpgo/webmcp-go/internal/json/diagnostic"

// An encodeError stops encoding. It gathers its path on the way out.
type encodeError struct {
	reason string
	steps  []diagnostic.Step // innermost first
}

func newEncodeError(reason string) *encodeError { return &encodeError{reason: reason} }

// wrapEncodeError returns nil for a nil error.
func wrapEncodeError(err error) *encodeError {
	if err == nil {
		return nil
	}
	return newEncodeError(err.Error())
}

func (e *encodeError) within(step diagnostic.Step) *encodeError {
	e.steps = append(e.steps, step)
	return e
}

// err returns the error with its path, or nil for a nil e.
func (e *encodeError) err() error {
	if e == nil {
		return nil
	}
	const maxSteps = 32
	var list diagnostic.List
	for i := len(e.steps) - 1; i >= max(0, len(e.steps)-maxSteps); i-- {
		list.Enter(e.steps[i])
	}
	list.Add(e.reason)
	return list.Err()
}
