// Package jsbridge makes JavaScript's exceptions, promises, signals and
// listeners safe to use from Go. It is empty outside GOOS=js.
//
// An exception that escapes from syscall/js unwinds through Go without running
// deferred calls, so values from other scripts are touched only through [Get]
// and [Call], inside [Try].
package jsbridge

// An Exception is whatever JavaScript threw or rejected with.
type Exception struct {
	Name    string // such as "InvalidStateError"; empty if the value had none
	Message string
}

func (e *Exception) Error() string {
	switch {
	case e.Name == "" && e.Message == "":
		return "no reason given"
	case e.Name == "" || e.Message == "":
		return e.Name + e.Message
	}
	return e.Name + ": " + e.Message
}
