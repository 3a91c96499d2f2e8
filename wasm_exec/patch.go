package wasm_exec

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"path"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/server/accept"
	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

// useAsDictionary makes a browser keep a module as the dictionary for later modules in its directory (RFC 9842).
const useAsDictionary = `match="app.*.wasm"`

// openPatch returns the patch to module from the dictionary that r announces, or
// nil. A URL with a query gets none: that is how the loader retries after a bad patch.
func (h Handler) openPatch(module *file, r *http.Request) *file {
	hash, err := base64.StdEncoding.DecodeString(strings.Trim(r.Header.Get("Available-Dictionary"), ":"))
	if err != nil || len(hash) != sha256.Size {
		return nil
	}
	if r.URL.RawQuery != "" || !accept.Encoding(r.Header.Values("Accept-Encoding"), precompressed.PatchEncoding) {
		return nil
	}
	previousID := precompressed.FormatID([sha256.Size]byte(hash))
	previousName := path.Join(path.Dir(module.name), precompressed.GetModuleName(previousID)+precompressed.Brotli.Suffix)
	return h.openVerified(module, precompressed.GetPatchSuffix(previousID), func(patch, content []byte) (bool, error) {
		encoded, err := h.FS.Open(previousName)
		if err != nil {
			return false, err // an error is not cached, since an upload may be in progress
		}
		defer encoded.Close()
		previous, err := precompressed.Brotli.Decode(encoded, precompressed.MaxModuleSize)
		isValid := precompressed.ComputeID(previous) == previousID && precompressed.NewPatchFormat(previous).DecodesTo(patch, content)
		return isValid, err
	})
}
