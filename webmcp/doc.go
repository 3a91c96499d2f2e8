// Package webmcp gives a web page's tools to the AI agents that visit it, through
// the browser's WebMCP API. The tools are Go: compiled to WebAssembly and run in
// the page, or run on the site's server.
//
// A tool is a function from one struct to another:
//
//	type Input struct {
//		Name string `json:"name" jsonschema:"minLength=1" jsonschema_description:"Who to greet."`
//	}
//
//	func greet(ctx context.Context, in Input) (string, error) { return "Hello, " + in.Name, nil }
//
//	func main() {
//		log.Fatal(webmcp.Serve(context.Background(), webmcp.Tool{
//			Name:        "greet",
//			Description: "Greet a person by name.",
//			Handler:     webmcp.Func(greet),
//		}))
//	}
//
// "webmcp build" turns that program into a module and a script for the page.
//
// # Schemas
//
// [Func] reflects the schemas of the input and the output. Fields have the names
// that encoding/json gives them, and tags say the rest:
//
//	type Search struct {
//		Query string `json:"query" jsonschema_description:"Words to look for."`
//		Sort  string `json:"sort,omitempty" jsonschema:"enum=price,enum=rating"`
//		Limit int    `json:"limit" jsonschema:"minimum=1,maximum=20,default=5"`
//		Email string `json:"email,omitempty" validate:"omitempty,email"`
//	}
//
// A field is required unless it is a pointer, or has omitempty, omitzero or a
// default. The jsonschema tags are those of invopop/jsonschema, and the common
// rules of validate and binding tags count too. A type lists its choices with a
// method Enum() []any. "webmcp generate" takes descriptions from doc comments,
// and choices from constants.
//
// For a type that you do not own, or a choice that is known only at run time, give
// Func an [Option]: [WithInput], [WithOutput], [WithTypeSchema] or [WithCodec]. A
// schema never lies: a type that cannot have a true one is a definition error.
//
// Arguments are repaired where only one reading exists, as with "5" for a number,
// then given their defaults and checked, before the function runs. An agent that
// gets them wrong is told each fault by its JSON path.
//
// # Failing
//
// Return an [*Error] to tell the agent what went wrong and what to do next:
//
//	return Cart{}, &webmcp.Error{Code: "out_of_stock", Message: "Only 2 are left; ask for fewer."}
//
// In the page, any other error's text reaches the agent too, so keep secrets out
// of it. A server logs such an error instead. A panic fails only its own call.
//
// # Acting on the page
//
// A handler that spends or destroys asks the person first, with [Confirm]. One
// that leads to another page calls [Navigate]. Go shares the page's thread, so a
// long computation polls a context from [Yielding].
//
// Package fetch calls the site's back end as the signed-in user. [Middleware]
// wraps every call of a tool.
//
// # Changing tools
//
// [Serve] suits a fixed set. [Register] returns a [Registration] whose tools
// can be replaced or withdrawn, as after a sign-in, and from a handler too.
//
// # Calling tools
//
// [GetTools], [WaitForTool] and [ExecuteTool] call the page's tools, in whatever
// language they are written. [Watch] reports changes and calls.
//
// # Outside the page
//
// The package builds everywhere, and a [Tool] runs unchanged in three other
// places. Package remote serves it from a Go server to any page, with no
// WebAssembly. Package mcpbridge serves it over MCP. Package webmcptest calls it
// in a plain go test. There, what needs a browser returns [ErrUnsupported].
package webmcp
