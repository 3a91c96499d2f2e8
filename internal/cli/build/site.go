package build

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// LoaderName is the file that pages load.
const LoaderName = "webmcp.js"

// A Site is a build, in memory.
type Site struct {
	// Files are in the order in which to publish them: each after the files that it refers to.
	Files []File
	// Tools are those that the loader lists early.
	Tools []descriptor.Descriptor
	// Remarks are lines for the developer, such as why the module is not lean.
	Remarks []string
	// Patches lead from previous modules to the site's, which is Files[0].
	Patches []File

	previous []previousModule // newest first
}

// A File is one file of a site.
type File struct {
	Name         string // with slashes
	Hashed       bool   // the name changes with the content
	Content      []byte
	Brotli, Gzip []byte // nil until compressed
}

// Options say how to build a site. The zero value is a build for visitors.
type Options struct {
	Mode         Mode
	Optimization Optimization
	// NoEarlyList leaves the tools of tools.json out of the loader, so that the
	// browser lists only what Go registers.
	NoEarlyList bool
	// NoPlainPage adds no index.html to a site without one, whose pages come from a server.
	NoPlainPage bool
}

// Site compiles the package and collects its files.
func (p *Package) Site(ctx context.Context, opts Options) (*Site, error) {
	s := &Site{}
	if !opts.NoEarlyList {
		tools, err := manifest.Load(p.ManifestPath())
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		s.Tools = tools
	}
	pages, err := p.readWebFiles()
	if err != nil {
		return nil, err
	}
	if !opts.NoPlainPage && !slices.ContainsFunc(pages, func(f File) bool { return f.Name == "index.html" }) {
		pages = append(pages, File{Name: "index.html", Content: []byte(plainPage)})
	}
	c, err := p.newCompiler(ctx)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(c.tempDir)
	wasm, err := c.compileModule(ctx, opts, s.Tools)
	if err != nil {
		return nil, err
	}
	s.Remarks = c.remarks
	wasmExec, err := os.ReadFile(filepath.Join(c.GOROOT, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	module := newHashedFile("app", ".wasm", joinSegments(wasm))
	runtimeScript := newHashedFile("wasm_exec", ".js", wasm_exec.Runtime(wasmExec))
	loader, err := wasm_exec.Loader(module.Name, runtimeScript.Name, descriptor.WriteList(s.Tools))
	if err != nil {
		return nil, err
	}
	workerName, workerScript := wasm_exec.Worker()
	worker := File{Name: workerName, Hashed: true, Content: workerScript}
	s.Files = append([]File{module, runtimeScript, worker, {Name: LoaderName, Content: loader}}, pages...)
	return s, nil
}

// listWithVariants lists all files to write, with the compressed variants as separate files.
func (s *Site) listWithVariants() []File {
	files := append(s.listHistoryFiles(), s.Patches...)
	for _, f := range s.Files {
		if f.Brotli != nil {
			files = append(files, File{Name: f.Name + ".br", Hashed: f.Hashed, Content: f.Brotli})
			files = append(files, File{Name: f.Name + ".gz", Hashed: f.Hashed, Content: f.Gzip})
		}
		files = append(files, f)
	}
	return files
}

func newHashedFile(base, ext string, content []byte) File {
	return File{Name: base + "." + precompressed.ComputeID(content) + ext, Hashed: true, Content: content}
}

func computeSHA256(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
