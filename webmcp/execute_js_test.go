package webmcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestGetToolsIsSortedAndWhole(t *testing.T) {
	ours := echo[of[int]]()
	ours.Title, ours.Annotations = "Echo", webmcp.Annotations{ConsequentialHint: true, Debugging: true}
	register(t, ours)
	registerForeignTool(t, "Z", `execute() {}, inputSchema: {type: "object"},
		annotations: {untrustedContentHint: true, consequentialHint: true}`)
	registerForeignTool(t, "a", `execute() {}, annotations: {readOnlyHint: true}`)

	tools, err := webmcp.GetTools(t.Context())
	require.NoError(t, err)
	require.Len(t, tools, 3)
	assert.Equal(t, []string{"Z", "a", "echo"}, []string{tools[0].Name, tools[1].Name, tools[2].Name})
	assert.JSONEq(t, `{"type":"object"}`, string(tools[0].InputSchema))
	expectedHints := webmcp.Annotations{UntrustedContentHint: true, ConsequentialHint: hosttest.Can(t, hosttest.NewerHints)}
	assert.Equal(t, expectedHints, tools[0].Annotations)
	assert.Equal(t, webmcp.Annotations{ReadOnlyHint: true}, tools[1].Annotations)
	assert.Contains(t, []string{"", "{}"}, string(tools[1].OutputSchema), "toolManager requires an output schema")
	assert.Equal(t, inPage(t, `return origin`).String(), tools[1].Origin)
	assert.Equal(t, ours.Title, tools[2].Title)
	assert.Equal(t, ours.Annotations, tools[2].Annotations)
	assert.JSONEq(t, string(schemas(t, ours).OutputSchema), string(tools[2].OutputSchema))

	_, err = webmcp.GetTools(t.Context(), "*")
	assert.ErrorContains(t, err, `fromOrigins has "*"`)
}

func execute[Out any](t *testing.T, name string, input any) Out {
	t.Helper()
	out, err := webmcp.ExecuteTool[Out](t.Context(), findTool(t, name), input)
	require.NoError(t, err)
	return out
}

func executeFails[Out any](t *testing.T, name string, input any) error {
	t.Helper()
	_, err := webmcp.ExecuteTool[Out](t.Context(), findTool(t, name), input)
	require.Error(t, err)
	return err
}

func code(t *testing.T, err error) string {
	t.Helper()
	var failure *webmcp.Error
	require.ErrorAs(t, err, &failure)
	return failure.Code
}

func TestExecuteToolOnGoTools(t *testing.T) {
	type block struct{ Type, Text string }
	type article struct {
		Content []block `json:"content"`
	}
	var runs atomic.Int32
	register(t, echo[map[string]any](), returning("list", []int{1}), returning("article", article{[]block{{"text", "a"}}}),
		tool("double", func(_ context.Context, in of[int]) (of[int], error) {
			runs.Add(1)
			return of[int]{2 * in.V}, nil
		}))
	assert.Equal(t, of[int]{4}, execute[of[int]](t, "double", of[int]{2}))
	assert.EqualValues(t, 1, runs.Load(), "no host makes a call run twice")
	assert.Equal(t, &of[int]{6}, execute[*of[int]](t, "double", json.RawMessage(`{"v":"3"}`)))
	assert.Equal(t, []int{1}, execute[[]int](t, "list", nil))
	assert.Equal(t, []any{1.0}, execute[any](t, "list", nil))
	assert.JSONEq(t, `{"result":[1]}`, string(execute[json.RawMessage](t, "list", nil)))
	assert.Equal(t, article{[]block{{"text", "a"}}}, execute[article](t, "article", nil))
	lookalike := map[string]any{"content": []any{map[string]any{"type": "text", "text": "a"}}}
	assert.Equal(t, lookalike, execute[map[string]any](t, "echo", lookalike))
	odd := map[string]any{"__proto__": "a", "toString": "b", "toJSON": "c", "result": "d"}
	assert.Equal(t, odd, execute[map[string]any](t, "echo", odd))

	for _, input := range []any{nil, 5, of[int64]{1 << 60}, of[func()]{}} {
		assert.Equal(t, webmcp.CodeInvalidInput, code(t, executeFails[none](t, "double", input)))
	}
	assert.ErrorContains(t, executeFails[bool](t, "list", nil), "the call succeeded, but its result does not fit")
}

