// Program reports its manifest and the results of some calls. Build tags choose its tools.
package main

import (
	"context"
	"encoding/json/jsontext"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// elements would stop a build that ran this package's initialization.
var elements = js.Global().Get("document").Get("childElementCount").Int()

type of[T any] struct {
	V T `json:"v"`
}

var (
	tools []webmcp.Tool
	calls []func() (jsontext.Value, error)
)

// echo is a generic wrapper. It adds a tool, and a call for each value of "v".
func echo[T any](name string, values []string, opts ...webmcp.Option) {
	handler := webmcp.Func(func(_ context.Context, in T) (T, error) { return in, nil }, opts...)
	tool := webmcp.Tool{Name: name, Description: "Echoes its arguments.", Handler: handler}
	tools = append(tools, tool)
	for _, value := range values {
		calls = append(calls, func() (jsontext.Value, error) { return tool.Call(context.Background(), []byte(`{"v":`+value+`}`)) })
	}
}

func first() {
	type local struct {
		V int `json:"v" jsonschema:"maximum=3"`
	}
	echo[local]("first", []string{`"3"`, `4`})
}

func second() {
	type local struct {
		V []local `json:"v"`
	}
	echo[local]("second", []string{`[{"v":[]}]`, `[1]`})
}

func main() {
	first()
	if elements > 0 { // known only at run time
		second()
	}
	manifest, err := webmcp.Manifest(tools...)
	report := string(manifest)
	if err != nil {
		report = err.Error()
	}
	for _, call := range calls {
		result, err := call()
		if err != nil {
			result = []byte(err.Error())
		}
		report += "\n" + string(result)
	}
	js.Global().Set("report", report)
	select {}
}
