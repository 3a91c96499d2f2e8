package webmcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type SearchInput struct {
	Query string `json:"query" jsonschema:"minLength=1" jsonschema_description:"Words to look for."`
	Limit int    `json:"limit" jsonschema:"minimum=1,maximum=20,default=5"`
}

type SearchOutput struct {
	Products []string `json:"products"`
}

func search(_ context.Context, in SearchInput) (SearchOutput, error) {
	return SearchOutput{[]string{fmt.Sprint(in.Limit, " kinds of ", in.Query)}}, nil
}

var searchTool = webmcp.Tool{
	Name:        "search_catalog",
	Description: "Find products by keyword.",
	Annotations: webmcp.Annotations{ReadOnlyHint: true},
	Handler:     webmcp.Func(search),
}

// try calls a tool and prints what an agent would get.
func try(tool webmcp.Tool, arguments string) {
	result, err := tool.Call(context.Background(), []byte(arguments))
	if failure, ok := errors.AsType[*webmcp.Error](err); ok {
		fmt.Println(failure.Code + ": " + failure.Message)
		return
	}
	fmt.Println(string(result))
}

func ExampleServe() {
	log.Fatal(webmcp.Serve(context.Background(), searchTool))
}

func ExampleFunc() {
	tool := webmcp.Tool{Name: "search_catalog", Description: "Find products by keyword.", Handler: webmcp.Func(search)}
	try(tool, `{"query":"mug"}`)
	try(tool, `{"Query":"mug","limit":"3"}`)
	try(tool, `{"query":"mug","limit":40}`)
	// Output:
	// {"products":["5 kinds of mug"]}
	// {"products":["3 kinds of mug"]}
	// invalid_input: limit: must be at most 20, got 40
}

func ExampleTool_Call() {
	result, err := searchTool.Call(context.Background(), []byte(`{"query":"tea"}`))
	fmt.Println(string(result), err)
	// Output: {"products":["5 kinds of tea"]} <nil>
}

func ExampleRawFunc() {
	schema := json.RawMessage(`{"type":"object","properties":{"n":{"type":"integer"}}}`)
	echo := webmcp.RawFunc(schema, schema, func(_ context.Context, arguments json.RawMessage) (json.RawMessage, error) {
		return arguments, nil
	})
	try(webmcp.Tool{Name: "echo", Description: "Return the arguments.", Handler: echo}, `{"n":"7"}`)
	// Output: {"n":7}
}

func ExampleWithInput() {
	inSeason := []string{"mug", "teapot"}
	tool := searchTool
	tool.Handler = webmcp.Func(search, webmcp.WithInput("query", map[string]any{"enum": inSeason}))
	try(tool, `{"query":"vase"}`)
	// Output: invalid_input: query: must be one of "mug", "teapot", got "vase"
}

func ExampleWithTypeSchema() {
	type payment struct {
		Amount decimal `json:"amount"` // which has its own JSON methods
	}
	pay := func(_ context.Context, in payment) (payment, error) { return in, nil }
	handler := webmcp.Func(pay, webmcp.WithTypeSchema[decimal](`{"type":"number","multipleOf":0.01}`))
	try(webmcp.Tool{Name: "pay", Description: "Pay an amount.", Handler: handler}, `{"amount":19.99}`)
	// Output: {"amount":19.99}
}

func ExampleError() {
	reserve := func(context.Context, struct{}) (string, error) {
		return "", &webmcp.Error{Code: "sold_out", Message: "The blue mug is sold out; the green one is in stock."}
	}
	try(webmcp.Tool{Name: "reserve", Description: "Reserve a mug.", Handler: webmcp.Func(reserve)}, `{}`)
	// Output: sold_out: The blue mug is sold out; the green one is in stock.
}

func ExampleUse() {
	logCalls := func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		result, err := next(ctx, req)
		fmt.Printf("%s %s failed=%t\n", req.Tool, req.Arguments, err != nil)
		return result, err
	}
	tools := webmcp.Use(logCalls, searchTool)
	try(tools[0], `{}`)
	// Output:
	// search_catalog {} failed=true
	// invalid_input: query: is required; send a string
}

func ExampleManifest() {
	manifest, err := webmcp.Manifest(searchTool)
	fmt.Printf("%.52s\n%v", manifest, err)
	// Output:
	// {
	//   "tools": [
	//     {
	//       "name": "search_catalog",
	// <nil>
}

func ExampleRegister() {
	ctx := context.Background()
	tools, err := webmcp.Register(ctx, searchTool)
	if err != nil {
		log.Print(err) // such as ErrUnsupported, which says why
		return
	}
	defer tools.Unregister()

	// After sign-in: search stays listed, and another tool joins it.
	orders := webmcp.Tool{Name: "count_orders", Description: "Count the visitor's orders.", Handler: webmcp.Func(
		func(context.Context, struct{}) (int, error) { return 3, nil })}
	if err := tools.Replace(ctx, searchTool, orders); err != nil {
		log.Print(err)
	}
	log.Print(webmcp.Serve(ctx))
}

func ExampleConfirm() {
	deleteAccount := func(ctx context.Context, _ struct{}) (string, error) {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Delete your account?", Approve: "Delete"}); err != nil {
			return "", err
		}
		return "deleted", nil
	}
	log.Fatal(webmcp.Serve(context.Background(), webmcp.Tool{
		Name: "delete_account", Description: "Delete the visitor's account.",
		Annotations: webmcp.Annotations{ConsequentialHint: true}, Handler: webmcp.Func(deleteAccount),
	}))
}
