//go:build !js

package generate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/generate"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// enterApp goes to a copy of testdata/app, which is a module of its own.
func enterApp(t *testing.T) {
	library, err := filepath.Abs("../../..")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/app")))
	t.Chdir(dir)
	gomod := strings.Replace(read(t, library+"/go.mod"), gocmd.Library, "example.com/app", 1)
	write(t, "go.mod", gomod+"require "+gocmd.Library+" v0.0.0\nreplace "+gocmd.Library+` => "`+filepath.ToSlash(library)+`"`)
	write(t, "go.sum", read(t, library+"/go.sum"))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func edit(t *testing.T, path, old, replacement string) {
	t.Helper()
	require.Contains(t, read(t, path), old)
	write(t, path, strings.ReplaceAll(read(t, path), old, replacement))
}

func run(t *testing.T, target string) generate.Result {
	t.Helper()
	result, err := generate.Write(t.Context(), target)
	require.NoError(t, err)
	return result
}

func goCommand(t *testing.T, env []string, args ...string) string {
	t.Helper()
	out, err := gocmd.Output(t.Context(), "", env, args...)
	require.NoError(t, err)
	return out
}

// descriptions collects those in a manifest, by the name of what has each.
func descriptions(v *jsontree.Value, found map[string]string) {
	if text := v.Get("description").Content(); text != "" && v.Key != "" {
		found[v.Key] = text
	}
	for i := range v.Items {
		descriptions(&v.Items[i], found)
	}
}

func TestAPlainBuildSeesTheCommentsOfToolsTypes(t *testing.T) {
	enterApp(t)
	changed := run(t, "./...").Changed
	assert.Equal(t, []string{"webmcp_gen.go", "webmcp_js_gen.go", filepath.Join("model", "webmcp_gen.go")}, changed)
	for _, path := range changed {
		assert.NotContains(t, read(t, path), "private remark", "no tool shows it")
	}
	goCommand(t, gocmd.Wasm, "list", "-export", ".")
	assert.Contains(t, read(t, "webmcp_js_gen.go"), "A scroll moves the page.")

	manifest, err := jsontree.Parse([]byte(goCommand(t, nil, "run", ".")), jsontree.DocumentDepth)
	require.NoError(t, err)
	found := map[string]string{}
	descriptions(&manifest, found)
	assert.Equal(t, map[string]string{
		"inputSchema": "What is bought.", "page": "From 1.", "note": "Above wins.", "gift": "Beside.",
		"From": `Both share "this".`, "To": `Both share "this".`, "tagged": "The tag wins.",
		"address": "The address.", "city": "The city.", "sku": "The product.", "card": "A card pays.",
		"pairs": "Two.", "second": "The latter.", "buyer": "A buyer buys.", "total": "In cents.",
	}, found)
	assert.Contains(t, string(manifest.JSON()), `"size":{"type":"string","enum":["s","l"]}`)
	assert.Empty(t, run(t, "./...").Changed)
}

func TestWhatCanGetNoMethodIsNoted(t *testing.T) {
	enterApp(t)
	assert.Equal(t, []string{
		"page_js.go:16: local is declared in a function, so its comments are not used; move it to the top level",
		"page_js.go:18: an anonymous struct can have no methods, so its comments are not used; give it a name",
		"the tools use types of example.com/app/model; for their comments, run: webmcp generate ./model",
	}, run(t, ".").Notes)
}

func TestAPackageThatNoToolUsesGetsItsExportedTypesDescribed(t *testing.T) {
	enterApp(t)
	run(t, "example.com/app/unused")
	assert.Contains(t, read(t, "unused/webmcp_gen.go"), `"Sent."`)
}

func TestAPackageForThePageAloneStaysSo(t *testing.T) {
	enterApp(t)
	write(t, "page/main.go", "//go:build js && wasm\n\n"+read(t, "page_js.go")+"\nfunc main() {}\n")
	assert.Equal(t, []string{filepath.Join("page", "webmcp_gen.go")}, run(t, "./page").Changed)
	assert.Contains(t, read(t, "page/webmcp_gen.go"), "//go:build js && wasm\n")
}

func TestAStaleFileFailsTheCheck(t *testing.T) {
	enterApp(t)
	require.NoError(t, generate.Check(t.Context(), "."), "nothing asks for a file")
	edit(t, "model/model.go", "package model", "package model\n\n//go:generate go tool webmcp generate")
	const expectedFix = "webmcp_gen.go is stale; run: webmcp generate ./model"
	require.ErrorContains(t, generate.Check(t.Context(), "."), expectedFix)

	run(t, "./...")
	edit(t, "model/model.go", "A private remark.", "Another.")
	edit(t, "webmcp_gen.go", "\n", "\r\n")
	require.NoError(t, generate.Check(t.Context(), "."))

	edit(t, "main.go", "model.Receipt", "model.Ledger")
	require.ErrorContains(t, generate.Check(t.Context(), "."), expectedFix)
	edit(t, "main.go", "model.Ledger", "model.Recipe")
	require.ErrorContains(t, generate.Check(t.Context(), "."), "undefined: model.Recipe", "the compile error is named")
}

func TestABrokenFileCanBeRegenerated(t *testing.T) {
	enterApp(t)
	run(t, ".")
	good := read(t, "webmcp_gen.go")
	for _, broken := range []string{
		strings.ReplaceAll(good, "order", "renamed"), strings.Replace(good, "package main", "package other", 1), "<<<<<<< HEAD\n" + good, "",
	} {
		write(t, "webmcp_gen.go", broken)
		require.ErrorContains(t, generate.Check(t.Context(), "."), "webmcp_gen.go is stale; run: webmcp generate .")
		run(t, ".")
		assert.Equal(t, good, read(t, "webmcp_gen.go"))
	}
	require.NoError(t, os.Remove("page_js.go"))
	run(t, ".")
	assert.NoFileExists(t, "webmcp_js_gen.go")
}

func TestBadTargetsChangeNothing(t *testing.T) {
	enterApp(t)
	const own = "package model\n\nconst Mine = 1\n"
	write(t, "model/webmcp_gen.go", own)
	edit(t, "main.go", "func main() {", "func main( {")
	for target, cause := range map[string]string{
		"./model": "rename or remove it", ".": "main.go:", "main.go": "is a file", "fmt": "not in your module", "./none": "none",
	} {
		result, err := generate.Write(t.Context(), target)
		require.ErrorContains(t, err, cause)
		assert.Empty(t, result.Changed)
	}
	assert.Equal(t, own, read(t, "model/webmcp_gen.go"))
}
