package generate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// An enumeration is a type with its constants. Go does not say whether those are
// all of its values. An Enum that is wrong rejects valid arguments, while one that
// is missing only makes the schema less precise, so any sign of other values is enough to write none.
type enumeration struct {
	*program
	t         *types.TypeName
	constants []*types.Const // in the order of the source
}

// enumerationOf returns nil for a type that is no string or integer, or has no constants.
func (p *program) enumerationOf(t *types.TypeName) *enumeration {
	basic, ok := t.Type().Underlying().(*types.Basic)
	if !ok || basic.Info()&(types.IsString|types.IsInteger) == 0 {
		return nil
	}
	e := &enumeration{program: p, t: t}
	for _, name := range t.Pkg().Scope().Names() {
		if c, ok := t.Pkg().Scope().Lookup(name).(*types.Const); ok && e.is(c.Type()) {
			e.constants = append(e.constants, c)
		}
	}
	if len(e.constants) == 0 {
		return nil
	}
	slices.SortFunc(e.constants, func(a, b *types.Const) int {
		first, second := p.positions.Position(a.Pos()), p.positions.Position(b.Pos())
		return cmp.Or(cmp.Compare(first.Filename, second.Filename), cmp.Compare(first.Offset, second.Offset))
	})
	return e
}

func (e *enumeration) is(t types.Type) bool { return t != nil && types.Identical(t, e.t.Type()) }

func (e *enumeration) isInteger() bool { return e.constants[0].Val().Kind() == constant.Int }

func (e *enumeration) method() string {
	var source strings.Builder
	fmt.Fprintf(&source, "// Enum gives the choices of %s to its schemas.\n", e.t.Name())
	fmt.Fprintf(&source, "func (%s) Enum() []any {\nreturn []any{\n", e.t.Name())
	for _, c := range e.choices() {
		source.WriteString(c.Name() + ",\n")
	}
	source.WriteString("}\n}\n\n")
	source.WriteString("// WebMCPConstants lets a build read those choices ahead of time.\n")
	fmt.Fprintf(&source, "func (%s) WebMCPConstants() {}\n", e.t.Name())
	return source.String()
}

// choices returns the first constant of each value, without a sentinel that only counts the others.
func (e *enumeration) choices() (choices []*types.Const) {
	for _, c := range e.constants {
		if !hasValue(choices, c.Val()) {
			choices = append(choices, c)
		}
	}
	if last := len(choices) - 1; e.isInteger() && e.isSentinel(choices[last]) {
		return choices[:last]
	}
	return choices
}

func hasValue(constants []*types.Const, value constant.Value) bool {
	return slices.ContainsFunc(constants, func(c *types.Const) bool { return c.Val().ExactString() == value.ExactString() })
}

var (
	counterName = regexp.MustCompile(`^_|^[Nn]um[A-Z]|[Ss]entinel$`)
	// A name such as AggregateCount or effortMax may also be a choice.
	maybeCounterName = regexp.MustCompile(`^(max|end|last|count|n[A-Z])|(Count|Max|End|Last|Len)$`)
)

func (e *enumeration) isSentinel(last *types.Const) bool {
	if counterName.MatchString(last.Name()) {
		return true
	}
	first := e.constants[0]
	hasPrefix := func(c *types.Const) bool { return strings.HasPrefix(capitalized(c.Name()), capitalized(e.t.Name())) }
	isNamedDifferently := first.Exported() && !last.Exported() || hasPrefix(last) && !hasPrefix(first)
	mayCount := maybeCounterName.MatchString(last.Name())
	isLast := func(expression ast.Expr) bool {
		name, ok := expression.(*ast.Ident)
		return ok && e.info.Uses[name] == last
	}
	isUsedAsCount := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ArrayType:
			return isLast(node.Len)
		case *ast.RangeStmt:
			return isLast(node.X)
		case *ast.BinaryExpr:
			return mayCount && isLast(node.Y) && (node.Op == token.LSS || node.Op == token.GEQ)
		}
		return false
	}
	return mayCount && isNamedDifferently || e.anyNode(isUsedAsCount)
}

// anyNode reports whether any code that was read with function bodies, and that no program wrote, has such a node.
func (p *program) anyNode(matches func(ast.Node) bool) bool {
	for _, file := range p.analyzedFiles {
		if ast.IsGenerated(file) {
			continue
		}
		for node := range ast.Preorder(file) {
			if matches(node) {
				return true
			}
		}
	}
	return false
}
