package build

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

// compressibleExtensions omits HTML. A published page may be edited, as to switch
// the tools off, and most hosts would keep serving its outdated variant.
var compressibleExtensions = strings.Fields(".wasm .js .mjs .css .json .svg .txt .xml .map .webmanifest")

// Compress adds a brotli and a gzip variant to each compressible file, and a patch
// from each previous module. That takes seconds, so matching files in outputDir are reused.
func (s *Site) Compress(ctx context.Context, outputDir string) error {
	names := map[string]bool{}
	for _, f := range s.Files {
		names[f.Name] = true
	}
	jobs := s.listPatchJobs(outputDir)
	for i := range s.Files {
		f := &s.Files[i]
		hasOwnVariant := names[f.Name+".br"] || names[f.Name+".gz"]
		if hasOwnVariant || !slices.Contains(compressibleExtensions, path.Ext(f.Name)) {
			continue
		}
		jobs = append(jobs,
			func() { f.Brotli = f.reuseOrEncode(outputDir, precompressed.Brotli, precompressed.EncodeBrotli) },
			func() { f.Gzip = f.reuseOrEncode(outputDir, precompressed.Gzip, precompressed.EncodeGzip) },
		)
	}
	return runJobs(ctx, jobs)
}

// runJobs returns at once when ctx ends, since an encoder cannot be interrupted.
func runJobs(ctx context.Context, jobs []func()) error {
	limit := int64(runtime.GOMAXPROCS(0)) // each encoder holds megabytes
	running := semaphore.NewWeighted(limit)
	for _, job := range jobs {
		if err := running.Acquire(ctx, 1); err != nil {
			return err
		}
		go func() {
			defer running.Release(1)
			job()
		}()
	}
	return running.Acquire(ctx, limit)
}

// reuseOrEncode returns the variant of f in outputDir if it is current, and calls encode otherwise.
func (f *File) reuseOrEncode(outputDir string, format precompressed.Format, encode func([]byte) []byte) []byte {
	stored, err := os.ReadFile(filepath.Join(outputDir, f.Name+format.Suffix))
	if err == nil && format.DecodesTo(stored, f.Content) {
		return stored
	}
	return encode(f.Content)
}

// trimVariantSuffix returns the name of the uncompressed file for a variant's name.
func trimVariantSuffix(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ".br"), ".gz")
}
