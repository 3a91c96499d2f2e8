//go:build !js

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBuildAndCheckRejectAStaleGeneratedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("go.mod", []byte("module example.com/app\n"), 0o666))
	require.NoError(t, os.WriteFile("main.go", []byte("package main\n\nfunc main() {}\n"), 0o666))
	var output strings.Builder
	require.Zero(t, run(t.Context(), []string{"generate"}, &output, &output), &output)
	assert.Equal(t, "Updated webmcp_gen.go\n", output.String())

	generated, err := os.ReadFile("webmcp_gen.go")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("webmcp_gen.go", append(generated, "\nfunc (gone) Enum() []any { return nil }\n"...), 0o666))
	for _, command := range []string{"build", "check"} {
		output.Reset()
		assert.Equal(t, 1, run(t.Context(), []string{command}, &output, &output))
		assert.Equal(t, "webmcp: webmcp_gen.go is stale; run: webmcp generate .\n", output.String())
	}
}
