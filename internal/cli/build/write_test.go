package build

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// newSite returns a site whose module and pages all hold the module's name.
func newSite(module string, pages ...string) *Site {
	site := &Site{Files: []File{{Name: module + ".wasm", Hashed: true, Content: []byte(module)}}}
	for _, page := range pages {
		site.Files = append(site.Files, File{Name: page, Content: []byte(module)})
	}
	return site
}

// readTree returns all that is in a directory. The names of directories end in a slash.
func readTree(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	directory := os.DirFS(dir)
	require.NoError(t, fs.WalkDir(directory, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			found[name+"/"] = ""
			return nil
		}
		content, err := fs.ReadFile(directory, name)
		found[name] = string(content)
		return err
	}))
	return found
}

// listNames returns the names in a directory, but for the record.
func listNames(t *testing.T, dir string) []string {
	found := readTree(t, dir)
	delete(found, recordName)
	return slices.Sorted(maps.Keys(found))
}

func writeFile(t *testing.T, dir, name, content string) {
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func TestWriteKeepsThePreviousBuildAndOthersFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, newSite("a", "index.html", "old.css", "edited.css").Write(dir))
	writeFile(t, dir, "mine.txt", "mine")
	writeFile(t, dir, "edited.css", "mine")
	for range 2 {
		require.NoError(t, newSite("b", "index.html").Write(dir))
		assert.Equal(t, []string{"a.wasm", "b.wasm", "edited.css", "index.html", "mine.txt"}, listNames(t, dir))
	}
	require.NoError(t, newSite("c", "index.html").Write(dir))
	after := []string{"b.wasm", "c.wasm", "edited.css", "index.html", "mine.txt"}
	assert.Equal(t, after, listNames(t, dir))

	require.ErrorContains(t, newSite("d", "index.html", "mine.txt").Write(dir), "mine.txt in "+dir+" was not written by webmcp build")
	assert.Equal(t, after, listNames(t, dir))
	assert.Equal(t, "c", readTree(t, dir)["index.html"])

	for _, page := range []string{"docs", "docs/a/b.html", "docs"} {
		require.NoError(t, newSite("mine", "index.html", "mine.txt", page).Write(dir))
	}
	require.NoError(t, newSite("mine", "index.html").Write(dir))
	assert.Contains(t, listNames(t, dir), "mine.txt", "a file with the same content is still not the build's")

	writeFile(t, dir, "index.html", "edited")
	assert.ErrorContains(t, newSite("e", "index.html").Write(dir), "has been edited")
}

func TestARejectedBuildChangesNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ built, others, next []string }{
		"a file becomes a directory beside a conflict": {[]string{"docs"}, []string{"mine"}, []string{"docs/a", "mine"}},
		"a directory becomes a file beside a conflict": {[]string{"docs/a"}, []string{"mine"}, []string{"docs", "mine"}},
		"the directory holds another's file":           {[]string{"docs/a"}, []string{"docs/mine"}, []string{"docs"}},
		"another's file is where a directory goes":     {[]string{"x/a"}, []string{"docs"}, []string{"x", "docs/a/b"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, newSite("a", c.built...).Write(dir))
			for _, other := range c.others {
				writeFile(t, dir, other, "mine")
			}
			before := readTree(t, dir)
			assert.ErrorContains(t, newSite("b", c.next...).Write(dir), c.others[0]+" in "+dir+" was not written by webmcp build")
			assert.Equal(t, before, readTree(t, dir))
		})
	}
}

func TestConcurrentBuildsAreSerialized(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	pages := []string{"a.html", "b.html", "c/d.html", "c/e.html"}
	var builds sync.WaitGroup
	for i := range 16 {
		builds.Go(func() { assert.NoError(t, newSite(fmt.Sprint(i), pages...).Write(dir)) })
	}
	builds.Wait()
	found := readTree(t, dir)
	for _, page := range pages {
		assert.Equal(t, found[pages[0]], found[page], "all pages are of one build")
	}
	assert.Len(t, listNames(t, dir), len(pages)+3, "besides the pages, their directory and two modules")
}

// writeAsReleased writes a directory as the first release did: with variants of its page.
func writeAsReleased(t *testing.T, dir, recordFile, module, previous string) {
	hashed := func(module string) []string {
		return []string{module + ".wasm", module + ".wasm.br", module + ".wasm.gz"}
	}
	sums := map[string]string{}
	write := func(content string, names ...string) {
		for _, name := range names {
			writeFile(t, dir, name, content)
			sums[name] = computeSHA256([]byte(content))
		}
	}
	write(previous, hashed(previous)...)
	write(module, hashed(module)...)
	write(module, "index.html", "index.html.br", "index.html.gz")
	text, err := json.MarshalIndent(map[string]any{"files": sums, "hashed": hashed(module), "previous": hashed(previous)}, "", "  ")
	require.NoError(t, err)
	writeFile(t, dir, recordFile, string(text))
}

