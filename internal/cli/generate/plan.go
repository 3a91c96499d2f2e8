package generate

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A generator holds what the plans of several packages share.
type generator struct {
	sources
	subjects []*listedPackage
	modules  map[string][][]*listedPackage // by directory, and then by platform
}

func newGenerator(subjects []*listedPackage) *generator {
	return &generator{
		sources:  sources{positions: token.NewFileSet(), files: map[string]*ast.File{}, errs: map[string]error{}},
		subjects: subjects,
		modules:  map[string][][]*listedPackage{},
	}
}

// module lists the packages of the module in dir, with all that they import, for each platform.
func (g *generator) module(ctx context.Context, dir string) ([][]*listedPackage, error) {
	if known := g.modules[dir]; known != nil {
		return known, nil
	}
	args := []string{"-deps", "./..."}
	for _, subject := range g.subjects {
		if subject.Module.Dir == dir {
			args = append(args, subject.Dir) // which may be in testdata
		}
	}
	listings := make([][]*listedPackage, len(platforms))
	var group errgroup.Group
	for i, platform := range platforms {
		group.Go(func() (err error) {
			listings[i], err = list(ctx, dir, platform, args...)
			return err
		})
	}
	g.modules[dir] = listings
	return listings, group.Wait()
}

// A plan is what one package's generated files should hold.
type plan struct {
	pkg         *listedPackage
	name        string // of the package
	usedByTools bool
	// constraints are those of the package's own files.
	constraints []string
	methods     map[methodKey]string // their source; "" for one that some platform rules out
	notes       []string
	undescribed []*listedPackage // the module's other packages whose comments the tools would show
}

type methodKey struct{ constraint, receiver, name string }

func (g *generator) plan(ctx context.Context, pkg *listedPackage) (*plan, error) {
	listings, err := g.module(ctx, pkg.Module.Dir)
	if err != nil {
		return nil, err
	}
	p := &plan{pkg: pkg, methods: map[methodKey]string{}}
	var programs []*program
	for _, listing := range listings {
		prog, err := load(&g.sources, listing, pkg.ImportPath)
		if err != nil {
			return nil, err
		}
		if prog != nil {
			programs = append(programs, prog)
			p.usedByTools = p.usedByTools || prog.reach.touches(prog.subject)
		}
	}
	if programs == nil {
		return nil, fmt.Errorf("%s has no Go files of its own for js/wasm or for Linux", relativePath(pkg.Dir))
	}
	for _, prog := range programs {
		if !p.usedByTools && prog.subject.Name() != "main" {
			prog.reach.followExported(prog.subject)
		}
		p.add(prog)
	}
	return p, nil
}

// add adds what one platform has.
func (p *plan) add(prog *program) {
	p.name = prog.subject.Name()
	for _, path := range prog.listing[p.pkg.ImportPath].sourceFiles() {
		p.constraints = append(p.constraints, prog.constraintAt(prog.files[path].Package))
	}
	for _, name := range prog.subject.Scope().Names() {
		if t, ok := prog.subject.Scope().Lookup(name).(*types.TypeName); ok && !t.IsAlias() {
			p.addDocs(prog, t, prog.reach.named[t])
			p.addEnum(prog, t, prog.reach.named[t])
		}
	}
	for t := range prog.reach.named {
		p.noteUnreachableType(prog, t)
	}
	for _, s := range prog.reach.anonymous {
		if len(prog.fieldDocs(s, "")) > 0 && s.Field(0).Pkg() == prog.subject {
			p.note(prog, s.Field(0).Pos(), "an anonymous struct can have no methods, so its comments are not used; give it a name")
		}
	}
}

func (p *plan) addDocs(prog *program, t *types.TypeName, isUsed bool) {
	key := methodKey{prog.constraintAt(t.Pos()), t.Name(), "WebMCPDocs"}
	if declaresMember(t, key.name) {
		p.methods[key] = ""
		return
	}
	if _, isPointer := t.Type().Underlying().(*types.Pointer); !isUsed || isPointer {
		return
	}
	if docs := prog.docsOf(t); len(docs) > 0 {
		p.addMethod(key, docsMethod(t, docs))
	}
}

// addEnum also looks at a type that this platform's tools do not use, since another's may.
func (p *plan) addEnum(prog *program, t *types.TypeName, isUsed bool) {
	key := methodKey{prog.constraintAt(t.Pos()), t.Name(), "Enum"}
	if declaresMember(t, key.name) {
		p.methods[key] = ""
		return
	}
	e := prog.enumerationOf(t)
	if e == nil {
		return
	}
	reasonToSkip := e.reasonToSkip()
	if reasonToSkip != "" {
		p.methods[key] = ""
	}
	switch {
	case !isUsed:
	case reasonToSkip == "":
		p.addMethod(key, e.method())
	case len(e.constants) > 1:
		p.note(prog, t.Pos(), t.Name()+" gets no Enum, since "+reasonToSkip+"; if it has fixed choices, write the method")
	}
}

// addMethod adds a method, unless a platform has ruled it out or has given it already.
func (p *plan) addMethod(key methodKey, source string) {
	if _, decided := p.methods[key]; !decided {
		p.methods[key] = source
	}
}

// noteUnreachableType reports a tool's type that has comments or constants, and can get no method here.
func (p *plan) noteUnreachableType(prog *program, t *types.TypeName) {
	if t.Pkg() == nil || t.Parent() == prog.subject.Scope() {
		return
	}
	owner := prog.listing[t.Pkg().Path()]
	if owner == nil || !owner.isEditable() || !prog.listing[p.pkg.ImportPath].uses(owner.ImportPath) || len(prog.docsOf(t)) == 0 {
		return
	}
	if t.Pkg() == prog.subject {
		p.note(prog, t.Pos(), t.Name()+" is declared in a function, so its comments are not used; move it to the top level")
	} else if !slices.ContainsFunc(p.undescribed, owner.is) {
		p.undescribed = append(p.undescribed, owner)
	}
}

func (p *plan) note(prog *program, at token.Pos, text string) {
	position := prog.positions.Position(at)
	p.notes = append(p.notes, fmt.Sprintf("%s:%d: %s", relativePath(position.Filename), position.Line, text))
}

// notesWithout returns the notes, but for advice to generate a package that is among the given ones.
func (p *plan) notesWithout(generated []*listedPackage) []string {
	notes := slices.Clone(p.notes)
	for _, other := range p.undescribed {
		if !slices.ContainsFunc(generated, other.is) && !other.requestsGeneration() {
			notes = append(notes, fmt.Sprintf("the tools use types of %s; for their comments, run: webmcp generate %s",
				other.ImportPath, formatShellArgument(other.Dir)))
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

func compareKeys(a, b methodKey) int {
	return cmp.Or(cmp.Compare(a.receiver, b.receiver), cmp.Compare(a.name, b.name))
}