func TestExecuteToolOnJavaScriptTools(t *testing.T) {
	registerForeignTool(t, "js", `execute: (input) => eval(input.code)`)
	gives := func(code string) map[string]string { return map[string]string{"code": "(" + code + ")"} }
	for _, text := range []string{"hi", "", "42", "true", `{"v":1}`, "two words"} {
		literal, _ := json.Marshal(text)
		assert.Equal(t, text, execute[string](t, "js", gives(string(literal))))
	}
	assert.Equal(t, 42, execute[int](t, "js", gives(`42`)))
	assert.Equal(t, []int{1}, execute[[]int](t, "js", gives(`[1]`)))
	assert.JSONEq(t, `"hi"`, string(execute[json.RawMessage](t, "js", gives(`"hi"`))))
	assert.Equal(t, "a\nb", execute[string](t, "js", gives(`{content: [{type: "text", text: "a"}, {type: "text", text: "b"}]}`)))
	for _, result := range []string{
		`{v: 1}`,
		`{content: [{type: "text", text: '{"v":1}'}]}`,
		`{content: [{type: "text", text: "One."}], structuredContent: {v: 1}}`,
	} {
		assert.Equal(t, of[int]{1}, execute[of[int]](t, "js", gives(result)), result)
	}

	err := executeFails[json.RawMessage](t, "js", gives(`{isError: true, content: [{type: "text", text: "No."}]}`))
	assert.Equal(t, webmcp.CodeToolError, code(t, err))
	require.EqualError(t, err, "No.")
	require.ErrorContains(t, executeFails[of[int]](t, "js", gives(`null`)), "null")
	require.ErrorContains(t, executeFails[of[int]](t, "js", gives(`"words"`)), "does not fit")
	err = executeFails[none](t, "js", gives(`Promise.reject(new Error("no"))`))
	if !hosttest.Can(t, hosttest.Rejections) {
		assert.ErrorAs(t, err, new(*webmcp.BrowserError))
	}
}

func TestARejectionBecomesAnError(t *testing.T) {
	hosttest.Require(t, hosttest.Rejections)
	registerForeignTool(t, "js", `execute: (input) => eval(input.code)`)
	const failure = `{isError: true, code: "late", outcome: "unknown", message: "Slow.", content: [{type: "text", text: "Slow."}]}`
	for reason, expected := range map[string]webmcp.Error{
		`new RangeError("Too early.")`: {Code: webmcp.CodeToolError, Message: "Too early."},
		`"Text."`:                      {Code: webmcp.CodeToolError, Message: "Text."},
		`new DOMException("Mine.", "NotFoundError")`: {Code: webmcp.CodeToolError, Message: "Mine."},
		`{message: "Big.", code: "x", size: 1n}`:     {Code: webmcp.CodeToolError, Message: "Big."},
		`{message: "No clone.", method() {}}`:        {Code: webmcp.CodeToolError, Message: "No clone."},
		`new Error()`:                                {Code: webmcp.CodeToolError, Message: "The tool failed and gave no reason."},
		failure:                                      {Code: "late", Message: "Slow.", MayHaveRun: true},
	} {
		var actual *webmcp.Error
		require.ErrorAs(t, executeFails[none](t, "js", map[string]string{"code": "Promise.reject(" + reason + ")"}), &actual, reason)
		assert.Equal(t, expected, webmcp.Error{Code: actual.Code, Message: actual.Message, MayHaveRun: actual.MayHaveRun}, reason)
	}

	var exception *webmcp.BrowserError
	require.ErrorAs(t, executeFails[any](t, "js", map[string]string{"code": "1n"}), &exception)
	assert.Equal(t, "OperationError", exception.Name)
}

