package webmcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestBadDefinitionsNameTheToolAndTheRule(t *testing.T) {
	change := func(edit func(*webmcp.Tool)) webmcp.Tool {
		tool := echo[none]()
		edit(&tool)
		return tool
	}
	cases := map[string]webmcp.Tool{
		"description is blank": change(func(t *webmcp.Tool) { t.Description = " \n" }),
		"Handler is missing":   change(func(t *webmcp.Tool) { t.Handler = webmcp.Handler{} }),
		"function is nil":      toolOf("a", webmcp.Func[none, none](nil)),
		"Middleware is nil":    change(func(t *webmcp.Tool) { t.Middleware = []webmcp.Middleware{nil} }),
	}
	for _, name := range []string{"", "add item", "café", strings.Repeat("a", 129)} {
		cases[fmt.Sprintf("%q: the name must be 1 to 128", name)] = change(func(t *webmcp.Tool) { t.Name = name })
	}
	for _, origin := range []string{"*", "shop.example", "http://shop.example", "https://*.example", "https://",
		"https://a.example/admin?x=1", "https://a.example#x", "https://b.example@a.example", "https://a.example:port"} {
		cases[fmt.Sprintf("ExposedTo has %q", origin)] = change(func(t *webmcp.Tool) { t.ExposedTo = []string{origin} })
	}
	for expected, tool := range cases {
		_, manifest := webmcp.Manifest(tool)
		_, register := webmcp.Register(t.Context(), tool)
		_, call := tool.Call(t.Context(), nil)
		for _, err := range []error{manifest, register, call, webmcp.Serve(t.Context(), tool)} {
			require.ErrorContains(t, err, expected)
			assert.ErrorContains(t, err, fmt.Sprintf("tool %q", tool.Name))
		}
	}
	_, err := webmcp.Manifest(echo[none](), echo[none]())
	assert.ErrorContains(t, err, `tool "echo": two of the tools have this name`)
}

func TestManifestIsSortedAndLeavesOutEmptyMembers(t *testing.T) {
	full := returning("B", "")
	full.Title, full.ExposedTo = "<Title>", []string{"https://partner.example", "http://localhost:1", "http://[::1]:2/"}
	full.Annotations = webmcp.Annotations{ReadOnlyHint: true, UntrustedContentHint: true, ConsequentialHint: true, Debugging: true}
	data, err := webmcp.Manifest(returning("a", ""), full)
	require.NoError(t, err)
	again, err := webmcp.Manifest(full, returning("a", ""))
	require.NoError(t, err)
	assert.Equal(t, string(data), string(again))
	assert.True(t, strings.HasPrefix(string(data),
		"{\n  \"tools\": [\n    {\n      \"name\": \"B\",\n      \"title\": \"<Title>\",\n"), string(data))

	var file struct{ Tools []map[string]json.RawMessage }
	require.NoError(t, json.Unmarshal(data, &file))
	assert.JSONEq(t, `{"readOnlyHint":true,"untrustedContentHint":true,"consequentialHint":true,"debugging":true}`,
		string(file.Tools[0]["annotations"]))
	assert.JSONEq(t, `["https://partner.example","http://localhost:1","http://[::1]:2/"]`, string(file.Tools[0]["exposedTo"]))
	assert.Len(t, file.Tools[1], 4)
}

type explosive int

func (e *explosive) UnmarshalJSON(data []byte) error {
	if string(data) == "1" {
		panic("secret in UnmarshalJSON")
	}
	return json.Unmarshal(data, (*int)(e))
}

type armed bool

func (a armed) MarshalJSON() ([]byte, error) {
	if a {
		panic("secret in MarshalJSON")
	}
	return []byte("0"), nil
}

func TestPanicsAndGoexitFailOnlyTheirCall(t *testing.T) {
	type input struct {
		V    explosive `json:"v"`
		Mode string    `json:"mode,omitempty"`
	}
	fragile := tool("fragile", func(_ context.Context, in input) (of[armed], error) {
		switch in.Mode {
		case "panic":
			panic("secret in the handler")
		case "exit":
			runtime.Goexit()
		}
		return of[armed]{in.V == 2}, nil
	})
	for arguments, expected := range map[string][2]string{
		`{"v":1}`:                {"Nothing ran", "secret in UnmarshalJSON"},
		`{"v":2}`:                {"may have taken place", "secret in MarshalJSON"},
		`{"v":0,"mode":"panic"}`: {"may have taken place", "call_test.go"},
		`{"v":0,"mode":"exit"}`:  {"may have taken place", "Goexit"},
	} {
		logged := console(t)
		message := requireFailure(t, fragile, arguments, webmcp.CodeInternal)
		assert.Contains(t, message, expected[0])
		assert.NotContains(t, message, "secret")
		assert.Contains(t, logged(), expected[1])
		assert.Equal(t, `{"v":0}`, requireSuccess(t, fragile, `{"v":0}`))
	}
}

func TestTheContextEndsWithTheCall(t *testing.T) {
	var seen []context.Context
	for _, look := range []bool{false, true} {
		requireSuccess(t, tool("a", func(ctx context.Context, _ none) (none, error) {
			seen = append(seen, ctx)
			if look {
				child, cancel := context.WithCancel(ctx)
				t.Cleanup(cancel)
				seen = append(seen, child)
				return none{}, ctx.Err()
			}
			return none{}, nil
		}), `{}`)
	}
	for _, ctx := range seen {
		<-ctx.Done()
		assert.Equal(t, context.Canceled, context.Cause(ctx))
	}
}

func TestCancellationReportsWhetherAnythingRan(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	quitter := tool("a", func(ctx context.Context, _ none) (none, error) {
		cancel()
		return none{}, fmt.Errorf("paying: %w", ctx.Err())
	})
	for _, outcome := range []string{"may have taken place", "Nothing ran"} {
		_, err := quitter.Call(ctx, nil)
		var failure *webmcp.Error
		require.ErrorAs(t, err, &failure)
		assert.Equal(t, webmcp.CodeCanceled, failure.Code)
		assert.Contains(t, failure.Message, outcome)
		assert.ErrorIs(t, err, context.Canceled)
	}
}

func TestOneHandlerServesManyGoroutines(t *testing.T) {
	type input struct {
		N    int      `json:"n"`
		Tags []string `json:"tags" jsonschema:"default=a"`
	}
	shared := tool("a", func(_ context.Context, in input) (input, error) {
		in.Tags[0] += "!"
		return in, nil
	})
	var calls sync.WaitGroup
	for n := range 50 {
		calls.Go(func() {
			result, err := shared.Call(t.Context(), fmt.Appendf(nil, `{"n":"%d"}`, n))
			assert.NoError(t, err)
			assert.Equal(t, fmt.Sprintf(`{"n":%d,"tags":["a!"]}`, n), string(result))
		})
	}
	calls.Wait()
}
