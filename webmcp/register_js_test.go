package webmcp_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func withDescription(description string, tool webmcp.Tool) webmcp.Tool {
	tool.Description = description
	return tool
}

func TestTheBrowserListsTheDefinition(t *testing.T) {
	full := echo[of[int]]()
	full.Title = "Echo"
	full.Annotations = webmcp.Annotations{ReadOnlyHint: true, UntrustedContentHint: true}
	register(t, full)
	got := inPage(t, `const [{title, description, annotations, inputSchema}] = await listTools();
		const hints = [
			annotations.readOnlyHint ?? annotations.effectHint === "none",
			annotations.untrustedContentHint ?? annotations.outputTrustHint === "untrusted",
		];
		const schema = typeof inputSchema === "string" ? JSON.parse(inputSchema) : inputSchema;
		return JSON.stringify({title, description, hints, schema})`)
	schema := string(schemas(t, full).InputSchema)
	assert.JSONEq(t, `{"title":"Echo","description":"A tool under test.","hints":[true,true],"schema":`+schema+`}`, got.String())
}

func TestANameHeldByAnotherScript(t *testing.T) {
	registerForeignTool(t, "b", `execute: () => "theirs"`)
	tools := []webmcp.Tool{returning("a", "ours"), returning("b", "ours"), returning("c", "ours")}

	_, err := webmcp.Register(t.Context(), tools...)
	require.ErrorIs(t, err, webmcp.ErrNameTaken)
	require.ErrorContains(t, err, `tool "b"`)
	assert.Equal(t, "b", getListedNames(t))

	logged := console(t)
	ctx, stop := context.WithCancelCause(t.Context())
	served := make(chan error)
	go func() { served <- webmcp.Serve(ctx, tools...) }()
	assert.Equal(t, []string{"ours", "theirs", "ours"}, []string{callForString(t, "a"), callForString(t, "b"), callForString(t, "c")})
	assert.Equal(t, `webmcp: tool "b": the name is already registered on this page`, logged())

	cause := errors.New("signed out")
	stop(cause)
	assert.Equal(t, cause, receive(t, served))
	assert.Equal(t, "b", getListedNames(t))
}

func TestADuplicateLeavesTheFirstToolWorking(t *testing.T) {
	register(t, returning("a", "first"))
	_, err := webmcp.Register(t.Context(), returning("b", ""), returning("a", "second"))
	require.ErrorIs(t, err, webmcp.ErrNameTaken)
	assert.Equal(t, "a", getListedNames(t))
	assert.Equal(t, "first", callForString(t, "a"))
}

func TestReplaceSwapsAHandlerWithoutChangingTheList(t *testing.T) {
	r := register(t, returning("a", "old"))
	held := findTool(t, "a")
	changes := func() int { return 0 }
	if hosttest.Can(t, hosttest.ChangeEvents) {
		changes = countChanges(t)
	}
	require.NoError(t, r.Replace(t.Context(), returning("a", "new")))
	out, err := webmcp.ExecuteTool[string](t.Context(), held, nil)
	require.NoError(t, err)
	assert.Equal(t, "new", out)
	assert.Zero(t, changes())
}

func TestReplaceIsAllOrNothing(t *testing.T) {
	registerForeignTool(t, "taken", `execute: () => ({})`)
	r := register(t, returning("a", "old a"), returning("b", "old b"), returning("c", "old c"))
	changed := withDescription("Changed.", returning("b", "new b"))

	err := r.Replace(t.Context(), returning("a", "new a"), changed, returning("d", ""), returning("taken", ""))
	require.ErrorIs(t, err, webmcp.ErrNameTaken)
	assert.Equal(t, "a b c taken", getListedNames(t))
	assert.Equal(t, []string{"old a", "old b", "old c"}, []string{callForString(t, "a"), callForString(t, "b"), callForString(t, "c")})

	require.NoError(t, r.Replace(t.Context(), changed, returning("d", "new d")))
	assert.Equal(t, "b d taken", getListedNames(t))
	assert.Equal(t, "Changed.", findTool(t, "b").Description)
	assert.Equal(t, "new b", callForString(t, "b"))

	r.Unregister()
	r.Unregister()
	require.ErrorContains(t, r.Replace(t.Context(), changed), "unregistered")
	assert.Equal(t, "taken", getListedNames(t))
}

func TestAToolCanUnregisterItself(t *testing.T) {
	var r *webmcp.Registration
	r = register(t, tool("once", func(context.Context, none) (string, error) {
		r.Unregister()
		inPage(t, `await names(); await task()`) // so that the host sees the removal first
		return "done", nil
	}))
	assert.Equal(t, "done", callForString(t, "once"))
	tools, err := webmcp.GetTools(t.Context())
	require.NoError(t, err)
	assert.Empty(t, tools)
}

func TestAHandlerCanChangeTheToolsBeforeItReturns(t *testing.T) {
	var r *webmcp.Registration
	r = register(t, tool("step", func(ctx context.Context, _ none) (string, error) {
		return "first", r.Replace(ctx, withDescription("The next step.", returning("step", "second")), returning("extra", ""))
	}))
	assert.Contains(t, inPage(t, `return await run("step") + await names()`).String(), `{"result":"first"}extra`)
	assert.Equal(t, "The next step.", findTool(t, "step").Description)
	assert.Equal(t, "second", callForString(t, "step"))
}

