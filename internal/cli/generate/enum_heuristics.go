package generate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	// specialName is that of a constant which marks one value among many.
	specialName = regexp.MustCompile(`(^|[a-z])(Default|Min|Max|No|None|Any|All|Zero|Empty|Unknown|Invalid|Unset|Unlimited)([A-Z]|$)`)
	openName    = regexp.MustCompile(`(ID|Id|Path|URL|Token)$`)
	flagsName   = regexp.MustCompile(`(Flags?|Mask|Bits?|Perms?)$`)
)

// reasonToSkip returns why the constants may not be the type's choices, or "".
func (e *enumeration) reasonToSkip() string {
	reads := declaresMember(e.t, "UnmarshalText") || declaresMember(e.t, "UnmarshalJSON")
	writes := declaresMember(e.t, "MarshalText") || declaresMember(e.t, "MarshalJSON")
	switch {
	case reads != writes:
		return "it does not both read and write itself, so its constants may not be what agents send"
	case slices.ContainsFunc(e.constants, func(c *types.Const) bool { return c.Val().Kind() == constant.Unknown }):
		return "the value of a constant is not known"
	case e.isInteger() && (flagsName.MatchString(capitalized(e.t.Name())) || e.anyNode(e.combinesBits)):
		return "it looks like bit flags or units"
	case e.isInteger() && !e.isSequence(), e.anyNode(e.isArithmetic):
		return "it looks like a quantity"
	case openName.MatchString(e.t.Name()) || e.ordinaryChoices() < 2:
		return "its constants look like special values among many"
	case e.anyNode(e.makesOtherValue) || e.hasUntypedNeighbor():
		return "the code has values of it that are not among its constants"
	case !e.sharesConstraint():
		return "its constants differ by platform"
	}
	return ""
}

func (e *enumeration) ordinaryChoices() (count int) {
	for _, c := range e.choices() {
		if !specialName.MatchString(capitalized(c.Name())) || e.usesIota(c) {
			count++
		}
	}
	return count
}

// operation returns the operator and the operands of an expression or an assignment of the type.
func (e *enumeration) operation(node ast.Node) (operator token.Token, left, right ast.Expr) {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if e.is(e.info.TypeOf(node)) {
			return node.Op, node.X, node.Y
		}
	case *ast.AssignStmt:
		if e.is(e.info.TypeOf(node.Lhs[0])) {
			return node.Tok, node.Lhs[0], node.Rhs[0]
		}
	}
	return token.ILLEGAL, nil, nil
}

func (e *enumeration) combinesBits(node ast.Node) bool {
	operator, _, _ := e.operation(node)
	return slices.Contains([]string{"|", "&", "^", "&^", "<<"}, strings.TrimSuffix(operator.String(), "="))
}

// isArithmetic is true of "price + tax" and of "n * Dozen", but not of "day + 1".
func (e *enumeration) isArithmetic(node ast.Node) bool {
	operator, left, right := e.operation(node)
	leftVaries, rightVaries := e.info.Types[left].Value == nil, e.info.Types[right].Value == nil
	switch strings.TrimSuffix(operator.String(), "=") {
	case "*", "/":
		return leftVaries || rightVaries
	case "+", "-":
		return leftVaries && rightVaries
	}
	return false
}

// isSequence reports whether the constants are numbered: by iota, one by one, or in three or more even steps.
func (e *enumeration) isSequence() bool {
	var values []int64
	byIota := true
	for _, c := range e.choices() {
		value, exact := constant.Int64Val(c.Val())
		if !exact || value != int64(int32(value)) {
			return false
		}
		values = append(values, value)
		byIota = byIota && e.usesIota(c)
	}
	if byIota || len(values) < 2 {
		return true
	}
	slices.Sort(values)
	step := values[1] - values[0]
	for i := range values {
		if values[i] != values[0]+int64(i)*step {
			return false
		}
	}
	return step == 1 || len(values) > 2
}

// usesIota reports whether a constant's expression, or the one that it repeats, has iota and no shift.
func (e *enumeration) usesIota(c *types.Const) bool {
	var expression string
	for _, spec := range enclosing[*ast.GenDecl](e.program, c.Pos()).Specs {
		if values := spec.(*ast.ValueSpec).Values; spec.Pos() <= c.Pos() && len(values) > 0 {
			expression = types.ExprString(values[0])
		}
	}
	return strings.Contains(expression, "iota") && !strings.Contains(expression, "<<")
}

// makesOtherValue is true of a constant elsewhere, or a string in the code, that has the type and a new value.
func (e *enumeration) makesOtherValue(node ast.Node) bool {
	var value constant.Value
	if name, ok := node.(*ast.Ident); ok && name.Name != "_" {
		if c, ok := e.info.Defs[name].(*types.Const); ok && e.is(c.Type()) {
			value = c.Val()
		}
	}
	if expression, ok := node.(ast.Expr); ok && !e.isInteger() && e.is(e.info.Types[expression].Type) {
		value = e.info.Types[expression].Value
	}
	return value != nil && value.ExactString() != `""` && !hasValue(e.constants, value)
}

// hasUntypedNeighbor finds the mistake of giving the type to only some constants of a block.
func (e *enumeration) hasUntypedNeighbor() bool {
	for _, spec := range enclosing[*ast.GenDecl](e.program, e.constants[0].Pos()).Specs {
		for _, name := range spec.(*ast.ValueSpec).Names {
			c, ok := e.info.Defs[name].(*types.Const)
			if !ok || name.Name == "_" || c.Val().Kind() != e.constants[0].Val().Kind() {
				continue
			}
			if _, isUntyped := c.Type().(*types.Basic); isUntyped && !hasValue(e.constants, c.Val()) {
				return true
			}
		}
	}
	return false
}

// sharesConstraint reports whether every build that has the type has all its constants.
func (e *enumeration) sharesConstraint() bool {
	own := e.constraintAt(e.t.Pos())
	return !slices.ContainsFunc(e.constants, func(c *types.Const) bool {
		other := e.constraintAt(c.Pos())
		return other != "" && other != own
	})
}
