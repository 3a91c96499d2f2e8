package wasm_exec

import (
	"net/http"

	"github.com/webmcpgo/webmcp-go/internal/server/accept"
	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

// openVariant returns the smallest precompressed variant of original that
// r allows and that decodes to original's content, or nil.
func (h Handler) openVariant(original *file, r *http.Request) (variant *file, encoding string) {
	if patch := h.openPatch(original, r); patch != nil {
		return patch, precompressed.PatchEncoding
	}
	for _, format := range []precompressed.Format{precompressed.Brotli, precompressed.Gzip} {
		if !accept.Encoding(r.Header.Values("Accept-Encoding"), format.Encoding) {
			continue
		}
		decodesTo := func(encoded, content []byte) (bool, error) { return format.DecodesTo(encoded, content), nil }
		if variant := h.openVerified(original, format.Suffix, decodesTo); variant != nil {
			return variant, format.Encoding
		}
	}
	return nil, ""
}

var verifiedVariants cache[bool]

// openVerified opens the file named like original plus suffix. It returns nil
// unless decodesTo, which runs once for each version of the two files, accepts it.
func (h Handler) openVerified(original *file, suffix string, decodesTo func(encoded, content []byte) (bool, error)) *file {
	variant, err := openFile(h.FS, original.name+suffix)
	if err != nil {
		return nil
	}
	originalVersion, err := original.getVersion()
	isValid := err == nil && parseOnce(&verifiedVariants, variant, originalVersion, func(encoded []byte) (bool, error) {
		content, err := original.readAll()
		if err != nil {
			return false, err
		}
		return decodesTo(encoded, content)
	})
	if !isValid {
		_ = variant.Close()
		return nil
	}
	return variant
}
