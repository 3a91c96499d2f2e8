//go:build e2e && !js

package prebuild_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// Every visitor downloads these packages. Measure a new one with "make bench BENCH=start" before adding it to the list.
func TestAMinimalLeanModuleLinksOnlyTheListedPackages(t *testing.T) {
	t.Parallel()
	const dir = "testdata/minimal"
	listed, err := os.ReadFile("testdata/packages.txt")
	require.NoError(t, err)
	imported, err := gocmd.Output(t.Context(), dir, gocmd.Wasm, "list", "-deps", ".")
	require.NoError(t, err)
	site := buildSite(t, dir, build.Release)

	var linked []string
	for path := range strings.FieldsSeq(imported) {
		isImplementation := strings.HasPrefix(path, "internal/") || strings.HasPrefix(path, gocmd.Library) // Go's, or this library's
		// The table of function names is NUL-separated.
		countFunctions := func(prefix string) int {
			return bytes.Count(site.Files[0].Content, []byte("\x00"+path+"."+prefix))
		}
		if !isImplementation && countFunctions("") > countFunctions("init") { // an unused import leaves a stub of its initialization
			linked = append(linked, path)
		}
	}
	require.Contains(t, linked, "syscall/js")
	assert.Subset(t, strings.Fields(string(listed)), linked, "linked: %s", linked)
}
