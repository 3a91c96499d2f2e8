//go:build e2e && !js

package prebuild_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/cli/prebuild"
	"github.com/webmcpgo/webmcp-go/internal/cli/wasmtest"
)

// withoutHooks makes an overlay leave out the tests that need the reflector, if it exists, or writes one that does.
func withoutHooks(t *testing.T, overlay, dir string) string {
	files := struct{ Replace map[string]string }{map[string]string{}}
	if text, err := os.ReadFile(overlay); err == nil {
		require.NoError(t, json.Unmarshal(text, &files))
	}
	examples, err := filepath.Glob(filepath.Join(dir, "example*_test.go"))
	require.NoError(t, err)
	for _, path := range append(examples, filepath.Join(dir, "hooks_test.go")) {
		files.Replace[path] = ""
	}
	text, err := json.Marshal(files)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(overlay, text, 0o666))
	return "-overlay=" + overlay
}

func TestPackageWebmcpPassesItsTestsInALeanModule(t *testing.T) {
	dir, err := filepath.Abs("../../../webmcp")
	require.NoError(t, err)
	tempDir := t.TempDir()
	binary := filepath.Join(tempDir, "probe.wasm")
	overlayFlag := withoutHooks(t, filepath.Join(tempDir, "probe.json"), dir)
	_, err = gocmd.Output(t.Context(), dir, gocmd.Wasm, "test", "-c", "-vet=off", "-tags="+prebuild.ProbeTag, overlayFlag, "-o", binary)
	require.NoError(t, err)
	module, err := os.ReadFile(binary)
	require.NoError(t, err)
	report, err := prebuild.Ask(t.Context(), module)
	require.NoError(t, err)
	require.Empty(t, report.NeedsReflector, "move that test to hooks_test.go")

	overlay, err := prebuild.Overlay(report, "webmcp", dir, tempDir)
	require.NoError(t, err)
	tags := append(report.Tags, "webmcp_json_engine") // as the build adds for a program that imports encoding/json
	args := []string{"-v", "-vet=off", "-tags=" + strings.Join(tags, ","), withoutHooks(t, overlay, dir), dir}
	var output bytes.Buffer
	require.NoError(t, wasmtest.Run(t.Context(), true, args, &output, &output), output.String())
	for _, test := range []string{"TestSchemasOfTypes", "TestTagsAreReadWhole", "TestArgumentsAsAgentsSendThem"} {
		assert.Contains(t, output.String(), "--- PASS: "+test)
	}
}
