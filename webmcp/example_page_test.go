package webmcp_test

import (
	"context"
	"fmt"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// The page exposes the function first:
//
//	webmcpGo.exposeFunction("getSelection", () => String(getSelection()));
func ExampleCallPageFunction() {
	readSelection := webmcp.Tool{
		Name:        "read_selection",
		Description: "Return the text that the user has selected.",
		Handler: webmcp.Func(func(ctx context.Context, _ struct{}) (string, error) {
			return webmcp.CallPageFunction[string](ctx, "getSelection")
		}),
	}

	_, err := readSelection.Call(context.Background(), nil)
	fmt.Println(err != nil) // this example has no such page
	// Output: true
}
