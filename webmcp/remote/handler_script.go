//go:build !js

package remote

import (
	"compress/gzip"
	"net/http"
	"strings"
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/browser/script"
	"github.com/webmcpgo/webmcp-go/internal/server/accept"
)

// A compressor holds most of a megabyte.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// writeScript compresses, since no cache may keep the script and every page loads it.
func writeScript(w http.ResponseWriter, r *http.Request, list []byte) {
	body := script.WithConfig(script.Remote, list)
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	if middlewareCompresses(w.Header()) {
		_, _ = w.Write(body) // a client that has gone needs no response
		return
	}
	w.Header().Add("Vary", "Accept-Encoding")
	if !accept.Encoding(r.Header.Values("Accept-Encoding"), "gzip") {
		_, _ = w.Write(body)
		return
	}
	w.Header().Set("Content-Encoding", "gzip")
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(w)
	_, _ = compressor.Write(body)
	_ = compressor.Close()
}

// middlewareCompresses reports whether compression middleware has set its headers. Some, such
// as Echo's, would compress the script a second time, which no browser can decode.
func middlewareCompresses(header http.Header) bool {
	varies := strings.ToLower(strings.Join(header.Values("Vary"), ","))
	return header.Get("Content-Encoding") != "" || strings.Contains(varies, "accept-encoding")
}
