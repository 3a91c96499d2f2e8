package shop_test

import (
	"encoding/json/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

// loading.js paints a linked product from previews.json while the module downloads.
func TestPreviewsMatchTheCatalog(t *testing.T) {
	const path = "../web/previews.json"
	var lines []string
	for _, p := range shop.Catalog {
		describe := func(v *shop.Variant) []string { return []string{v.Color, v.Price.String()} }
		variants := map[string][]string{p.ID: describe(new(shop.State).DefaultVariant(p))}
		for _, v := range p.Variants {
			variants[v.ID] = describe(&v)
		}
		preview := map[string]any{"title": p.Title, "description": p.Description, "symbol": p.SymbolID, "variants": variants}
		line, err := json.Marshal(preview, json.Deterministic(true))
		require.NoError(t, err)
		lines = append(lines, string(line))
	}
	expected := "[\n" + strings.Join(lines, ",\n") + "\n]\n"
	if os.Getenv("WEBMCP_UPDATE") == "1" {
		require.NoError(t, os.WriteFile(path, []byte(expected), 0o666))
	}
	actual, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, expected, string(actual), "to rewrite the file, run: WEBMCP_UPDATE=1 go test")
}
