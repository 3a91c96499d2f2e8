// Oracle prints the JSON of generated types, which the test adds as types.go.
// With the tag oracle it uses encoding/json, and otherwise this library.
package main

import (
	"strconv"
	"strings"
)

var report []string

// calls lists the unmarshal methods that have run, with their arguments.
var calls []string

func record(method string, data []byte) error {
	calls = append(calls, method+"("+string(data)+")")
	return nil
}

func addLine(name, mode string, data []byte, err error) {
	if err != nil {
		data = []byte("error: " + strconv.Quote(err.Error()))
	}
	report = append(report, name+" "+mode+" "+string(data))
}

func checkOutput[T any](name string, value *T) {
	data, err := encodeOutput(value)
	addLine(name, "tool", data, err)
	data, err = encodeBody(value)
	addLine(name, "fetch", data, err)
}

// checkInput reports the calls that decoding made, and the value, as its function show gives it.
func checkInput[T any](name, text string, show func(*T) []string) {
	for i, decode := range []func([]byte) (*T, error){decodeInput[T], decodeResponse[T]} {
		value, err := decode([]byte(text))
		var summary string
		if err == nil {
			summary = strings.Join(append(calls, show(value)...), ";")
		}
		addLine(name, []string{"tool", "fetch"}[i], []byte(summary), err)
		calls = nil
	}
}

func main() {
	checkAll()
	publish(strings.Join(report, "\n"))
}
