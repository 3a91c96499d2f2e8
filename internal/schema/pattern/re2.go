package pattern

import (
	"errors"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// fromRE2 translates a pattern from Go's syntax, by way of its parse tree.
func fromRE2(source string) (string, error) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return "", diagnostic.Wrap("it is neither ECMAScript, in Unicode mode, nor RE2: ", err)
	}
	var w writer
	w.writeExpression(tree)
	if w.multiline {
		return "", errors.New(`ECMAScript has no (?m) inside a pattern; write (^|\n) and (\n|$)`)
	}
	return w.String(), nil
}

type writer struct {
	strings.Builder
	multiline bool
}

func (w *writer) writeExpression(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, char := range re.Rune {
			w.writeLiteral(char, re.Flags&syntax.FoldCase != 0)
		}
	case syntax.OpCharClass, syntax.OpNoMatch:
		w.writeClass(re.Rune)
	case syntax.OpCapture:
		w.writeOperand(re.Sub[0], true)
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			w.writeOperand(sub, sub.Op == syntax.OpAlternate)
		}
	case syntax.OpAlternate:
		for i, sub := range re.Sub {
			if i > 0 {
				w.WriteString("|")
			}
			w.writeExpression(sub)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest:
		w.writeOperand(re.Sub[0], !isAtom(re.Sub[0]))
		w.WriteString(operatorSyntax(re.Op))
	case syntax.OpRepeat:
		w.writeOperand(re.Sub[0], !isAtom(re.Sub[0]))
		w.WriteString(formatCounts(re.Min, re.Max))
	case syntax.OpBeginLine, syntax.OpEndLine:
		w.multiline = true
	default:
		w.WriteString(operatorSyntax(re.Op))
	}
}

// operatorSyntax returns the ECMAScript for an operator that has no operands, or for a quantifier without counts.
func operatorSyntax(op syntax.Op) string {
	return [...]string{
		syntax.OpAnyCharNotNL: `[^\n]`, syntax.OpAnyChar: `[\s\S]`, syntax.OpBeginText: "^", syntax.OpEndText: "$",
		syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`, syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?",
	}[op]
}

// isAtom reports whether a quantifier may follow re without brackets.
func isAtom(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpCapture:
		return true
	}
	return re.Op == syntax.OpLiteral && len(re.Rune) == 1
}

func (w *writer) writeOperand(re *syntax.Regexp, bracketed bool) {
	if bracketed {
		w.WriteString("(")
		defer w.WriteString(")")
	}
	w.writeExpression(re)
}

func (w *writer) writeLiteral(char rune, anyCase bool) {
	if !anyCase || unicode.SimpleFold(char) == char {
		w.writeCharacter(char, syntaxCharacters)
		return
	}
	w.WriteString("[")
	w.writeCharacter(char, "")
	for other := unicode.SimpleFold(char); other != char; other = unicode.SimpleFold(other) {
		w.writeCharacter(other, "")
	}
	w.WriteString("]")
}

// writeClass writes ranges, given as pairs of bounds.
func (w *writer) writeClass(bounds []rune) {
	w.WriteString("[")
	if len(bounds) > 0 && bounds[0] == 0 && bounds[len(bounds)-1] == unicode.MaxRune {
		w.WriteString("^")
		bounds = complementRanges(bounds)
	}
	for i := 0; i < len(bounds); i += 2 {
		w.writeCharacter(bounds[i], `\[]^-`)
		if bounds[i+1] > bounds[i] {
			w.WriteString("-")
			w.writeCharacter(bounds[i+1], `\[]^-`)
		}
	}
	w.WriteString("]")
}

// complementRanges returns the ranges between the given ones.
func complementRanges(bounds []rune) (between []rune) {
	for i := 1; i+1 < len(bounds); i += 2 {
		between = append(between, bounds[i]+1, bounds[i+1]-1)
	}
	return between
}

// writeCharacter writes char so that clients in Go and Python, which have no \u{...}, read it too.
func (w *writer) writeCharacter(char rune, special string) {
	switch {
	case char < ' ' || char == 0x7f:
		w.WriteString(`\x` + strconv.FormatInt(0x100+int64(char), 16)[1:])
	case !utf8.ValidRune(char):
		w.WriteString(`\u{` + strconv.FormatInt(int64(char), 16) + "}")
	case strings.ContainsRune(special, char):
		w.WriteString(`\` + string(char))
	default:
		w.WriteRune(char)
	}
}
