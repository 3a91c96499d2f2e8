package diagnostic

import (
	"reflect"
	"runtime"
	"strconv"
)

// Wrap is fmt.Errorf(prefix+"%w", err). Package fmt would add 30 kB to the download.
func Wrap(prefix string, err error) error { return &wrapped{prefix + err.Error(), err} }

type wrapped struct {
	text  string
	cause error
}

func (w *wrapped) Error() string { return w.text }
func (w *wrapped) Unwrap() error { return w.cause }

// Panic describes what recover returned, with the stack of this goroutine.
func Panic(cause any) string {
	stack := make([]byte, 16<<10)
	stack = stack[:runtime.Stack(stack, false)]
	return PanicValue(cause) + "\n" + string(stack)
}

// PanicValue describes what recover returned, as the runtime would.
func PanicValue(cause any) (text string) {
	if cause == nil {
		return "runtime.Goexit was called"
	}
	value := reflect.ValueOf(cause)
	text = "a value of type " + value.Type().String()
	defer func() { _ = recover() }() // its methods may panic too
	switch cause := cause.(type) {
	case error:
		return cause.Error()
	case interface{ String() string }:
		return cause.String()
	}
	switch {
	case value.Kind() == reflect.String:
		return value.String()
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	}
	return text
}
