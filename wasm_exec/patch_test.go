package wasm_exec_test

import (
	"crypto/sha256"
	"encoding/base64"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

const acceptPatches = "Accept-Encoding: gzip, br, dcb, dcz"

var (
	previousWasm = []byte(strings.Repeat("previous ", 100))
	currentWasm  = []byte(strings.Repeat("previous ", 100) + "and more")
	previousName = precompressed.GetModuleName(precompressed.ComputeID(previousWasm)) + ".br"
	patchName    = module + precompressed.NewPatchFormat(previousWasm).Suffix
)

func newSiteWithPatch() fstest.MapFS {
	site := addWithVariants(fstest.MapFS{}, module, string(currentWasm))
	site[previousName] = &fstest.MapFile{Data: precompressed.EncodeBrotli(previousWasm)}
	site[patchName] = &fstest.MapFile{Data: precompressed.EncodePatch(previousWasm, currentWasm, 5)}
	return site
}

func formatAvailableDictionary(dictionary []byte) string {
	hash := sha256.Sum256(dictionary)
	return "Available-Dictionary: :" + base64.StdEncoding.EncodeToString(hash[:]) + ":"
}

func TestHandlerServesThePatchForTheBrowsersDictionary(t *testing.T) {
	t.Parallel()
	site := newSiteWithPatch()
	patch := getFrom(site, "/shop/"+module, acceptPatches, formatAvailableDictionary(previousWasm))
	whole := getFrom(site, "/shop/"+module, acceptPatches)
	assert.Equal(t, "dcb", patch.Header().Get("Content-Encoding"))
	assert.Equal(t, site[patchName].Data, patch.Body.Bytes())
	assert.NotEqual(t, whole.Header().Get("ETag"), patch.Header().Get("ETag"))
	for name, expected := range map[string]string{
		"Use-As-Dictionary": `match="app.*.wasm"`,
		"Vary":              "Accept-Encoding, Available-Dictionary",
		"Content-Type":      "application/wasm",
		"Cache-Control":     "public, max-age=31536000, immutable",
	} {
		assert.Equal(t, expected, patch.Header().Get(name))
		assert.Equal(t, expected, whole.Header().Get(name))
	}
	assert.Empty(t, get("/shop/webmcp.js").Header().Get("Use-As-Dictionary"))
}

func TestHandlerServesTheWholeModuleToOtherRequests(t *testing.T) {
	t.Parallel()
	available := formatAvailableDictionary(previousWasm)
	for name, c := range map[string]struct{ query, acceptEncoding, dictionary string }{
		"another dictionary": {"", acceptPatches, formatAvailableDictionary([]byte("other"))},
		"a short hash":       {"", acceptPatches, "Available-Dictionary: :AAAA:"},
		"no base64":          {"", acceptPatches, "Available-Dictionary: ../x"},
		"dcb not accepted":   {"", "Accept-Encoding: br, dcz", available},
		"a retry":            {"?retry=1", acceptPatches, available},
	} {
		w := getFrom(newSiteWithPatch(), "/shop/"+module+c.query, c.acceptEncoding, c.dictionary)
		assert.Equal(t, "br", w.Header().Get("Content-Encoding"), name)
	}
}

func TestHandlerNeverServesABadPatch(t *testing.T) {
	t.Parallel()
	valid := newSiteWithPatch()[patchName].Data
	for name, patch := range map[string][]byte{
		"truncated":           valid[:len(valid)-1],
		"empty":               {},
		"to another module":   precompressed.EncodePatch(previousWasm, []byte("other"), 5),
		"from another module": precompressed.EncodePatch([]byte("other"), currentWasm, 5),
		"missing":             nil,
	} {
		site := newSiteWithPatch()
		site[patchName].Data = patch
		if patch == nil {
			delete(site, patchName)
		}
		w := getFrom(site, "/shop/"+module, acceptPatches, formatAvailableDictionary(previousWasm))
		assert.Equal(t, site[module+".br"].Data, w.Body.Bytes(), name)
	}
}

func TestHandlerServesAPatchOnceThePreviousModuleIsUploaded(t *testing.T) {
	t.Parallel()
	site := newSiteWithPatch()
	for _, name := range []string{module, module + ".br", patchName} {
		site["upload/"+name] = site[name]
	}
	getEncoding := func() string {
		return getFrom(site, "/shop/upload/"+module, acceptPatches, formatAvailableDictionary(previousWasm)).Header().Get("Content-Encoding")
	}
	assert.Equal(t, "br", getEncoding())
	site["upload/"+previousName] = site[previousName]
	assert.Equal(t, "dcb", getEncoding())
}
