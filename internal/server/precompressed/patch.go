package precompressed

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"

	brrr "github.com/molecule-man/go-brrr"
)

// A patch is a module in the content encoding dcb of RFC 9842: a header that
// identifies a previous module, then a brotli stream with that module as its dictionary.

// PatchEncoding is the Content-Encoding of a patch.
const PatchEncoding = "dcb"

// GetPatchSuffix returns the suffix that names the patch from the module with the given ID.
func GetPatchSuffix(previousID string) string { return "." + previousID + "." + PatchEncoding }

// NewPatchFormat returns the format of patches from the module previous.
func NewPatchFormat(previous []byte) Format {
	newReader := func(r io.Reader) (io.Reader, error) {
		expected := newPatchHeader(previous)
		header := make([]byte, len(expected))
		if _, err := io.ReadFull(r, header); err != nil || !bytes.Equal(header, expected) {
			return nil, errors.New("the patch is for another dictionary")
		}
		return brrr.NewReaderOptions(r, brrr.ReaderOptions{Dictionaries: [][]byte{previous}})
	}
	return Format{PatchEncoding, GetPatchSuffix(ComputeID(previous)), newReader}
}

// EncodePatch returns the patch from previous, which must not be empty, to module. The level is brotli's, from 2 to 11.
func EncodePatch(previous, module []byte, level int) []byte {
	dictionary, _ := brrr.PrepareDictionary(previous) // it fails only for empty input
	return appendBrotli(newPatchHeader(previous), module, level, dictionary)
}

func newPatchHeader(previous []byte) []byte {
	hash := sha256.Sum256(previous)
	return append([]byte("\xffDCB"), hash[:]...)
}
