//go:build !js

package remote_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

// scriptBudget is bytes as the Handler sends them, without any tool.
const scriptBudget = 8800

func TestScriptSizeIsWithinBudget(t *testing.T) {
	handler, err := remote.NewHandler()
	require.NoError(t, err)
	r := httptest.NewRequest("GET", "/tools?script", nil)
	plain := httptest.NewRecorder()
	handler.ServeHTTP(plain, r)
	r.Header.Set("Accept-Encoding", "gzip, deflate, br")
	compressed := httptest.NewRecorder()
	handler.ServeHTTP(compressed, r)

	t.Log(plain.Body.Len(), "bytes, and compressed", compressed.Body.Len())
	assert.LessOrEqual(t, compressed.Body.Len(), scriptBudget)
	decompressor, err := gzip.NewReader(bytes.NewReader(compressed.Body.Bytes()))
	require.NoError(t, err)
	decompressed, err := io.ReadAll(decompressor)
	require.NoError(t, err)
	assert.Equal(t, plain.Body.String(), string(decompressed))
}

// Echo's and hand-written middleware compress whatever they are given.
func TestTheScriptIsLeftToMiddlewareThatCompresses(t *testing.T) {
	handler, err := remote.NewHandler()
	require.NoError(t, err)
	for name, value := range map[string]string{"Content-Encoding": "gzip", "Vary": "Cookie, accept-encoding"} {
		r := httptest.NewRequest("GET", "/tools?script", nil)
		r.Header.Set("Accept-Encoding", "gzip")
		w := httptest.NewRecorder()
		w.Header().Set(name, value)
		handler.ServeHTTP(w, r)
		assert.True(t, bytes.Contains(w.Body.Bytes(), []byte("const CONFIG")), name)
	}
}
