//go:build e2e && !js

package recipes

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/typescript"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
)

// compileTypeScript follows the recipe in a new directory, and returns the path of the compiled script.
func compileTypeScript(t *testing.T) string {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("typescript")))
	tools, err := manifest.Load("palette/tools.json")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "webmcp.d.ts"), []byte(typescript.Generate(tools)), 0o666))
	output, err := exec.CommandContext(t.Context(), "node", "../../.ci/node_modules/typescript/bin/tsc", "-p", dir).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return filepath.Join(dir, "out", "main.js")
}

func TestTypeScriptCallsWithTypes(t *testing.T) {
	t.Parallel()
	p := openPalette(t, compileTypeScript(t))
	assert.Equal(t, "#ff8800", p.JS(`import("/main.js").then(() => document.title)`))
	assert.Contains(t, p.Console(), "log: #ff8800")
	assert.Equal(t, "invalid_input", p.JS(`webmcpGo.callTool("add_color", {color: "red"}).catch((error) => error.code)`))
}