func TestADirectoryOfTheFirstReleaseIsReused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeAsReleased(t, dir, ".webmcp-build.json", "b", "a")
	site := newSite("c", "index.html")
	require.NoError(t, site.Compress(t.Context(), dir))
	require.NoError(t, site.Write(dir))
	assert.Equal(t, []string{"b.wasm", "b.wasm.br", "b.wasm.gz", "c.wasm", "c.wasm.br", "c.wasm.gz", "index.html"}, listNames(t, dir))
	assert.Equal(t, "c", readTree(t, dir)["index.html"])
}

func TestADirectoryInWhichTheFirstReleaseWasKilledIsReused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeAsReleased(t, dir, ".webmcp-build.json", "b", "a")
	writeAsReleased(t, dir, ".webmcp-new-.webmcp-build.json", "c", "b")
	writeFile(t, dir, "index.html", "b")
	for _, module := range []string{"d", "e"} {
		require.NoError(t, newSite(module, "index.html").Write(dir))
	}
	assert.Equal(t, []string{"d.wasm", "e.wasm", "index.html"}, listNames(t, dir))
}

func TestABuildWithoutVariantsCountsAsTheSameBuild(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, newSite("a").Write(dir))
	compressed := newSite("b")
	require.NoError(t, compressed.Compress(t.Context(), dir))
	for _, site := range []*Site{newSite("b"), compressed, newSite("b")} {
		require.NoError(t, site.Write(dir))
	}
	assert.Equal(t, []string{"a.wasm", "b.wasm", "b.wasm.br", "b.wasm.gz"}, listNames(t, dir))
}

func newSiteWithPages(count int) *Site {
	pages := make([]string, count)
	for i := range pages {
		pages[i] = fmt.Sprintf("%d/%s%d.html", i%10, strings.Repeat("long", 10), i)
	}
	return newSite("a", pages...)
}

func TestAnUnchangedRebuildIsLinear(t *testing.T) {
	allocations := func(count int) float64 {
		dir := t.TempDir()
		site := newSiteWithPages(count)
		return testing.AllocsPerRun(1, func() { require.NoError(t, site.Write(dir)) })
	}
	assert.Less(t, allocations(800), 5*allocations(200))
}

func BenchmarkAnUnchangedRebuild(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := b.TempDir()
			site := newSiteWithPages(count)
			require.NoError(b, site.Write(dir))
			for b.Loop() {
				require.NoError(b, site.Write(dir))
			}
		})
	}
}

// A rebuild from earlierSite to laterSite adds, replaces and removes files, and swaps files with directories.
var (
	earlierSite = newSite("a", "index.html", "gone.css", "file", "directory/a/b.html")
	laterSite   = newSite("b", "index.html", "new/c.css", "file/d.html", "directory")
)

// injectAtEachRename rebuilds a new directory once for each rename that a rebuild makes,
// and has that rename do something else.
func injectAtEachRename(t *testing.T, instead func(dir string) error, then func(dir string, before map[string]string, err error)) {
	for step := 1; ; step++ {
		dir := t.TempDir()
		require.NoError(t, earlierSite.Write(dir))
		before := readTree(t, dir)
		renames := 0
		err := laterSite.write(dir, func(root *os.Root, from, to string) error {
			renames++
			if renames == step {
				return instead(dir)
			}
			return root.Rename(from, to)
		})
		if renames < step {
			require.Greater(t, step, len(laterSite.Files))
			return
		}
		then(dir, before, err)
	}
}

func TestABuildThatFailsWhileRenamingChangesNothing(t *testing.T) {
	t.Parallel()
	fail := func(string) error { return fs.ErrPermission }
	injectAtEachRename(t, fail, func(dir string, before map[string]string, err error) {
		assert.ErrorIs(t, err, fs.ErrPermission)
		assert.Equal(t, before, readTree(t, dir))
	})
}

func TestTheBuildAfterAKilledOneOwnsItsFiles(t *testing.T) {
	t.Parallel()
	var killed string // the directory as a kill would leave it
	snapshot := func(dir string) error {
		killed = t.TempDir()
		require.NoError(t, os.CopyFS(killed, os.DirFS(dir)))
		return fs.ErrClosed
	}
	injectAtEachRename(t, snapshot, func(string, map[string]string, error) {
		require.NoError(t, newSite("c", "index.html", "new/c.css").Write(killed))
		assert.Contains(t, listNames(t, killed), "a.wasm", "open tabs may still need it")
		require.NoError(t, newSite("d", "index.html").Write(killed))
		assert.Equal(t, []string{"c.wasm", "d.wasm", "index.html"}, listNames(t, killed))
	})
}

func TestAFileRenamedOnlyInCaseIsKept(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, newSite("a", "Logo.png").Write(dir))
	// Where case counts, a hard link makes the two names one file all the same.
	_ = os.Link(filepath.Join(dir, "Logo.png"), filepath.Join(dir, "logo.png"))
	require.NoError(t, newSite("b", "logo.png").Write(dir))
	assert.Equal(t, []string{"a.wasm", "b.wasm", "logo.png"}, listNames(t, dir))
}
