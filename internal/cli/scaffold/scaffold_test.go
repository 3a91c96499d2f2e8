package scaffold

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readSources(t *testing.T, app fs.FS) map[string]string {
	found := map[string]string{}
	for _, pattern := range []string{"*.go", "*.json", "web/*"} {
		names, err := fs.Glob(app, pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			content, err := fs.ReadFile(app, name)
			require.NoError(t, err)
			found[name] = string(content)
		}
	}
	return found
}

func TestTheAppIsTheHelloExample(t *testing.T) {
	app, err := fs.Sub(hello, "_hello")
	require.NoError(t, err)
	example := os.DirFS("../../../examples/hello")
	assert.Equal(t, readSources(t, example), readSources(t, app), "copy the files of examples/hello to internal/cli/scaffold/_hello")
}
