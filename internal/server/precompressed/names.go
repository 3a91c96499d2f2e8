package precompressed

import (
	"crypto/sha256"
	"fmt"
	"regexp"
)

// ComputeID returns the part of a hashed file's name that identifies its content.
func ComputeID(content []byte) string { return FormatID(sha256.Sum256(content)) }

// FormatID returns the ID for the SHA-256 of a file.
func FormatID(hash [sha256.Size]byte) string { return fmt.Sprintf("%.6x", hash) }

// GetModuleName returns the file name of the module with the given ID.
func GetModuleName(id string) string { return "app." + id + ".wasm" }

var moduleName = regexp.MustCompile(`\bapp\.([0-9a-f]{12})\.wasm\b`)

// FindModuleIDs returns the IDs of the modules that text names, in order.
func FindModuleIDs(text []byte) (ids []string) {
	for _, match := range moduleName.FindAllSubmatch(text, -1) {
		ids = append(ids, string(match[1]))
	}
	return ids
}
