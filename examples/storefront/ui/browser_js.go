package ui

import "syscall/js"

var (
	window   = js.Global()
	document = window.Get("document")
)

// addListener handles an event for the life of the page. fn must not block.
func addListener(target js.Value, eventType string, fn func(event js.Value)) {
	target.Call("addEventListener", eventType, js.FuncOf(func(_ js.Value, args []js.Value) any {
		fn(args[0])
		return nil
	}))
}

// catchException runs fn, and returns the JavaScript exception that it throws, if any.
func catchException(fn func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	fn()
	return nil
}

// nowMillis returns the time on the clock of Event.timeStamp.
func nowMillis() float64 { return window.Get("performance").Call("now").Float() }
