package webmcp_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func mount(t *testing.T, tools ...webmcp.Tool) (unmount func()) {
	t.Helper()
	unmount, err := webmcp.MountTools(t.Context(), tools...)
	require.NoError(t, err)
	t.Cleanup(func() { waitUntilServed(t, "") })
	return unmount
}

// waitUntilServed waits until the page's tools, in order of name, return the words of expected.
func waitUntilServed(t *testing.T, expected string) {
	t.Helper()
	served := inPage(t, `const callEach = async () => {
			const results = [];
			for (const name of await names()) results.push(await run(name).then((text) => JSON.parse(text).result ?? text, String));
			return results.join(" ");
		};
		const deadline = Date.now() + 20000;
		let results;
		await until(async () => (results = await callEach()) === a || Date.now() > deadline);
		return results`, expected)
	require.Equal(t, expected, served.String())
}

func TestTheLatestMountWinsAndItsUnmountRestoresTheOneBefore(t *testing.T) {
	unmountList := mount(t, returning("a", "list"), returning("b", "list"))
	unmountDialog := mount(t, withDescription("In the dialog.", returning("a", "dialog")))
	waitUntilServed(t, "dialog list")
	unmountDialog()
	unmountDialog()
	waitUntilServed(t, "list list")

	mount(t, returning("a", "successor"))
	unmountList()
	waitUntilServed(t, "successor")
}

func TestMountsAndUnmountsInRapidRandomOrder(t *testing.T) {
	type component struct {
		name, result string
		unmount      func()
	}
	getLog := console(t)
	random := rand.New(rand.NewPCG(1, 2))
	var components []component
	for step := range 300 {
		if index := random.IntN(6); index < len(components) {
			components[index].unmount()
			components = slices.Delete(components, index, index+1)
		} else {
			c := component{name: []string{"a", "b"}[random.IntN(2)], result: strconv.Itoa(step)}
			c.unmount = mount(t, withDescription("Version "+strconv.Itoa(random.IntN(2)), returning(c.name, c.result)))
			components = append(components, c)
		}
		if random.IntN(3) == 0 {
			inPage(t, `await task()`) // so that a change meets a registration in progress
		}
		if step%20 == 19 {
			latest := map[string]string{}
			for _, c := range components {
				latest[c.name] = c.result
			}
			waitUntilServed(t, strings.TrimSpace(latest["a"]+" "+latest["b"]))
		}
	}
	assert.Empty(t, getLog())
}

func TestMountToolsInsideACallback(t *testing.T) {
	callback := js.FuncOf(func(js.Value, []js.Value) any {
		mount(t, returning("early", "leaked"))()
		mount(t, returning("kept", "kept"))
		return nil
	})
	defer callback.Release()
	inPage(t, `await new Promise((resolve) => setTimeout(() => resolve(a())))`, callback)
	waitUntilServed(t, "kept")
}

func TestAMountLendsItsValuesAndEndsWithItsContext(t *testing.T) {
	type key struct{}
	ctx, cancel := context.WithCancel(context.WithValue(t.Context(), key{}, "value"))
	defer cancel()
	_, err := webmcp.MountTools(ctx, tool("a", func(ctx context.Context, _ none) (string, error) {
		return ctx.Value(key{}).(string), nil
	}))
	require.NoError(t, err)
	waitUntilServed(t, "value")
	cancel()
	waitUntilServed(t, "")
}

func TestADefinitionErrorMountsNothing(t *testing.T) {
	unmount, err := webmcp.MountTools(t.Context(), returning("a", ""), returning("b c", ""))
	require.ErrorContains(t, err, `tool "b c"`)
	assert.Empty(t, getListedNames(t))
	unmount()
}

func TestMountingANameThatIsTakenIsLogged(t *testing.T) {
	getLog := console(t)
	r := register(t, returning("a", "registered"))
	mount(t, returning("a", "mounted"), returning("b", "mounted"))
	waitUntilServed(t, "registered mounted")
	assert.Contains(t, getLog(), `tool "a"`)
	r.Unregister()
}
