package build

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

func TestVariantsDecodeToTheirFileAndPagesHaveNone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "a.css.br", string(precompressed.EncodeBrotli([]byte("outdated"))))
	site := &Site{Files: []File{
		{Name: "index.html", Content: []byte("<p>")},
		{Name: "a.css", Content: bytes.Repeat([]byte("p{}"), 30_000)},
		{Name: "empty.js"},
	}}
	require.NoError(t, site.Compress(t.Context(), dir))
	assert.Nil(t, site.Files[0].Brotli)
	assert.Nil(t, site.Files[0].Gzip)
	for _, f := range site.Files[1:] {
		assert.True(t, precompressed.Brotli.DecodesTo(f.Brotli, f.Content), f.Name)
		assert.True(t, precompressed.Gzip.DecodesTo(f.Gzip, f.Content), f.Name)
	}
}
