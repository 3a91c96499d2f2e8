//go:build e2e && !js

package build

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// The budgets are bytes after brotli.
const loaderBudget = 7800

// moduleBudgets are by directory. With its scripts, the benchmark's module must stay under half of the hand-written one.
var moduleBudgets = map[string]int{
	"internal/testkit/bench/peers/ours": 620_000,
	"examples/hello":                    668_000,
	"examples/storefront":               865_000,
}

func TestTheLoaderKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	loader, err := wasm_exec.Loader("app.0123456789ab.wasm", "wasm_exec.ba9876543210.js", nil)
	require.NoError(t, err)
	size := len(precompressed.EncodeBrotli(loader))
	t.Log("loader:", size)
	assert.LessOrEqual(t, size, loaderBudget)
}

func TestTheModulesKeepToTheirBudgets(t *testing.T) {
	t.Parallel()
	for dir, budget := range moduleBudgets {
		pkg, err := Locate(t.Context(), "../../../"+dir)
		require.NoError(t, err)
		site, err := pkg.Site(t.Context(), Options{})
		require.NoError(t, err)
		size := len(precompressed.EncodeBrotli(site.Files[0].Content))
		t.Log(dir+":", size)
		assert.Empty(t, site.Remarks, "%s must be lean", dir)
		assert.LessOrEqual(t, size, budget, "the budget of %s", dir)
	}
}
