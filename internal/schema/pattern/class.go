package pattern

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

const (
	digits = "0123456789"
	// syntaxCharacters are the ones that ECMAScript lets a backslash escape anywhere.
	syntaxCharacters = `^$\.*+?()[]{}|/`

	// ECMAScript's \s and \S, as the inside of a class. RE2's are ASCII only.
	spaces    = `\t-\r \xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`
	notSpaces = `\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
)

// An item is one character, or a set such as \d.
type item struct {
	char rune
	set  string // as the inside of a class in RE2
}

func (p *parser) writeItem(it item) {
	if it.set != "" {
		p.write(it.set)
		return
	}
	p.writeRune(it.char)
}

// parseClass reads what follows "[".
func (p *parser) parseClass() {
	switch {
	case p.consume("]"):
		p.write(`[^\x00-\x{10ffff}]`)
		return
	case p.consume("^]"):
		p.write(`[\x00-\x{10ffff}]`)
		return
	case p.consume("^"):
		p.write("[^")
	default:
		p.write("[")
	}
	for !p.consume("]") && !p.invalid {
		low := p.parseClassItem()
		p.writeItem(low)
		if !strings.HasPrefix(p.rest, "-]") && p.consume("-") {
			high := p.parseClassItem()
			p.require(low.set == "" && high.set == "" && low.char <= high.char)
			p.write("-")
			p.writeItem(high)
		}
	}
	p.write("]")
}

func (p *parser) parseClassItem() item {
	switch {
	case p.consume(`\b`):
		return item{char: '\b'}
	case p.consume(`\-`):
		return item{char: '-'}
	case p.consume(`\`):
		return p.parseEscape()
	}
	return item{char: p.consumeRune()}
}

// parseEscape reads what follows a backslash, where it means the same inside and outside a class.
func (p *parser) parseEscape() item {
	letter := p.consumeRune()
	if i := strings.IndexRune("fnrtv", letter); i >= 0 {
		return item{char: rune("\f\n\r\t\v"[i])}
	}
	switch letter {
	case 'd', 'D', 'w', 'W':
		return item{set: `\` + string(letter)}
	case 's':
		return item{set: spaces}
	case 'S':
		return item{set: notSpaces}
	case 'p', 'P':
		return item{set: `\` + string(letter) + "{" + p.parseProperty() + "}"}
	case 'c':
		control := p.consumeRune() | 0x20
		p.require('a' <= control && control <= 'z')
		return item{char: control % 32}
	case '0':
		p.require(p.rest == "" || !strings.Contains(digits, p.rest[:1]))
		return item{}
	case 'x':
		return item{char: p.parseHex(2)}
	case 'u':
		return item{char: p.parseCodePoint()}
	}
	p.require(strings.ContainsRune(syntaxCharacters, letter))
	return item{char: letter}
}

func (p *parser) parseHex(length int) rune {
	p.require(len(p.rest) >= length)
	text := p.rest[:min(length, len(p.rest))]
	p.consume(text)
	return rune(p.parseNumber(text, 16))
}

// parseCodePoint reads what follows \u.
func (p *parser) parseCodePoint() rune {
	if p.consume("{") {
		char := rune(p.parseNumber(p.consumeUntil("}"), 16))
		p.require(char <= unicode.MaxRune)
		return char
	}
	char := p.parseHex(4)
	ahead := parser{rest: p.rest}
	if !ahead.consume(`\u`) {
		return char
	}
	pair := utf16.DecodeRune(char, ahead.parseHex(4))
	if pair == unicode.ReplacementChar {
		return char
	}
	p.rest = ahead.rest
	return pair
}

// parseProperty reads the braces after \p, and returns RE2's name for what they hold.
func (p *parser) parseProperty() string {
	p.require(p.consume("{"))
	name := p.consumeUntil("}")
	kind, value, named := strings.Cut(name, "=")
	switch {
	case name == "Any" || name == "ASCII":
		return name
	case !named:
		return p.parseCategory(name)
	case kind == "General_Category" || kind == "gc":
		return p.parseCategory(value)
	}
	p.require((kind == "Script" || kind == "sc") && unicode.Scripts[value] != nil)
	return value
}

func (p *parser) parseCategory(name string) string {
	if short := unicode.CategoryAliases[name]; short != "" {
		return short
	}
	p.require(unicode.Categories[name] != nil)
	return name
}
