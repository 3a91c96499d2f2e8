package fetch

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

// An Error is a request that failed. Its text may reach a model provider, so it
// quotes only the method, the path, the status and the delay of Retry-After.
type Error struct {
	// Method is the request's method.
	Method string
	// Path is the request's path, without origin or query.
	Path string
	// Status is the response's status, or 0 if none came.
	Status int
	// Header is the response's header, with names in lower case.
	Header map[string]string
	// Body is the response's body.
	Body []byte
	// Err is why no response came, or why a successful one could not be decoded.
	Err error
	// MayHaveRun says that a write was sent, and that the server did not reject it
	// with a 4xx status of its own. The agent is told to check before repeating it.
	MayHaveRun bool

	reason string
}

// Error returns text such as "GET /api/orders: status 401".
func (e *Error) Error() string {
	outcome := "no response"
	if e.Status != 0 {
		outcome = "status " + strconv.Itoa(e.Status)
	}
	text := e.Method + " " + e.Path + ": " + cmp.Or(e.reason, outcome)
	if e.MayHaveRun {
		text += ". " + envelope.MayHaveRun
	}
	return text
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// Is lets package webmcp see MayHaveRun, however a handler wraps the error.
func (e *Error) Is(target error) bool { return e.MayHaveRun && target == envelope.ErrMayHaveRun }

func (e *Error) setNotSent(cause error) *Error {
	e.Err = cause
	e.reason = "not sent: "
	if rejection, ok := errors.AsType[transport.Rejection](cause); ok {
		e.reason += rejection.Error()
	} else {
		e.reason += cause.Error() // the context's
	}
	return e
}

// setTransportError records a transport's error.
func (e *Error) setTransportError(cause error, canceled bool) *Error {
	if _, rejected := errors.AsType[transport.Rejection](cause); rejected {
		return e.setNotSent(cause)
	}
	e.Err = cause
	e.MayHaveRun = isWrite(e.Method)
	if !canceled { // a browser does not tell a script which it was
		e.reason = "no response: the connection failed, or a redirect left the site and " + signInAdvice
	}
	return e
}

// setResponseError records a failed response. The status at the end of a
// redirect says nothing of the request that began it.
func (e *Error) setResponseError(res *transport.Response, reason string, cause error) *Error {
	e.Status = res.Status
	e.Header = res.Header
	e.Body = res.Body
	e.Err = cause
	e.reason = reason
	rejected := res.Status/100 == 4 && !res.Redirected
	e.MayHaveRun = isWrite(e.Method) && !rejected
	return e
}

func isWrite(method string) bool { return method != "GET" && method != "HEAD" && method != "OPTIONS" }
