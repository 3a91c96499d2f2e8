package pattern

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// toRE2 translates a pattern from ECMAScript. It fails with errNotECMAScript,
// or with another error for a valid pattern that RE2 cannot express.
func toRE2(source string) (string, error) {
	p := parser{rest: source, groups: map[string]bool{}}
	p.parseAlternatives()
	for _, reference := range p.references {
		p.require(p.groups[reference])
	}
	switch {
	case p.invalid || p.rest != "":
		return "", errNotECMAScript
	case p.size > maxExpandedSize:
		return "", errors.New("its repeat counts expand to over " + strconv.Itoa(maxExpandedSize) + " terms; limit the length with maxLength")
	case p.unsupported != "":
		return "", errors.New("it has " + p.unsupported + ", which RE2, the linear-time engine that checks patterns, lacks; " +
			"rewrite the pattern, or check the value in the handler")
	}
	return string(p.out), nil
}

// A parser reads a pattern once, and writes the translation as it goes.
type parser struct {
	rest        string
	out         []byte
	depth       int
	invalid     bool
	unsupported string // a feature of the pattern that RE2 lacks, or ""
	size        int    // the number of terms read, with repeats expanded
	// repeatProduct is the largest product of nested repeat counts that has been written for the current term.
	repeatProduct int

	groups     map[string]bool // their numbers and names
	groupCount int
	references []string
}

const maxDepth = 200

// consume removes prefix from p.rest, and reports whether it was there.
func (p *parser) consume(prefix string) bool {
	rest, ok := strings.CutPrefix(p.rest, prefix)
	p.rest = rest
	return ok
}

// consumeUntil removes text through terminator from p.rest, and returns the text before terminator.
func (p *parser) consumeUntil(terminator string) string {
	inside, rest, found := strings.Cut(p.rest, terminator)
	p.rest = rest
	p.require(found)
	return inside
}

func (p *parser) consumeRune() rune {
	char, size := utf8.DecodeRuneInString(p.rest)
	p.rest = p.rest[size:]
	p.require(size > 0)
	return char
}

func (p *parser) require(valid bool) { p.invalid = p.invalid || !valid }

func (p *parser) write(text string) { p.out = append(p.out, text...) }

func (p *parser) writeRune(char rune) {
	p.write(`\x{` + strconv.FormatInt(int64(char), 16) + "}")
}

// parseAlternatives reads up to the end of the pattern or of a group.
func (p *parser) parseAlternatives() {
	for p.rest != "" && p.rest[0] != ')' && !p.invalid {
		start, sizeBefore, productBefore := len(p.out), p.size, p.repeatProduct
		p.size++
		p.repeatProduct = 1
		if repeatable := p.parseTerm(); repeatable {
			p.parseQuantifier(start, p.size-sizeBefore)
		}
		p.repeatProduct = max(p.repeatProduct, productBefore)
	}
}

func (p *parser) parseTerm() (repeatable bool) {
	for _, same := range [...]string{"|", "^", "$", `\b`, `\B`} {
		if p.consume(same) {
			p.write(same)
			return false
		}
	}
	switch char := p.consumeRune(); char {
	case '(':
		return p.parseGroup()
	case '[':
		p.parseClass()
	case '.':
		p.write(`[^\n\r\x{2028}\x{2029}]`)
	case '\\':
		p.parseEscapedTerm()
	default:
		p.require(!strings.ContainsRune("*+?{}]", char))
		p.writeRune(char)
	}
	return true
}

// parseQuantifier reads the quantifier, if any, of the atom that was written from p.out[start] on.
func (p *parser) parseQuantifier(start, atomSize int) {
	switch {
	case p.consume("{"):
		minCount, maxCount := p.parseCounts(p.consumeUntil("}"))
		p.writeRepeat(start, atomSize, minCount, maxCount)
	case p.rest != "" && strings.Contains("*+?", p.rest[:1]):
		p.write(string(p.consumeRune()))
	default:
		return
	}
	p.consume("?") // laziness does not change whether a text matches
}

// parseCounts reads the inside of {n}, {n,} or {n,m}.
func (p *parser) parseCounts(inside string) (minCount, maxCount int) {
	low, high, isRange := strings.Cut(inside, ",")
	minCount = p.parseNumber(low, 10)
	if isRange && high == "" {
		return minCount, unbounded
	}
	maxCount = p.parseNumber(cmp.Or(high, low), 10)
	p.require(minCount <= maxCount)
	if maxCount >= maxTextLength {
		return minCount, unbounded
	}
	return minCount, maxCount
}

// writeRepeat applies repeat counts to the atom that was written from p.out[start] on.
func (p *parser) writeRepeat(start, atomSize, minCount, maxCount int) {
	count := max(minCount, maxCount, 1)
	p.size = int(min(int64(p.size)+int64(atomSize)*int64(count-1), maxExpandedSize+1))
	chunkSize := maxRepeat / p.repeatProduct
	switch {
	case p.invalid || p.size > maxExpandedSize:
		return
	case count > chunkSize:
		p.out = append(p.out[:start], expandRepeat(string(p.out[start:]), minCount, maxCount, chunkSize)...)
	default:
		p.write(formatCounts(minCount, maxCount))
	}
	p.repeatProduct *= min(count, chunkSize)
}

func (p *parser) parseNumber(digits string, base int) int {
	n, err := strconv.ParseUint(digits, base, 31)
	p.require(err == nil)
	return int(n)
}

func (p *parser) parseGroup() (repeatable bool) {
	repeatable = true
	switch {
	case p.consume("?:"):
	case p.consume("?=") || p.consume("?!") || p.consume("?<=") || p.consume("?<!"):
		p.unsupported = "a lookahead or lookbehind"
		repeatable = false
	case p.consume("?<"):
		p.addGroup(p.parseGroupName())
	default:
		p.addGroup("")
	}
	p.depth++
	p.require(p.depth < maxDepth)
	p.write("(?:")
	p.parseAlternatives()
	p.require(p.consume(")"))
	p.write(")")
	p.depth--
	return repeatable
}

func (p *parser) parseGroupName() string {
	const wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$" + digits
	name := p.consumeUntil(">")
	p.require(name != "" && strings.Trim(name, wordCharacters) == "" && !strings.Contains(digits, name[:1]))
	return name
}

func (p *parser) addGroup(name string) {
	p.groupCount++
	p.groups[strconv.Itoa(p.groupCount)] = true
	if name != "" {
		p.require(!p.groups[name])
		p.groups[name] = true
	}
}

// parseEscapedTerm reads what follows a backslash outside a class.
func (p *parser) parseEscapedTerm() {
	number := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, digits))]
	switch {
	case number != "" && number[0] != '0':
		p.consume(number)
		p.addBackreference(number)
	case p.consume("k<"):
		p.addBackreference(p.parseGroupName())
	default:
		p.write("[")
		p.writeItem(p.parseEscape())
		p.write("]")
	}
}

func (p *parser) addBackreference(group string) {
	p.references = append(p.references, group)
	p.unsupported = "a backreference"
}
