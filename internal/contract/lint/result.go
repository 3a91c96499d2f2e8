package lint

import (
	"fmt"
	"unicode/utf8"
)

// maxResultLength is about 25,000 tokens, in characters.
const maxResultLength = 100_000

// CheckResultSize returns a warning if the JSON of a tool's result is too large for a model.
func CheckResultSize(tool string, result []byte) []Finding {
	length := utf8.RuneCount(result)
	if length <= maxResultLength {
		return nil
	}
	return []Finding{{
		Tool:    tool,
		Problem: fmt.Sprintf("the result has %d characters, and more than %d is too large for a model", length, maxResultLength),
		Fix:     "paginate it, return a summary, or return a webmcp.File",
	}}
}
