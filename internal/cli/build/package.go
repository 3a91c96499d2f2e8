// Package build turns a main package into a static site.
package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
)

// A Package is a main package.
type Package struct {
	Dir     string
	pattern string
	from    string // where the go command runs
}

// Locate finds the main package that a directory or an import path names.
func Locate(ctx context.Context, target string) (*Package, error) {
	p := &Package{pattern: target}
	if info, err := os.Stat(target); err == nil {
		if !info.IsDir() {
			return nil, fmt.Errorf("%s is a file; name the directory of a main package", target)
		}
		p.pattern = "."
		p.from = target // which may be in another module
	}
	out, err := gocmd.Output(ctx, p.from, gocmd.Wasm, "list", "-find", "-f", "{{.Name}} {{.Dir}}", "--", p.pattern)
	if err != nil {
		return nil, err
	}
	name, dir, _ := strings.Cut(out, " ")
	if name != "main" || strings.Contains(out, "\n") {
		return nil, fmt.Errorf("%s is not one main package; name the package that calls webmcp.Serve", target)
	}
	p.Dir = dir
	return p, nil
}

// WebDir is the directory of files that go into the site as they are.
func (p *Package) WebDir() string { return filepath.Join(p.Dir, "web") }

// ManifestPath is where the package's tools.json belongs.
func (p *Package) ManifestPath() string { return filepath.Join(p.Dir, manifest.FileName) }

// SourceDirs returns the directories of the packages that p is built from, and of
// their modules, leaving out those in the module cache and GOROOT.
func (p *Package) SourceDirs(ctx context.Context) ([]string, error) {
	const format = `{{$dir := .Dir}}{{with .Module}}{{if or .Main (and .Replace (not .Replace.Version))}}{{.Dir}}/go.mod
{{$dir}}/.
{{range $.EmbedFiles}}{{$dir}}/{{.}}
{{end}}{{end}}{{end}}`
	out, err := gocmd.Output(ctx, p.from, gocmd.Wasm, "list", "-e", "-deps", "-f", format, "--", p.pattern)
	dirs := []string{p.Dir}
	for line := range strings.Lines(out) {
		if file := strings.TrimSpace(line); file != "" {
			dirs = append(dirs, filepath.Dir(file))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs), err
}
