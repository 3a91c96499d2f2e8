package generate

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

const libraryPath = gocmd.Library + "/webmcp"

// sources parses each file once.
type sources struct {
	positions *token.FileSet
	files     map[string]*ast.File // by path
	errs      map[string]error
}

func (s *sources) parse(path string) *ast.File {
	if _, done := s.files[path]; !done {
		s.files[path], s.errs[path] = parser.ParseFile(s.positions, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	}
	return s.files[path]
}

// fileAt returns the file that holds a position, and its path.
func (s *sources) fileAt(pos token.Pos) (*ast.File, string) {
	path := s.positions.File(pos).Name()
	return s.files[path], path
}

// A program is the code that affects one package, the subject, for one platform.
//
// Only the packages that can hand its types to a tool are read with function bodies. Of those
// that they import, the declarations are read, and all others are left out. That
// takes a fraction of the time of a compilation, and type errors do not stop it.
type program struct {
	*sources
	subject       *types.Package
	info          *types.Info
	analyzedFiles []*ast.File
	reach         *reach // of the tools

	listing     map[string]*listedPackage
	needsBodies map[string]bool // by import path; false to load only declarations
	checked     map[string]*types.Package
}

// load returns nil if the platform does not have the subject.
func load(s *sources, module []*listedPackage, subjectPath string) (*program, error) {
	p := &program{
		sources:     s,
		listing:     map[string]*listedPackage{},
		needsBodies: map[string]bool{"context": false},
		checked:     map[string]*types.Package{"unsafe": types.Unsafe},
		info: &types.Info{
			Types:     map[ast.Expr]types.TypeAndValue{},
			Instances: map[*ast.Ident]types.Instance{},
			Defs:      map[*ast.Ident]types.Object{},
			Uses:      map[*ast.Ident]types.Object{},
		},
	}
	for _, pkg := range module {
		p.listing[pkg.ImportPath] = pkg
	}
	subject := p.listing[subjectPath]
	if subject == nil || len(subject.sourceFiles()) == 0 {
		return nil, nil
	}
	if library := p.listing[libraryPath]; library != nil && library.Error != nil {
		return nil, errors.New(library.Error.Err)
	}
	for _, path := range subject.sourceFiles() {
		p.parse(path)
		if err := p.errs[path]; err != nil {
			return nil, err
		}
	}
	p.selectPackages(module, subject)
	for _, path := range slices.Sorted(maps.Keys(p.needsBodies)) {
		_, _ = p.Import(path) // what cannot be read defines no tool
	}
	p.subject = p.checked[subjectPath]
	p.reach = newReach(p)
	p.reach.followTools(p.checked[libraryPath])
	return p, nil
}

// selectPackages fills needsBodies.
func (p *program) selectPackages(module []*listedPackage, subject *listedPackage) {
	analyzed := []*listedPackage{subject}
	for _, user := range module {
		if !user.uses(subject.ImportPath) || !user.uses(libraryPath) {
			continue
		}
		analyzed = append(analyzed, user)
		for _, path := range user.Deps {
			dep := p.listing[path]
			if dep != nil && (dep.uses(subject.ImportPath) || slices.Contains(dep.Deps, libraryPath)) {
				analyzed = append(analyzed, dep)
			}
		}
	}
	for _, pkg := range analyzed {
		for _, path := range pkg.Imports {
			p.needsBodies[path] = false
		}
	}
	for _, pkg := range analyzed {
		p.needsBodies[pkg.ImportPath] = true
	}
}

var errNotLoaded = errors.New("the package is not loaded")

// Import is for [types.Config].
func (p *program) Import(path string) (*types.Package, error) {
	pkg, begun := p.checked[path]
	withBodies, chosen := p.needsBodies[path]
	switch {
	case pkg != nil:
		return pkg, nil
	case begun || !chosen || p.listing[path] == nil:
		return nil, errNotLoaded
	}
	p.checked[path] = nil // against a cycle of imports
	var files []*ast.File
	for _, name := range p.listing[path].sourceFiles() {
		if file := p.parse(name); file != nil {
			files = append(files, file)
		}
	}
	var info *types.Info
	if withBodies {
		info = p.info
		p.analyzedFiles = append(p.analyzedFiles, files...)
	}
	config := types.Config{Importer: p, IgnoreFuncBodies: !withBodies, Error: func(error) {}}
	p.checked[path], _ = config.Check(path, p.positions, files, info)
	return p.checked[path], nil
}

// sourceFiles returns the paths of the package's files, except those that this command generates.
func (p *listedPackage) sourceFiles() (paths []string) {
	for _, name := range p.GoFiles {
		if path := filepath.Join(p.Dir, name); !isGenerated(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// enclosing returns the innermost node of type N that holds a position, or nil.
func enclosing[N ast.Node](p *program, pos token.Pos) (found N) {
	file, _ := p.fileAt(pos)
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil || pos < node.Pos() || pos >= node.End() {
			return false
		}
		if n, ok := node.(N); ok {
			found = n
		}
		return true
	})
	return found
}

// declaresMember reports whether a type declares a method or a field of that name.
func declaresMember(t *types.TypeName, name string) bool {
	member, path, _ := types.LookupFieldOrMethod(t.Type(), true, t.Pkg(), name)
	return member != nil && len(path) == 1
}
