package build

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// newVersion returns a site whose module has the content version.
func newVersion(t *testing.T, version string) *Site {
	module := newHashedFile("app", ".wasm", []byte(version))
	loader, err := wasm_exec.Loader(module.Name, "wasm_exec.js", nil)
	require.NoError(t, err)
	return &Site{Files: []File{module, {Name: LoaderName, Content: loader}}}
}

func buildRelease(t *testing.T, version, deployed, outputDir string) *Site {
	site := newVersion(t, version)
	site.LoadPrevious(t.Context(), deployed, outputDir)
	require.NoError(t, site.Compress(t.Context(), outputDir))
	require.NoError(t, site.Write(outputDir))
	return site
}

// assertPatches checks that dir has a valid patch to version from each of previous, and no other.
func assertPatches(t *testing.T, dir, version string, previous ...string) {
	t.Helper()
	files := readTree(t, dir)
	for _, from := range previous {
		format := precompressed.NewPatchFormat([]byte(from))
		patch := files[newVersion(t, version).Files[0].Name+format.Suffix]
		assert.True(t, format.DecodesTo([]byte(patch), []byte(version)), "the patch from %s to %s", from, version)
	}
	assert.Equal(t, len(previous), strings.Count(strings.Join(listNames(t, dir), " "), ".dcb"))
}

func TestABuildWritesPatchesFromTheLastThree(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	buildRelease(t, "v1", "", dir)
	assertPatches(t, dir, "v1")
	for _, version := range []string{"v2", "v3", "v4", "v5"} {
		assert.Empty(t, buildRelease(t, version, "", dir).Remarks)
	}
	assertPatches(t, dir, "v5", "v4", "v3", "v2")
	assert.NotContains(t, strings.Join(listNames(t, dir), " "), precompressed.ComputeID([]byte("v1")))

	before := readTree(t, dir)
	buildRelease(t, "v5", "", dir)
	assert.Equal(t, before, readTree(t, dir), "an unchanged rebuild")

	buildRelease(t, "v3", "", dir)
	assertPatches(t, dir, "v3", "v5", "v4", "v2")
}

func TestADevBuildIsNotPatchedFrom(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	buildRelease(t, "v1", "", dir)
	require.NoError(t, newVersion(t, "dev").Write(dir))
	buildRelease(t, "v2", "", dir)
	assertPatches(t, dir, "v2", "v1")
}

func TestPreviousNamesTheDeployedBuild(t *testing.T) {
	t.Parallel()
	deployed := t.TempDir()
	buildRelease(t, "v1", "", deployed)
	buildRelease(t, "v2", "", deployed)
	mux := http.NewServeMux()
	mux.Handle("/shop/", http.StripPrefix("/shop", wasm_exec.Handler{FS: os.DirFS(deployed)}))
	mux.Handle("/", http.FileServer(http.Dir(deployed)))
	server := httptest.NewServer(mux)
	defer server.Close()
	for _, location := range []string{deployed, server.URL, server.URL + "/shop", server.URL + "/shop/", server.URL + "/shop/webmcp.js"} {
		dir := t.TempDir()
		assert.Empty(t, buildRelease(t, "v3", location, dir).Remarks, location)
		assertPatches(t, dir, "v3", "v2", "v1")
	}

	dir := t.TempDir()
	buildRelease(t, "v2", server.URL, dir)
	assertPatches(t, dir, "v2", "v1")
}

func TestAnUnusablePreviousBuildIsAWarning(t *testing.T) {
	t.Parallel()
	corrupt := t.TempDir()
	name := buildRelease(t, "v1", "", corrupt).Files[0].Name + ".br"
	writeFile(t, corrupt, name, string(precompressed.EncodeBrotli([]byte("another module"))))
	writeFile(t, corrupt, "fallback/webmcp.js", "<!doctype html>")
	server := httptest.NewServer(http.FileServer(http.Dir(corrupt)))
	defer server.Close()
	withPassword := strings.Replace(server.URL, "//", "//ci:secret@", 1)
	for location, expected := range map[string]string{
		corrupt:                           name + " does not decode",
		filepath.Join(corrupt, "missing"): filepath.Join("missing", "webmcp.js"),
		withPassword + "/missing":         "/missing/webmcp.js: 404 Not Found",
		server.URL + "/fallback":          "names no module",
	} {
		dir := t.TempDir()
		remarks := strings.Join(buildRelease(t, "v2", location, dir).Remarks, "\n")
		assert.Contains(t, remarks, expected)
		assert.NotContains(t, remarks, "secret")
		assertPatches(t, dir, "v2")
	}
}

// Each directory holds what that commit's Site.Compress and Site.Write left after two
// builds, of the modules "v1" and "v2". Of the loader it has only the configuration.
func TestDirectoriesOfReleasedBuildsOpen(t *testing.T) {
	t.Parallel()
	for _, commit := range []string{"38de180", "b15ffd2"} {
		dir := t.TempDir()
		require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/written-by-"+commit)))
		writeFile(t, dir, "mine.txt", "mine")
		assert.Empty(t, buildRelease(t, "v3", "", dir).Remarks)
		assertPatches(t, dir, "v3", "v2", "v1")
		names := listNames(t, dir)
		assert.Contains(t, names, newVersion(t, "v2").Files[0].Name, "open tabs may still need it")
		assert.NotContains(t, names, newVersion(t, "v1").Files[0].Name)
		assert.NotContains(t, names, "index.html", "the record lists it as the build's")
		assert.Contains(t, names, "mine.txt")
	}
}
