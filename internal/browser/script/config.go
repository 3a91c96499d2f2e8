package script

import (
	"encoding/json"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// WithConfig returns a script that has the JSON config as its constant CONFIG.
func WithConfig(script string, config []byte) []byte {
	// As an object literal it would lose a "__proto__" key; as ASCII it needs no charset.
	literal, _ := json.Marshal(string(config))
	// An open tab reads this line of a later deploy's loader; see fetchLatestConfig.
	return fmt.Appendf(nil, "{\nconst CONFIG = JSON.parse(%s);\n%s}\n", toASCII(literal), script)
}

func toASCII(literal []byte) []byte {
	escaped := make([]byte, 0, len(literal))
	for _, char := range string(literal) {
		if char < utf8.RuneSelf {
			escaped = append(escaped, byte(char))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, char) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}