func TestGetToolsSeesEachOwnChangeAtOnce(t *testing.T) {
	listDescriptions := func() (descriptions []string) {
		tools, err := webmcp.GetTools(t.Context())
		require.NoError(t, err)
		for _, tool := range tools {
			descriptions = append(descriptions, tool.Description)
		}
		return descriptions
	}
	for range 5 {
		assert.Empty(t, listDescriptions())
		r := register(t, withDescription("First.", returning("a", "")))
		assert.Equal(t, []string{"First."}, listDescriptions())
		require.NoError(t, r.Replace(t.Context(), withDescription("Second.", returning("a", "")), withDescription("Third.", returning("b", ""))))
		assert.Equal(t, []string{"Second.", "Third."}, listDescriptions())
		r.Unregister()
	}
}

func TestGetToolsSeesEachChangeByAnotherScriptAtOnce(t *testing.T) {
	countTools := func() int {
		tools, err := webmcp.GetTools(t.Context())
		require.NoError(t, err)
		return len(tools)
	}
	require.Zero(t, countTools())
	unregisterFirst := registerForeignTool(t, "first", `execute() {}`)
	require.Equal(t, 1, countTools(), "in a frame that was empty")
	unregisterFirst()

	register(t, returning("a", ""))
	for range 20 {
		for range 3 { // so that the list is cached
			require.Equal(t, 1, countTools())
		}
		unregister := registerForeignTool(t, "b", `execute() {}`)
		for range 3 {
			require.Equal(t, 2, countTools())
		}
		unregister()
	}
}

func TestChangingAListDoesNotChangeTheNextOne(t *testing.T) {
	registerForeignTool(t, "a", `execute() {}, inputSchema: {type: "object"}`)
	clear(findTool(t, "a").InputSchema)
	assert.JSONEq(t, `{"type":"object"}`, string(findTool(t, "a").InputSchema))
}

func TestToolsOfAFrameThatComesAndGoes(t *testing.T) {
	hosttest.Require(t, hosttest.Frames)
	script, err := hosttest.Current().Script()
	require.NoError(t, err)
	events := watch(t)
	frame := inPage(t, `const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), {id: "widget"}));
		frame.src = URL.createObjectURL(new Blob([""], {type: "text/html"}));
		await new Promise((resolve) => frame.onload = resolve);
		frame.contentWindow.eval(a + b);
		await frame.contentWindow.eval('registerTool({name: "framed", description: "In a frame.", execute: () => ({v: 1})})');
		return frame`, script, hosttest.Helpers)
	defer frame.Call("remove")
	nextEvent(t, events, webmcp.ToolChange)

	tools, err := webmcp.GetTools(t.Context())
	require.NoError(t, err)
	require.Len(t, tools, 1)
	assert.Equal(t, "widget", tools[0].Frame.Name)
	assert.Equal(t, of[int]{1}, execute[of[int]](t, "framed", nil))

	frame.Call("remove")
	_, err = webmcp.ExecuteTool[none](t.Context(), tools[0], nil)
	require.ErrorAs(t, err, new(*webmcp.BrowserError))
	tools, err = webmcp.GetTools(t.Context())
	require.NoError(t, err)
	assert.Empty(t, tools)
}

func TestANullLeftByANavigationIsAnError(t *testing.T) {
	swapHost(t, `{getTools: () => [{name: "a"}], executeTool: async () => null}`)
	var exception *webmcp.BrowserError
	require.ErrorAs(t, executeFails[any](t, "a", nil), &exception)
	assert.Contains(t, exception.Message, "may have taken place")
}

func TestAFormIsATool(t *testing.T) {
	hosttest.Require(t, hosttest.Forms)
	form := inPage(t, `const form = document.body.appendChild(document.createElement("form"));
		form.innerHTML = '<input name="city" required><button>Go</button>';
		form.onsubmit = (event) => { event.preventDefault(); event.respondWith(Promise.resolve("Sunny in " + form.city.value)) };
		const attributes = [["toolautosubmit", ""], ["tooldescription", "The weather."], ["toolname", "weather"]];
		for (const [name, value] of attributes) form.setAttribute(name, value);
		return form`)
	defer inPage(t, `a.remove(); while ((await names()).length) await task()`, form)
	assert.Contains(t, string(findTool(t, "weather").InputSchema), "city")
	assert.Equal(t, "Sunny in Oslo", execute[string](t, "weather", map[string]string{"city": "Oslo"}))
}

