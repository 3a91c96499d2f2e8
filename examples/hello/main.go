// Hello gives agents one tool.
package main

import (
	"context"
	"log"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type Input struct {
	Name string `json:"name" jsonschema:"minLength=1" jsonschema_description:"Who to greet."`
}

type Output struct {
	Greeting string `json:"greeting"`
}

var greet = webmcp.Tool{
	Name:        "greet",
	Description: "Greet a person by name.",
	Annotations: webmcp.Annotations{ReadOnlyHint: true, TrustedContentHint: true},
	Handler: webmcp.Func(func(ctx context.Context, in Input) (Output, error) {
		return Output{Greeting: "Hello, " + in.Name + "!"}, nil
	}),
}

func main() {
	log.Fatal(webmcp.Serve(context.Background(), greet))
}
