package jsontree

import (
	"runtime"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// plain marks the ASCII bytes that stand for themselves in a JSON string.
var plain = func() (table [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

// loadsUnalignedWords is true of the processors that can load 8 bytes from any address.
const loadsUnalignedWords = runtime.GOARCH == "wasm" || runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64"

// AppendString appends s as a JSON string. Invalid UTF-8 becomes U+FFFD.
func AppendString(b []byte, s string) []byte {
	const maxCopyLength = 256
	if len(s) > maxCopyLength || cap(b)-len(b) < len(s)+2 {
		return appendAnyString(b, s)
	}
	// In WebAssembly, append's call of memmove costs more than this copy of a short string.
	quoted := b[len(b) : len(b)+len(s)+2]
	i := 0
	for ; loadsUnalignedWords && i+8 <= len(s); i += 8 {
		const ones, highBits = 0x0101010101010101, 0x8080808080808080
		word := *(*uint64)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))
		// A byte's high bit is set here if it is not ASCII, is a control character, or is a quote or a backslash.
		if (word|(word-' '*ones)|((word^'"'*ones)-ones)|((word^'\\'*ones)-ones))&highBits != 0 {
			return appendAnyString(b, s)
		}
		*(*uint64)(unsafe.Pointer(&quoted[i+1])) = word
	}
	for ; i < len(s); i++ {
		c := s[i]
		if !plain[c] {
			return appendAnyString(b, s)
		}
		quoted[i+1] = c
	}
	quoted[0] = '"'
	quoted[len(s)+1] = '"'
	return b[:len(b)+len(quoted)]
}

func appendAnyString(b []byte, s string) []byte {
	b = append(b, '"')
	start := 0
	for i := 0; i < len(s); {
		c := s[i]
		if plain[c] {
			i++
			continue
		}
		if c >= utf8.RuneSelf {
			if _, size := utf8.DecodeRuneInString(s[i:]); size > 1 {
				i += size
				continue
			}
		}
		b = append(b, s[start:i]...)
		b = appendEscape(b, c)
		i++
		start = i
	}
	b = append(b, s[start:]...)
	return append(b, '"')
}

func appendEscape(b []byte, c byte) []byte {
	switch {
	case c >= utf8.RuneSelf:
		return append(b, "\uFFFD"...)
	case c == '\n':
		return append(b, '\\', 'n')
	case c < ' ':
		return append(b, '\\', 'u', '0', '0', '0'+c>>4, "0123456789abcdef"[c&15])
	}
	return append(b, '\\', c)
}

// unescape reads a string from just after its opening quote. length is that of
// the text up to and with the closing quote or, if it is not valid, up to the error.
func unescape(text string) (content string, length int, valid bool) {
	var b strings.Builder
	b.Grow(closingQuote(text))
	start := 0
	for length < len(text) && text[length] >= ' ' {
		switch text[length] {
		case '"':
			b.WriteString(text[start:length])
			return b.String(), length + 1, true
		case '\\':
			char, size := readEscape(text[length:])
			if size == 0 {
				return "", length, false
			}
			b.WriteString(text[start:length])
			b.WriteRune(char)
			length += size
			start = length
		default:
			length++
		}
	}
	return "", length, false
}

func closingQuote(text string) (index int) {
	for index < len(text) && text[index] != '"' {
		if text[index] == '\\' {
			index++
		}
		index++
	}
	return index
}

// readEscape reads the escape that s starts with. Its size is 0 if it is not one.
func readEscape(s string) (char rune, size int) {
	const letters, meanings = `"n\/bfrt`, "\"\n\\/\b\f\r\t"
	if len(s) > 1 {
		if i := strings.IndexByte(letters, s[1]); i >= 0 {
			return rune(meanings[i]), 2
		}
	}
	char = codeUnit(s)
	if char < 0 {
		return 0, 0
	}
	if pair := utf16.DecodeRune(char, codeUnit(s[6:])); pair != utf8.RuneError {
		return pair, 12
	}
	return char, 6 // a lone surrogate is written as U+FFFD
}

// codeUnit reads \uXXXX, or returns -1.
func codeUnit(s string) rune {
	if len(s) < 6 || s[:2] != `\u` {
		return -1
	}
	unit, err := strconv.ParseUint(s[2:6], 16, 16)
	if err != nil {
		return -1
	}
	return rune(unit)
}

// UnescapePercent decodes the escapes of a URL. It leaves a "%" without two hexadecimal digits as it is, as a
// browser does. Package net/url would add 26 kB to the download.
func UnescapePercent(text string) string {
	var unescaped []byte
	for {
		before, after, found := strings.Cut(text, "%")
		unescaped = append(unescaped, before...)
		if !found {
			return string(unescaped)
		}
		if c, err := strconv.ParseUint(after[:min(2, len(after))], 16, 8); err == nil && len(after) >= 2 {
			unescaped, text = append(unescaped, byte(c)), after[2:]
		} else {
			unescaped, text = append(unescaped, '%'), after
		}
	}
}
