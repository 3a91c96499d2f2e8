// Package precompressed defines the names and encodings of a site's precompressed files.
// "webmcp build" writes them and wasm_exec.Handler serves them. Neither uses a
// stored variant that does not decode to the current content of its file.
package precompressed

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/bits"

	brrr "github.com/molecule-man/go-brrr"
)

// A Format is a content encoding.
type Format struct {
	Encoding  string // the value of Content-Encoding
	Suffix    string // appended to the name of the uncompressed file
	newReader func(io.Reader) (io.Reader, error)
}

// The formats that need no dictionary.
var (
	Brotli = Format{"br", ".br", func(r io.Reader) (io.Reader, error) { return brrr.NewReader(r), nil }}
	Gzip   = Format{"gzip", ".gz", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }}
)

// MaxModuleSize bounds the bytes read from a previous module.
const MaxModuleSize = 256 << 20

// Decode returns at most maxSize bytes of the content that encoded holds.
func (f Format) Decode(encoded io.Reader, maxSize int) ([]byte, error) {
	reader, err := f.newReader(encoded)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, int64(maxSize)))
}

// DecodesTo reports whether encoded is a complete encoding of content.
func (f Format) DecodesTo(encoded, content []byte) bool {
	decoded, err := f.Decode(bytes.NewReader(encoded), len(content)+1)
	return err == nil && bytes.Equal(decoded, content)
}

// EncodeBrotli compresses content at the highest level.
func EncodeBrotli(content []byte) []byte { return appendBrotli(nil, content, brrr.BestCompression) }

func appendBrotli(prefix, content []byte, level int, dictionaries ...*brrr.PreparedDictionary) []byte {
	// The window holds the whole file, within the format's limits. A larger one only costs memory.
	window := min(max(bits.Len(uint(len(content)+16)), 16), 24)
	options := brrr.WriterOptions{LGWin: window, SizeHint: uint(len(content)), Dictionaries: dictionaries}
	encoded := bytes.NewBuffer(prefix)
	writer, _ := brrr.NewWriterOptions(encoded, level, options) // the options are valid
	writeAndClose(writer, content)
	return encoded.Bytes()
}

// EncodeGzip compresses content at the highest level.
func EncodeGzip(content []byte) []byte {
	var encoded bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&encoded, gzip.BestCompression) // the level is valid
	writeAndClose(writer, content)
	return encoded.Bytes()
}

// writeAndClose ignores errors, since writer's destination is a bytes.Buffer.
func writeAndClose(writer io.WriteCloser, content []byte) {
	_, _ = writer.Write(content)
	_ = writer.Close()
}
