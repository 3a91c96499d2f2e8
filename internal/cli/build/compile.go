package build

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// A Mode selects what a build optimizes.
type Mode int

// The modes.
const (
	Release Mode = iota // download size: the module is lean if possible
	Dev                 // build time: the module reflects its schemas at run time
)

// A compiler runs the go command on one package.
type compiler struct {
	*Package
	toolchain
	tempDir      string // the caller removes it
	optimization Optimization
	tags         []string // of a lean module
	flags        []string // likewise
	remarks      []string // see [Site.Remarks]
}

func (p *Package) newCompiler(ctx context.Context) (*compiler, error) {
	c := &compiler{Package: p}
	envJSON, err := gocmd.Output(ctx, p.from, gocmd.Wasm, "env", "-json", "GOROOT", "GOVERSION", "GOFLAGS", "GOEXPERIMENT", "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(envJSON), &c.toolchain); err != nil {
		return nil, err
	}
	c.tempDir, err = os.MkdirTemp("", "webmcp-build-")
	return c, err
}

// compileModule returns the site's module. In release mode it fails for a definition error that
// the program is certain to hit, and if it proves listed, the tools of tools.json, stale.
func (c *compiler) compileModule(ctx context.Context, opts Options, listed []descriptor.Descriptor) ([]byte, error) {
	c.optimization = opts.Optimization
	if opts.Mode == Dev {
		return c.compile(ctx)
	}
	report, err := c.probe(ctx)
	if err != nil {
		return nil, err
	}
	if err := checkManifest(c.ManifestPath(), listed, report.Published); err != nil {
		return nil, err
	}
	if err := c.configureLean(ctx, report); err != nil {
		return nil, err
	}
	wasm, err := c.compile(ctx, c.tags...)
	if c.optimization != OptimizeAuto || len(wasm) <= largeModuleSize {
		return wasm, err
	}
	c.remarks = append(c.remarks, `The program is large, so it is built for speed; "--optimize size" saves a tenth of the download.`)
	c.optimization = OptimizeSpeed
	return c.compile(ctx, c.tags...)
}

func (c *compiler) compile(ctx context.Context, tags ...string) (wasm []byte, err error) {
	flags, env := c.getBuildSettings(c.optimization)
	out := filepath.Join(c.tempDir, "app.wasm")
	args := slices.Concat([]string{"build", "-o", out, c.formatTagsFlag(tags...)}, flags, c.flags, []string{"--", c.pattern})
	if _, err := gocmd.Output(ctx, c.from, append(env, gocmd.Wasm...), args...); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

// imports reports whether the program depends on the package at path, under the given build tags.
func (c *compiler) imports(ctx context.Context, path string, tags ...string) (bool, error) {
	paths, err := gocmd.Output(ctx, c.from, gocmd.Wasm, "list", "-e", "-deps", c.formatTagsFlag(tags...), "--", c.pattern)
	return slices.Contains(strings.Fields(paths), path), err
}
