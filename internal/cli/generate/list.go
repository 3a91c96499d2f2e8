package generate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// platforms are those for which a package is read: a page's, and a server's.
// The second is fixed, so that every machine writes the same files.
var platforms = [...][]string{gocmd.Wasm, {"GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0"}}

// A listedPackage is a package as "go list" describes it for one platform.
type listedPackage struct {
	ImportPath, Dir         string
	GoFiles, IgnoredGoFiles []string
	Imports, Deps           []string
	Module                  *struct {
		Dir     string
		Main    bool
		Replace *struct{ Version string }
	}
	Error *struct{ Err string }
}

func list(ctx context.Context, dir string, platform []string, args ...string) ([]*listedPackage, error) {
	const fields = "-json=ImportPath,Dir,GoFiles,IgnoredGoFiles,Imports,Deps,Module,Error"
	out, err := gocmd.Output(ctx, dir, platform, append([]string{"list", "-e", fields}, args...)...)
	if err != nil {
		return nil, err
	}
	var packages []*listedPackage
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		pkg := &listedPackage{}
		if err := decoder.Decode(pkg); err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

// split returns where to run the go command for a target, which may be a directory of another module, and what to ask for.
func split(target string) (from, pattern string) {
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return target, "."
	}
	return "", target
}

// match returns the packages that a target names on any platform.
func match(ctx context.Context, target string) ([]*listedPackage, error) {
	if strings.HasSuffix(target, ".go") {
		return nil, fmt.Errorf("%s is a file; name the directory of its package", target)
	}
	from, pattern := split(target)
	problem := errors.New(target + " matches no package")
	var matched []*listedPackage
	for _, platform := range platforms {
		packages, err := list(ctx, from, platform, "--", pattern)
		if err != nil {
			return nil, err
		}
		for _, pkg := range packages {
			switch {
			case len(pkg.GoFiles) == 0 && pkg.Error != nil:
				problem = errors.New(pkg.Error.Err)
			case len(pkg.GoFiles) == 0: // it has only tests
			case !pkg.isEditable():
				return nil, fmt.Errorf("%s is not in your module, so no file can be added to it", pkg.ImportPath)
			case !slices.ContainsFunc(matched, pkg.is):
				matched = append(matched, pkg)
			}
		}
	}
	if len(matched) == 0 {
		return nil, problem
	}
	return matched, nil
}

func (p *listedPackage) is(other *listedPackage) bool { return p.ImportPath == other.ImportPath }

// uses reports whether p is the package of that path, or depends on it.
func (p *listedPackage) uses(path string) bool {
	return p.ImportPath == path || slices.Contains(p.Deps, path)
}

// isEditable reports whether the package is the user's, and not in the module cache, a vendor directory or GOROOT.
func (p *listedPackage) isEditable() bool {
	if p.Module == nil || p.Module.Dir == "" || !strings.HasPrefix(p.Dir, p.Module.Dir) {
		return false
	}
	return p.Module.Main || p.Module.Replace != nil && p.Module.Replace.Version == ""
}

var directive = regexp.MustCompile(`(?m)^//go:generate .*\bwebmcp(@\S+)? generate( \.)?\s*$`)

// requestsGeneration reports whether the package has a generated file, or a go:generate line for one.
func (p *listedPackage) requestsGeneration() bool {
	if len(generatedIn(p.Dir)) > 0 {
		return true
	}
	return slices.ContainsFunc(slices.Concat(p.GoFiles, p.IgnoredGoFiles), func(name string) bool {
		source, _ := os.ReadFile(filepath.Join(p.Dir, name)) // the build reports a file that cannot be read
		return directive.Match(source)
	})
}
