package webmcp_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

var hostileValues = []string{
	`{get v() { throw new Error("getter") }}`,
	`{v: 1n}`,
	`1n`,
	`(() => { const o = {}; o.v = o; return o })()`,
	`{toJSON() { throw "a string" }}`,
	`new Proxy({}, {get() { throw null }, ownKeys() { throw null }})`,
}

func TestHostileArgumentsAreRejected(t *testing.T) {
	execute, _ := captureExecute(t, tool("a", func(ctx context.Context, in map[string]any) (map[string]any, error) {
		return in, ctx.Err()
	}))
	for _, value := range hostileValues {
		assert.Equal(t, webmcp.CodeInvalidInput, inPage(t, `return (await a(`+value+`)).code`, execute).String(), value)
		assert.Equal(t, 1, inPage(t, `return (await a({v: 1}, `+value+`)).v`, execute).Int(), value)
		assert.Equal(t, 2, inPage(t, `return (await a({v: 2}, {signal: `+value+`})).v`, execute).Int(), value)
	}
	assert.Equal(t, "{}{}", inPage(t, `return JSON.stringify(await a()) + JSON.stringify(await a(null))`, execute).String())
	assert.True(t, inPage(t, `const out = await a(JSON.parse('{"__proto__":{"polluted":1}}'));
		return Object.hasOwn(out, "__proto__") && !("polluted" in out)`, execute).Bool())
}

func TestAHostileHostGivesErrorsAndHoldsNoLock(t *testing.T) {
	for _, value := range append(hostileValues, `"a string"`, `undefined`, `Symbol()`) {
		for _, host := range []string{
			`{registerTool() { throw ` + value + ` }, getTools: () => Promise.reject(` + value + `)}`,
			`{get registerTool() { throw ` + value + ` }, getTools: () => [{get name() { throw ` + value + ` }}]}`,
			`new Proxy({}, {get() { throw ` + value + ` }})`,
		} {
			swapHost(t, host)
			var rejection *webmcp.BrowserError
			_, err := webmcp.Register(t.Context(), returning("a", ""))
			require.ErrorAs(t, err, &rejection, host)
			_, err = webmcp.GetTools(t.Context())
			require.ErrorAs(t, err, &rejection, host)
		}
	}
	for _, value := range hostileValues {
		swapHost(t, `{getTools: () => [{name: "a"}], executeTool: () => [`+value+`]}`)
		assert.Error(t, executeFails[any](t, "a", nil), value)
		swapHost(t, `{getTools: () => [{name: "a", inputSchema: [`+value+`]}]}`)
		_, err := webmcp.GetTools(t.Context())
		assert.Error(t, err, value)
	}
	restoreHost(t)
	register(t, returning("a", "fine"))
	assert.Equal(t, "fine", callForString(t, "a"))
}
