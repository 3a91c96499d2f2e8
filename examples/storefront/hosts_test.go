//go:build e2e && !js

package main_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

func TestAnAgentBuysFromOneBuildOnBothAPIs(t *testing.T) {
	t.Parallel()
	url := serveShop(t)
	for host, expectedAPI := range map[string]string{"native": "modelContext", "toolmanager": "toolManager"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			script, err := hosttest.Lookup(host).Script()
			require.NoError(t, err)
			p := e2e.NewPage(t)
			require.NoError(t, p.Inject(script))
			p.Open(url)
			assert.Equal(t, expectedAPI, p.JS(`[document.modelContext && "modelContext", window.toolManager && "toolManager"].join("")`))
			call := func(name, arguments string) string {
				p.Until(`(await names()).includes(%s)`, name)
				return p.JS(`run(%s, %s)`, name, arguments)
			}

			assert.Contains(t, call("search_catalog", `{"query":"mug"}`), "everyday-mug")
			code, _ := e2e.Failure(t, call("update_cart", `{"lines":[{"variant_id":"everyday-mug-slate","quantity":2}]}`))
			assert.Equal(t, "sold_out", code)
			for _, step := range [][2]string{
				{"update_cart", `{"lines":[{"variant_id":"everyday-mug-moss","quantity":2}]}`},
				{"proceed_to_checkout", `{}`},
				{"update_checkout", `{"name":"Test Buyer","email":"buyer@example.com","street":"1 Test Street",
					"city":"Portland","region":"Oregon","postal_code":"97201","country":"US"}`},
				{"select_payment_method", `{"method":"wallet"}`},
				{"fill_payment_form", `{"wallet_email":"buyer@example.com"}`},
			} {
				require.NotContains(t, call(step[0], step[1]), "isError", step[0])
			}

			p.JS(`void (globalThis.purchase = run("complete_checkout", '{"expected_total":5400}'))`)
			require.NoError(t, p.Approve())
			receipt := p.JS(`purchase`)
			assert.NotContains(t, receipt, "isError")
			assert.Contains(t, receipt, "5400")
			p.Until(`document.body.textContent.includes("BK-1001")`)
			assert.NotContains(t, p.Console(), "webmcp:")
		})
	}
}
