package host

import (
	"runtime"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

var encodeText = func() js.Value {
	encoder := window.Get("TextEncoder").New()
	return encoder.Get("encode").Call("bind", encoder)
}()

// Each object or string that Go gets from JavaScript has a finalizer, and finalizers
// are a quarter of a small call's cost. The loader's argument buffer saves two of them;
// see script/loader/arguments.js. Both values are undefined without a loader.
var (
	argumentBuffer = get(loader, "argumentBuffer")
	writeArguments = get(loader, "writeArguments")
)

// readArguments returns a call's input as JSON. source is the loader's Call or,
// without a loader, the input itself. It may throw.
func readArguments(source js.Value) ([]byte, error) {
	if !hasLoader {
		encoded := encodeText.Invoke(jsbridge.Stringify(source))
		return copyArguments(encoded, encoded.Length())
	}
	written := writeArguments.Invoke(source)
	if written.Type() == js.TypeNumber {
		return copyArguments(argumentBuffer, written.Int())
	}
	return copyArguments(written, written.Length())
}

// copyArguments validates the size first, since Go's memory never shrinks.
func copyArguments(from js.Value, size int) ([]byte, error) {
	if err := validate.Size(size); err != nil {
		return nil, err
	}
	arguments := make([]byte, size)
	js.CopyBytesToGo(arguments, from)
	return arguments, nil
}

// collectLargeArguments frees the memory of large arguments. The collector would otherwise
// wait for the heap to double, and the next such call would grow the module permanently.
func collectLargeArguments(arguments []byte) {
	const large = 512 << 10
	if len(arguments) >= large {
		runtime.GC()
	}
}
