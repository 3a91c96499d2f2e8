package build

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func listWebNames(t *testing.T, p *Package) (names []string) {
	files, err := p.readWebFiles()
	require.NoError(t, err)
	for _, f := range files {
		names = append(names, f.Name)
	}
	return names
}

func createSymlink(t *testing.T, p *Package, name, target string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(p.WebDir(), name)), 0o700))
	require.NoError(t, os.Symlink(filepath.Join(p.Dir, target), filepath.Join(p.WebDir(), name)))
}

func TestLinksInTheWebDirectoryAreFollowed(t *testing.T) {
	t.Parallel()
	p := &Package{Dir: t.TempDir()}
	for _, name := range []string{"shared/a.css", "shared/.env", "shared/fonts/b.woff", "web/.well-known/c.txt", "web/_assets/d.js"} {
		writeFile(t, p.Dir, name, name)
	}
	createSymlink(t, p, "one", "shared")
	createSymlink(t, p, "two", "shared/fonts")
	createSymlink(t, p, "style.css", "shared/a.css")
	createSymlink(t, p, ".#editor-lock", "nothing")
	expected := []string{".well-known/c.txt", "_assets/d.js", "one/a.css", "one/fonts/b.woff", "style.css", "two/b.woff"}
	assert.Equal(t, expected, listWebNames(t, p))
}

func TestBadLinksInTheWebDirectoryAreNamed(t *testing.T) {
	t.Parallel()
	for target, expected := range map[string]string{"web": "a/link points to a directory that contains it", "gone": "a/link has no target"} {
		p := &Package{Dir: t.TempDir()}
		createSymlink(t, p, "a/link", target)
		_, err := p.readWebFiles()
		assert.ErrorContains(t, err, expected)
	}
}

func TestTheWebDirectoryCannotReplaceTheLoader(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"webmcp.js", "webmcp.js.br", "webmcp.js/a.txt"} {
		p := &Package{Dir: t.TempDir()}
		writeFile(t, p.WebDir(), name, "")
		_, err := p.readWebFiles()
		assert.ErrorContains(t, err, "would replace the loader", name)
	}
}

func TestTheOutputCannotBeWhereTheBuildCopiesFrom(t *testing.T) {
	t.Parallel()
	p := &Package{Dir: t.TempDir()}
	require.Error(t, p.CheckOutput(filepath.Join(p.WebDir(), "dist")), "before there is a web directory")
	writeFile(t, p.Dir, "shared/a.css", "")
	createSymlink(t, p, "assets", "shared")
	for _, out := range []string{"web", "web/new/dist", "web/assets/dist", "shared/dist"} {
		assert.ErrorContains(t, p.CheckOutput(filepath.Join(p.Dir, out)), "which the build copies", out)
	}
	assert.NoError(t, p.CheckOutput(filepath.Join(p.Dir, "dist")))
}
