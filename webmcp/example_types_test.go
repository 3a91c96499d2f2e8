package webmcp_test

import (
	"context"
	"database/sql"
	"net/url"
	"time"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// url.URL has no JSON form of its own, so here it is encoded as a string.
func ExampleWithCodec() {
	type bookmark struct {
		Link *url.URL `json:"link"`
	}
	save := func(_ context.Context, in bookmark) (bookmark, error) {
		in.Link.Fragment = ""
		return in, nil
	}
	asText := webmcp.WithCodec(func(link *url.URL) (string, error) { return link.String(), nil }, url.Parse)
	tool := webmcp.Tool{Name: "save", Description: "Save a bookmark.", Handler: webmcp.Func(save, asText)}
	try(tool, `{"link":"https://example.com/mugs#top"}`)
	try(tool, `{"link":"://"}`)
	// Output:
	// {"link":"https://example.com/mugs"}
	// invalid_input: link: is not valid: parse "://": missing protocol scheme
}

func ExampleWithOutput() {
	type account struct {
		Name         string `json:"name"`
		PasswordHash string `json:"password_hash"`
	}
	get := func(context.Context, struct{}) ([]account, error) { return []account{{"Ada", "secret"}}, nil }
	handler := webmcp.Func(get, webmcp.WithOutput("[].password_hash", nil))
	try(webmcp.Tool{Name: "list_accounts", Description: "List the accounts.", Handler: handler}, `{}`)
	// Output: {"result":[{"name":"Ada"}]}
}

type Glaze string

func (Glaze) Enum() []any { return []any{"moss", "slate"} }

// A method Enum lists a type's choices. "webmcp generate" writes it from the type's constants.
func ExampleFunc_enum() {
	type mug struct {
		Glaze Glaze `json:"glaze"`
	}
	order := func(_ context.Context, in mug) (mug, error) { return in, nil }
	tool := webmcp.Tool{Name: "order_mug", Description: "Order a mug.", Handler: webmcp.Func(order)}
	try(tool, `{"glaze":"Moss"}`)
	try(tool, `{"glaze":"pink"}`)
	// Output:
	// {"glaze":"moss"}
	// invalid_input: glaze: must be one of "moss", "slate", got "pink"
}

// The common rules of go-playground/validator and Gin go into the input schema.
func ExampleFunc_validateTags() {
	type member struct {
		Email string `json:"email" validate:"required,email"`
		Age   int    `json:"age" binding:"gte=18"`
	}
	join := func(_ context.Context, in member) (string, error) { return "Welcome, " + in.Email, nil }
	try(webmcp.Tool{Name: "join", Description: "Join the club.", Handler: webmcp.Func(join)}, `{"email":"nope","age":3}`)
	// Output:
	// invalid_input: email: must be an email address, like "name@example.com", got "nope"
	// age: must be at least 18, got 3
}

// A duration has its unit, and a database's NULL is a value that is left out.
func ExampleFunc_plainValues() {
	type booking struct {
		Stay time.Duration  `json:"stay"`
		Note sql.NullString `json:"note"`
	}
	book := func(_ context.Context, in booking) (booking, error) { return in, nil }
	tool := webmcp.Tool{Name: "book", Description: "Book a table.", Handler: webmcp.Func(book)}
	try(tool, `{"stay":"90m"}`)
	try(tool, `{"stay":"2h","note":"By the window"}`)
	// Output:
	// {"stay":"1h30m"}
	// {"stay":"2h","note":"By the window"}
}
