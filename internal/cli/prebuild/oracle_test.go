//go:build e2e && !js

package prebuild_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// writeOracleModule copies testdata/oracle to a module whose path lets it import internal packages.
func writeOracleModule(t *testing.T) (dir string) {
	dir = t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/oracle")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "types.go"), []byte(generateOracleTypes(2027)), 0o666))
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	_, err = gocmd.Output(t.Context(), dir, nil, "mod", "edit", "-module="+gocmd.Library+"/oracle",
		"-require="+gocmd.Library+"@v0.0.0", "-replace="+gocmd.Library+"="+root)
	require.NoError(t, err)
	return dir
}

func TestEveryCombinationOfMethodsAgreesWithEncodingJSON(t *testing.T) {
	t.Parallel()
	dir := writeOracleModule(t)
	expected, err := gocmd.Output(t.Context(), dir, nil, "run", "-tags=oracle", ".")
	require.NoError(t, err)
	require.NotContains(t, expected, "error: ")
	expectedLines := strings.Split(expected, "\n")
	require.Len(t, expectedLines, 2*(81+27))

	full, err := gocmd.Output(t.Context(), dir, nil, "run", ".")
	require.NoError(t, err)
	assert.Equal(t, expectedLines, strings.Split(full, "\n"), "the full build")

	site := buildSite(t, dir, build.Release)
	require.False(t, links(site, reflector), site.Remarks)
	page := open(t, site)
	page.Until(`globalThis.report`)
	assert.Equal(t, expectedLines, strings.Split(page.JS(`report`), "\n"), "the lean build")
}