func TestAStaleRegisteredTool(t *testing.T) {
	r := register(t, returning("a", "first"))
	held := findTool(t, "a")
	r.Unregister()
	notFound := func(expected string) {
		t.Helper()
		_, err := webmcp.ExecuteTool[string](t.Context(), held, nil)
		var exception *webmcp.BrowserError
		require.ErrorAs(t, err, &exception)
		assert.Equal(t, "NotFoundError", exception.Name)
		assert.Contains(t, exception.Message, expected)
	}
	notFound("no longer listed")

	r = register(t, returning("a", "second"))
	out, err := webmcp.ExecuteTool[string](t.Context(), held, nil)
	require.NoError(t, err)
	assert.Equal(t, "second", out, "the same definition is the same tool")

	require.NoError(t, r.Replace(t.Context(), withDescription("Now it deletes.", returning("a", "third"))))
	notFound("has changed")
}

func TestCancelingACall(t *testing.T) {
	started, ended, finish := make(chan none), make(chan error, 1), make(chan none)
	defer close(finish)
	register(t, tool("slow", func(ctx context.Context, _ none) (none, error) {
		close(started)
		select {
		case <-ctx.Done():
		case <-finish:
		}
		ended <- ctx.Err()
		return none{}, ctx.Err()
	}))
	events := watch(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-started
		cancel()
	}()
	_, err := webmcp.ExecuteTool[none](ctx, findTool(t, "slow"), nil)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, webmcp.CodeCanceled, code(t, err))
	if hosttest.Can(t, hosttest.Cancellation) {
		assert.Equal(t, context.Canceled, receive(t, ended))
	}
	if hosttest.Can(t, hosttest.CallEvents) {
		assert.Equal(t, "slow", nextEvent(t, events, webmcp.ToolActivated).Tool)
	}
	if hosttest.Can(t, hosttest.CancelEvents) {
		assert.Equal(t, "slow", nextEvent(t, events, webmcp.ToolCancel).Tool)
	}
}

func TestACallCanceledDuringMiddlewareNeverRuns(t *testing.T) {
	controller := inPage(t, `return new AbortController()`)
	execute, _ := captureExecute(t, webmcp.Use(func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		controller.Call("abort")
		return next(ctx, req)
	}, returning("a", "ran"))[0])
	assert.Contains(t, inPage(t, `return (await a({}, {signal: b.signal})).content[0].text`, execute, controller).String(), "Nothing ran")
}

func TestHandlersMayBlockAndCallOtherTools(t *testing.T) {
	register(t, echo[of[int]](), tool("outer", func(ctx context.Context, in map[string]any) (of[int], error) {
		time.Sleep(time.Millisecond)
		inPage(t, `await fetch(location.href)`)
		inner, err := webmcp.WaitForTool(ctx, "echo")
		if err != nil {
			return of[int]{}, err
		}
		return webmcp.ExecuteTool[of[int]](ctx, inner, in)
	}))
	assert.Equal(t, of[int]{1}, execute[of[int]](t, "outer", of[int]{1}))
	err := executeFails[none](t, "outer", of[string]{"x"})
	assert.Equal(t, webmcp.CodeToolError, code(t, err))
	assert.ErrorContains(t, err, "v: must be an integer")
}

func TestOverlappingCallsEachGetTheirOwnAnswer(t *testing.T) {
	const calls = 1000
	var arrived, done sync.WaitGroup
	arrived.Add(calls)
	register(t, tool("gate", func(_ context.Context, in of[int]) (string, error) {
		arrived.Done() // panics if a call ran twice
		arrived.Wait()
		return fmt.Sprint("answer ", in.V), nil
	}))
	gate := findTool(t, "gate")
	for i := range calls {
		done.Go(func() {
			out, err := webmcp.ExecuteTool[string](t.Context(), gate, of[int]{i})
			assert.NoError(t, err)
			assert.Equal(t, fmt.Sprint("answer ", i), out)
		})
	}
	done.Wait()
}
