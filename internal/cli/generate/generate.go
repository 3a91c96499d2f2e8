// Package generate writes what reflection cannot see of a package's types: their
// doc comments and their constants, as the methods WebMCPDocs and Enum.
//
// It lists the module (list.go), checks the types of the packages that matter
// (load.go), follows the tools to their types (reach.go), and writes the methods
// (docs.go, enum.go) into files (files.go). It compiles nothing and never reads
// its own output, so that may be broken.
package generate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// A Result reports what [Write] did.
type Result struct {
	// Changed are the paths of the files that were written or removed.
	Changed []string
	// Notes say what got no method, and why.
	Notes []string
}

// Write brings the generated files up to date in the packages that a directory, an
// import path or a pattern names. A pattern skips the packages that no tool uses.
func Write(ctx context.Context, target string) (result Result, err error) {
	packages, err := match(ctx, target)
	if err != nil {
		return result, err
	}
	g := newGenerator(packages)
	for _, pkg := range packages {
		p, err := g.plan(ctx, pkg)
		if err != nil {
			return result, err
		}
		if strings.Contains(target, "...") && !p.usedByTools && !pkg.requestsGeneration() {
			continue
		}
		changed, err := p.write()
		if err != nil {
			return result, err
		}
		for _, path := range changed {
			result.Changed = append(result.Changed, relativePath(path))
		}
		result.Notes = append(result.Notes, p.notesWithout(packages)...)
	}
	return result, nil
}

// Check fails, and names the command to run, if a generated file is stale in a
// main package or in one of the user's packages that it imports. It leaves any
// other error of the target to the build.
func Check(ctx context.Context, target string) error {
	from, pattern := split(target)
	packages, err := list(ctx, from, gocmd.Wasm, "-deps", "--", pattern)
	if err != nil {
		return ctx.Err()
	}
	packages = slices.DeleteFunc(packages, func(pkg *listedPackage) bool { return !pkg.isEditable() || !pkg.requestsGeneration() })
	g := newGenerator(packages)
	var problems []string
	for _, pkg := range packages {
		p, err := g.plan(ctx, pkg)
		if err != nil {
			return err
		}
		stale, err := p.stale()
		if err != nil {
			return err
		}
		if len(stale) > 0 {
			problems = append(problems, fmt.Sprintf("%s is stale; run: webmcp generate %s", relativePath(stale[0]), formatShellArgument(pkg.Dir)))
		}
	}
	if len(problems) == 0 {
		return nil
	}
	// An error in the user's own code can hide a tool, so that a good file looks stale.
	_, err = gocmd.Output(ctx, from, gocmd.Wasm, "list", "-export", "--", pattern)
	if err != nil && !strings.Contains(err.Error(), "_gen.go:") {
		return fmt.Errorf("%w\nIt also seems that %s", err, problems[0])
	}
	return errors.New(strings.Join(problems, "\n"))
}

// relativePath returns a path as seen from the working directory.
func relativePath(path string) string {
	here, _ := os.Getwd()
	relative, err := filepath.Rel(here, path)
	if err != nil {
		return path
	}
	return relative
}

// formatShellArgument formats dir so that a shell passes it as one argument, and it is not mistaken for an import path.
func formatShellArgument(dir string) string {
	dir = filepath.ToSlash(relativePath(dir))
	if !strings.HasPrefix(dir, ".") && !filepath.IsAbs(dir) {
		dir = "./" + dir
	}
	if strings.Contains(dir, " ") {
		return `"` + dir + `"`
	}
	return dir
}
