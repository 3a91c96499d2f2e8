package pattern

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// normalize rewrites the syntax that Go, Python and JavaScript without its Unicode
// mode allow. It keeps a pattern as readable as its author wrote it.
func normalize(source string) string {
	var out []byte
	inClass := false
	afterSet := false // the previous token was a class escape such as \w
	for source != "" {
		if strings.HasPrefix(source, `\Q`) || inClass && strings.HasPrefix(source, "[:") {
			return "(" // these are for fromRE2
		}
		normalized, length := normalizeToken(source, inClass, afterSet)
		switch source[0] {
		case '[':
			inClass = true
		case ']':
			inClass = false
		}
		afterSet = length > 1 && source[0] == '\\' && strings.Contains("dDwWsSpP", source[1:2])
		out = append(out, normalized...)
		source = source[length:]
	}
	return string(out)
}

// normalizeToken returns the replacement for the first length bytes of source.
func normalizeToken(source string, inClass, afterSet bool) (normalized string, length int) {
	switch {
	case !inClass && strings.HasPrefix(source, "(?P<"):
		return "(?<", len("(?P<")
	case inClass && afterSet && source[0] == '-':
		return `\-`, 1
	case source[0] != '\\' || len(source) == 1:
		return source[:1], 1
	}
	switch letter := source[1]; {
	case letter == 'A' && !inClass:
		return "^", 2
	case (letter == 'z' || letter == 'Z') && !inClass:
		return "$", 2
	case letter == 'p' || letter == 'P':
		return normalizeProperty(source)
	case isNeedlessEscape(letter, inClass):
		return source[1:2], 2
	}
	return source[:2], 2
}

func isNeedlessEscape(c byte, inClass bool) bool {
	isWord := unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
	if c >= utf8.RuneSelf || isWord || c == '-' && inClass {
		return false
	}
	return strings.IndexByte(syntaxCharacters, c) < 0
}

// normalizeProperty reads \pL and \p{Greek}.
func normalizeProperty(source string) (normalized string, length int) {
	escape, rest := source[:2], source[2:]
	if rest == "" {
		return escape, 2
	}
	if rest[0] != '{' {
		return escape + "{" + rest[:1] + "}", 3
	}
	name, _, closed := strings.Cut(rest[1:], "}")
	if !closed {
		return escape, 2
	}
	length = len(escape) + len("{}") + len(name)
	if unicode.Scripts[name] != nil {
		name = "Script=" + name
	}
	return escape + "{" + name + "}", length
}
