package jsontree

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrTooDeep is returned by [Read] for text nested past the given depth.
var ErrTooDeep = errors.New("nested too deeply")

// DocumentDepth is the nesting allowed in schemas and results.
const DocumentDepth = 1000

// A SyntaxError says where a text stops being JSON.
type SyntaxError struct {
	Offset int    // in bytes
	Found  string // the character there, or "" at the end
}

func (e *SyntaxError) Error() string {
	if e.Found == "" {
		return "unexpected end of the text"
	}
	return "invalid character " + string(AppendString(nil, e.Found)) + " after " + strconv.Itoa(e.Offset) + " bytes"
}

// Read reads JSON text with at most maxDepth levels of arrays and objects. As
// in JavaScript, the last of two members with one name counts, and invalid
// UTF-8 becomes U+FFFD.
func Read(text string, maxDepth int) (Node, error) {
	if len(text) > lengthMask {
		return Node{}, errors.New("the text is over the limit of 256 MiB")
	}
	root := newDocument(text)
	p := parser{doc: root.doc, text: text, depthLeft: maxDepth}
	valid := p.parseValue(root.cell)
	if valid {
		p.skipSpace()
	}
	switch {
	case p.depthLeft < 0:
		return Node{}, ErrTooDeep
	case !valid || p.pos < len(text):
		_, size := utf8.DecodeRuneInString(text[p.pos:])
		return Node{}, &SyntaxError{Offset: p.pos, Found: text[p.pos : p.pos+size]}
	}
	return root, nil
}

// A parser reads in one pass. Its methods report whether the text is valid so
// far; if not, pos is at the error.
type parser struct {
	doc       *document
	text      string
	pos       int
	depthLeft int
}

// skipSpace returns the byte after any space, or 0 at the end.
func (p *parser) skipSpace() byte {
	for ; p.pos < len(p.text); p.pos++ {
		if c := p.text[p.pos]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// peek returns the byte at pos, or 0 at the end.
func (p *parser) peek() byte {
	if p.pos == len(p.text) {
		return 0
	}
	return p.text[p.pos]
}

func (p *parser) parseValue(c *cell) bool {
	first := p.skipSpace()
	start := p.pos
	var kind Kind
	var valid bool
	switch first {
	case '{':
		return p.parseContainer(c, Object, '}')
	case '[':
		return p.parseContainer(c, Array, ']')
	case '"':
		_, valid = p.parseString(c)
		return valid
	case 'n':
		kind, valid = Null, p.parseLiteral("null")
	case 't':
		kind, valid = Bool, p.parseLiteral("true")
	case 'f':
		kind, valid = Bool, p.parseLiteral("false")
	default:
		kind, valid = Number, p.parseNumber()
	}
	c.start = uint32(start)
	c.bits = uint32(kind)<<kindShift | uint32(p.pos-start)
	return valid
}

func (p *parser) parseLiteral(word string) bool {
	for i := range len(word) {
		if p.pos == len(p.text) || p.text[p.pos] != word[i] {
			return false
		}
		p.pos++
	}
	return true
}

func (p *parser) parseNumber() bool {
	first := p.peek()
	if first == '-' {
		p.pos++
		first = p.peek()
	}
	if first == '0' {
		p.pos++
	} else if !p.parseDigits() {
		return false
	}
	next := p.peek()
	if next == '.' {
		p.pos++
		if !p.parseDigits() {
			return false
		}
		next = p.peek()
	}
	if next != 'e' && next != 'E' {
		return true
	}
	p.pos++
	if sign := p.peek(); sign == '+' || sign == '-' {
		p.pos++
	}
	return p.parseDigits()
}

func (p *parser) parseDigits() bool {
	text, start := p.text, p.pos
	end := start
	for end < len(text) && text[end]-'0' <= 9 {
		end++
	}
	p.pos = end
	return end > start
}

func (p *parser) parseContainer(c *cell, kind Kind, closer byte) bool {
	p.depthLeft--
	if p.depthLeft < 0 {
		return false
	}
	p.pos++
	var count uint32
	var names nameFilter
	link := &c.start
	for next := p.skipSpace(); next != closer; next = p.skipSpace() {
		if count > 0 {
			if next != ',' {
				return false
			}
			p.pos++
		}
		var child *cell
		*link, child = p.doc.cells.add()
		if kind == Object {
			if !p.parseName(child, &names) {
				return false
			}
			link = &child.next
			*link, child = p.doc.cells.add()
		}
		if !p.parseValue(child) {
			return false
		}
		link = &child.next
		count++
	}
	p.pos++
	p.depthLeft++
	c.bits = uint32(kind)<<kindShift | count
	if names.mayRepeat {
		mergeDuplicateKeys(Node{p.doc, c})
	}
	return true
}

// parseName reads a member's name and its colon.
func (p *parser) parseName(c *cell, names *nameFilter) bool {
	if p.skipSpace() != '"' {
		return false
	}
	name, valid := p.parseString(c)
	if !valid || p.skipSpace() != ':' {
		return false
	}
	p.pos++
	names.add(name)
	return true
}

// parseString reads a string. It returns its content, which is a copy only if the text will not do.
func (p *parser) parseString(c *cell) (content string, valid bool) {
	text, start := p.text, p.pos+1
	end := start
	for end < len(text) && plain[text[end]] {
		end++
	}
	if end == len(text) || text[end] != '"' {
		return p.parseEscapedString(c, start, end)
	}
	p.pos = end + 1
	c.start = uint32(start)
	c.bits = uint32(String)<<kindShift | uint32(end-start)
	return text[start:end], true
}

// parseEscapedString goes on with a string that is plain ASCII from start to end, and no further.
func (p *parser) parseEscapedString(c *cell, start, end int) (content string, valid bool) {
	text := p.text
	for end < len(text) && (plain[text[end]] || text[end] >= utf8.RuneSelf) {
		end++
	}
	if end < len(text) && text[end] == '"' && utf8.ValidString(text[start:end]) {
		p.pos = end + 1
		c.start = uint32(start)
		c.bits = uint32(String)<<kindShift | uint32(end-start)
		return text[start:end], true
	}
	content, length, valid := unescape(text[start:])
	if !utf8.ValidString(text[start : start+length]) {
		content = strings.ToValidUTF8(content, "\uFFFD")
	}
	p.pos = start + length
	Node{p.doc, c}.Set(String, content)
	return content, valid
}
