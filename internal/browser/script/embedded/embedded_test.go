//go:build !js

package embedded_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/browser/script/embedded"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// The end-to-end tests on the stock runtime show that a program with Confirm has the script.
func TestAProgramWithoutConfirmOrNavigateLinksNoPageScript(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hello.wasm")
	_, err := gocmd.Output(t.Context(), "../../../..", gocmd.Wasm, "build", "-o", path, "./examples/hello")
	require.NoError(t, err)
	module, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.True(t, bytes.Contains(module, []byte(embedded.Deferral[:100])), "the search finds a script that is linked")
	assert.False(t, bytes.Contains(module, []byte("webmcp-confirm")))
}
