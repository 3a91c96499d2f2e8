//go:build e2e && !js

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTypesAreTheSameFromAPageAndFromItsManifest(t *testing.T) {
	t.Parallel()
	sh := newApp(t)
	sh.writeFile("web/index.html", defineTool+`<script src="webmcp.js"></script><script>tool("in_javascript", () => 1)</script>`)
	fromPage, _ := sh.run(0, "types", ".")
	assert.Contains(t, fromPage, `"greeting": string;`)
	assert.NotContains(t, fromPage, "in_javascript")
	fromManifest, _ := sh.run(0, "types", "tools.json")
	assert.Equal(t, fromPage, fromManifest)

	sh.writeFile("empty.json", `{"tools":[]}`)
	sh.assertOutputContains(1, "has no tools", "types", "empty.json")
}