func TestUnregisterLetsRunningCallsFinishAndFreesTheName(t *testing.T) {
	started, finish := make(chan none, 2), make(chan none)
	r := register(t, tool("slow", func(context.Context, none) (string, error) {
		started <- none{}
		<-finish
		return "old", nil
	}))
	inPage(t, `globalThis.running = run("slow")`)
	receive(t, started)
	r.Unregister()
	if hosttest.Can(t, hosttest.RemovalInCall) {
		assert.Empty(t, getListedNames(t))
	} else {
		_, failure := callFromPage(t, "slow", `{}`)
		assert.Equal(t, webmcp.CodeUnavailable, failure.Code)
		assert.Contains(t, failure.Message, "Nothing ran")
	}
	register(t, withDescription("Another.", returning("slow", "new")))
	assert.Equal(t, "new", callForString(t, "slow"))
	close(finish)
	assert.JSONEq(t, `{"result":"old"}`, inPage(t, `return running`).String())
	assert.Equal(t, "Another.", findTool(t, "slow").Description)
	assert.Empty(t, started)
}

func TestAnExecuteFunctionOutlivesItsTool(t *testing.T) {
	execute, r := captureExecute(t, returning("a", ""))
	r.Unregister()
	assert.Equal(t, webmcp.CodeUnavailable, inPage(t, `return (await a({})).code`, execute).String())
}

func TestACanceledRegistrationFreesTheNameAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel() // runs as soon as Register waits for the browser
	_, err := webmcp.Register(ctx, returning("a", "first"))
	require.ErrorIs(t, err, context.Canceled)
	register(t, returning("a", "second"))
	assert.Equal(t, "a", getListedNames(t))
	assert.Equal(t, "second", callForString(t, "a"))
}

func TestTheRegisteringContextLendsOnlyItsValues(t *testing.T) {
	type key struct{}
	ctx, cancel := context.WithCancel(context.WithValue(t.Context(), key{}, "value"))
	r, err := webmcp.Register(ctx, tool("a", func(ctx context.Context, _ none) (any, error) { return ctx.Value(key{}), ctx.Err() }))
	require.NoError(t, err)
	defer r.Unregister()
	cancel()
	assert.Equal(t, "value", callForString(t, "a"))
}

func TestAPromiseThatNeverSettlesEndsWithItsContext(t *testing.T) {
	register(t, returning("a", ""))
	inPage(t, `globalThis.late = [];
		globalThis.never = () => new Promise((resolve, reject) => late.push({resolve, reject}))`)
	swapHost(t, `{registerTool: never, executeTool: never, getTools: () => globalThis.stuck ? never() : [{name: "a"}]}`)
	held := findTool(t, "a")
	for name, wait := range map[string]func(context.Context) error{
		"Register": func(ctx context.Context) error {
			_, err := webmcp.Register(ctx, returning("b", ""))
			return err
		},
		"ExecuteTool": func(ctx context.Context) error {
			_, err := webmcp.ExecuteTool[none](ctx, held, nil)
			return err
		},
		"GetTools": func(ctx context.Context) error {
			inPage(t, `globalThis.stuck = true`)
			defer inPage(t, `globalThis.stuck = false`)
			_, err := webmcp.GetTools(ctx)
			return err
		},
	} {
		asked := inPage(t, `return late.length`)
		ctx := newDeadline(t)
		result := make(chan error)
		go func() { result <- wait(ctx) }()
		inPage(t, `await until(() => late.length > a)`, asked)
		ctx.pass()
		require.ErrorIs(t, receive(t, result), context.DeadlineExceeded, name)
	}
	inPage(t, `late.forEach(({resolve, reject}, i) => (i % 2 ? reject : resolve)("late")); await task()`)
}

func TestRegistrationsStartTogether(t *testing.T) {
	// This host answers only once it has been asked for all, so one at a time would never end.
	swapHost(t, `(() => {
		const all = Promise.withResolvers();
		let asked = 0;
		return {registerTool() {
			asked++;
			if (asked === 100) setTimeout(all.resolve);
			return all.promise;
		}};
	})()`)
	tools := make([]webmcp.Tool, 100)
	for i := range tools {
		tools[i] = returning(fmt.Sprint("t", i), i)
	}
	ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
	defer cancel()
	r, err := webmcp.Register(ctx, tools...)
	require.NoError(t, err)
	r.Unregister()
}

func TestACallWaitsUntilItsWholeSetIsRegistered(t *testing.T) {
	swapHost(t, `{ontoolcancel: null, async registerTool(tool) {
		if (tool.name === "a") {
			globalThis.early = task().then(() => tool.execute({}));
			return;
		}
		await task();
		await task();
		throw new DOMException("Duplicate", "InvalidStateError");
	}}`)
	_, err := webmcp.Register(t.Context(), returning("a", ""), returning("b", ""))
	require.ErrorIs(t, err, webmcp.ErrNameTaken)
	assert.Equal(t, webmcp.CodeUnavailable, inPage(t, `return (await early).code`).String())
}
