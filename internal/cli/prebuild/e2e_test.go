//go:build e2e && !js

package prebuild_test

import (
	"bytes"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// The parts that a module may leave out, by a name that each leaves in it.
const (
	reflector    = "invopop/jsonschema.(*Reflector)"
	jsonEngine   = "encoding/json.Unmarshal"
	regexp       = "regexp/syntax.parse"
	formats      = "schema/validate.isDateTime"
	methods      = "time.(*Time).UnmarshalJSON"
	conversions  = "json/convert.Special"
	verification = "schema/verify.Finish"
	coders       = "jsontext.(*encoderState)"
	files        = "json/attachment."
	extensions   = "codec.(*encoder).appendMap"
	printf       = "fmt.(*pp).doPrintf"
)

func buildSite(t *testing.T, dir string, mode build.Mode) *build.Site {
	t.Helper()
	pkg, err := build.Locate(t.Context(), dir)
	require.NoError(t, err)
	site, err := pkg.Site(t.Context(), build.Options{Mode: mode, NoEarlyList: true})
	require.NoError(t, err)
	return site
}

func links(site *build.Site, part string) bool {
	return bytes.Contains(site.Files[0].Content, []byte(part))
}

// open loads a site in a page that notes what each tool was registered with.
func open(t *testing.T, site *build.Site) *e2e.Page {
	mux := http.NewServeMux()
	mux.Handle("/", wasm_exec.Handler{FS: e2e.Files(site)})
	mux.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	page := e2e.NewPage(t)
	require.NoError(t, page.Inject(`
		globalThis.registered = [];
		addEventListener("webmcp:ready", () => (globalThis.ready = true));
		{
			const { registerTool } = ModelContext.prototype;
			ModelContext.prototype.registerTool = function (tool, options) {
				registered.push(JSON.stringify(tool));
				return registerTool.call(this, tool, options);
			};
		}`))
	return page.Open(e2e.Serve(t, mux))
}

func TestALeanModuleDoesWhatTheFullOneDoesWithOnlyWhatItNeeds(t *testing.T) {
	for tag, c := range map[string]struct {
		contains string
		needs    []string
	}{
		"plain":     {"v: must be at most 3, got 4", nil},
		"pattern":   {"must match the pattern ^[Aa]+$", []string{regexp}},
		"format":    {`{"v":"2027-01-02T10:00:00Z"}`, []string{formats, methods}},
		"held":      {`{"result":["1m","0001-01-01T00:00:00Z"]}`, []string{methods, conversions}},
		"enum":      {`{"v":["blue"]}`, []string{formats, methods, conversions, verification}},
		"options":   {"it is not 5c", []string{regexp, formats, methods, conversions, verification, printf}}, // database/sql prints
		"streaming": {`{"v":["***"]}`, []string{methods, conversions, coders}},
		"engine":    {`{"v":{"Limit":5}}`, []string{methods, conversions, coders, printf}},
		"file":      {`{"v":[{"name":"a.csv","type":"text/csv","size":1}]}`, []string{files}},
		"key":       {`{"v":{"A":1}}`, []string{methods}},
		"generated": {`must be one of "small", "large", got "huge"`, nil},
		"spelled":   {`{"v":"high"}`, []string{formats, methods, conversions, verification}},
		"callers":   {"1970-01-01", []string{regexp, formats, methods, conversions, files}}, // a server's tools may use files
	} {
		t.Run(tag, func(t *testing.T) {
			t.Setenv("GOFLAGS", "-tags="+tag)
			report := func(site *build.Site) string {
				page := open(t, site)
				page.Until(`globalThis.report`)
				return page.JS(`report`)
			}
			lean := buildSite(t, "testdata/program", build.Release)
			expected := report(buildSite(t, "testdata/program", build.Dev))
			require.Contains(t, expected, `"name": "second"`)
			require.Contains(t, expected, c.contains)
			assert.Equal(t, expected, report(lean))
			for _, part := range []string{reflector, jsonEngine, coders, files, printf, regexp, formats, methods, conversions, verification} {
				if mayLink := slices.Contains(c.needs, part); !mayLink {
					assert.False(t, links(lean, part), part)
				}
			}
			if c.needs == nil {
				assert.False(t, links(lean, extensions), extensions)
			}
			assert.True(t, links(lean, "main.second"), "stack traces keep their names")
		})
	}
}

func TestAPackageMayAskAboutItsProcessAsItIsInitialized(t *testing.T) {
	t.Setenv("GOFLAGS", "-tags=plain,logger")
	assert.Empty(t, buildSite(t, "testdata/program", build.Release).Remarks)
}

func TestAHookKeepsTheReflector(t *testing.T) {
	t.Setenv("GOFLAGS", "-tags=hook,options,pattern")
	site := buildSite(t, "testdata/program", build.Release)
	for _, part := range []string{reflector, printf, regexp, formats, methods, conversions, verification} {
		assert.True(t, links(site, part), part)
	}
	assert.Contains(t, site.Remarks, "The module links the reflector, and is larger for it: "+
		"main.documented has one of invopop's hooks, which may answer differently at run time.")
	remarks := strings.Join(site.Remarks, "\n")
	assert.Contains(t, remarks, "Unless its handler's options fix it, this is a definition error: order.Done: chan bool")
}

func TestATypeWithAHookIsLintedToo(t *testing.T) {
	t.Setenv("GOFLAGS", "-tags=hook")
	pkg, err := build.Locate(t.Context(), "testdata/program")
	require.NoError(t, err)
	notes, err := pkg.Notes(t.Context())
	require.NoError(t, err)
	assert.Contains(t, strings.Join(notes, "\n"), `the rule "e164"`)
}

func TestADefinitionErrorFailsTheBuild(t *testing.T) {
	t.Setenv("GOFLAGS", "-tags=wrong")
	pkg, err := build.Locate(t.Context(), "testdata/program")
	require.NoError(t, err)
	_, err = pkg.Site(t.Context(), build.Options{})
	assert.ErrorContains(t, err, "of.V: chan int has no JSON form")
}

func TestEveryExampleIsLeanAndPublishesTheSameBytes(t *testing.T) {
	manifests, err := filepath.Glob("../../../examples/*/tools.json")
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(manifests), 3)
	for _, manifest := range append(manifests, "../../../examples/recipes/palette/tools.json") {
		dir := filepath.Dir(manifest)
		published := func(site *build.Site) string {
			page := open(t, site)
			page.Until(`globalThis.ready && registered.length`)
			return page.JS(`registered.sort().join("\n")`)
		}
		lean := buildSite(t, dir, build.Release)
		isAboutSpeed := func(remark string) bool { return strings.Contains(remark, "is built for speed") }
		assert.Empty(t, slices.DeleteFunc(lean.Remarks, isAboutSpeed), dir)
		assert.False(t, links(lean, reflector), dir)
		assert.Equal(t, published(buildSite(t, dir, build.Dev)), published(lean), dir)
	}
}
