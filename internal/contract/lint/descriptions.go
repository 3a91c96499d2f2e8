package lint

import (
	"strings"
	"unicode"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// findInvisibleRune returns the first character of text that has no glyph and no
// linguistic purpose. Up to two joiners, direction marks or variation selectors may
// follow a character beyond ASCII, as in Persian, Hebrew and emoji.
func findInvisibleRune(text string) (r rune, found bool) {
	allowedModifiers := 0
	for _, r := range text {
		isModifier := '\u200c' <= r && r <= '\u200f' || unicode.Is(unicode.Variation_Selector, r)
		switch {
		case isModifier && allowedModifiers > 0:
			allowedModifiers--
		case r == '\n' || r == '\r' || r == '\t':
		case isModifier || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
			return r, true
		case r > unicode.MaxASCII:
			allowedModifiers = 2
		case r != ' ':
			allowedModifiers = 0
		}
	}
	return 0, false
}

// minSimilarity is the Dice coefficient of trigrams at which two descriptions are nearly the same.
const minSimilarity = 0.85

// findSimilarDescriptions returns a warning for each tool that resembles an earlier one.
func findSimilarDescriptions(tools []descriptor.Descriptor) (findings []Finding) {
	trigrams := make([]map[string]bool, len(tools))
	for i, tool := range tools {
		trigrams[i] = collectTrigrams(tool.Description)
		for j, earlier := range tools[:i] {
			if earlier.Name == tool.Name || measureSimilarity(trigrams[i], trigrams[j]) < minSimilarity {
				continue
			}
			findings = append(findings, Finding{
				Tool:    tool.Name,
				Problem: "the description is nearly the same as that of " + earlier.Name + ", so a model may confuse the two",
				Fix:     "say when to use each, or merge the tools",
			})
			break
		}
	}
	return findings
}

// collectTrigrams ignores case, punctuation and spacing.
func collectTrigrams(text string) map[string]bool {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	runes := []rune(strings.Join(strings.FieldsFunc(strings.ToLower(text), isSeparator), " "))
	trigrams := map[string]bool{}
	for end := 3; end <= len(runes); end++ {
		trigrams[string(runes[end-3:end])] = true
	}
	return trigrams
}

func measureSimilarity(a, b map[string]bool) float64 {
	sharedCount := 0
	for trigram := range a {
		if b[trigram] {
			sharedCount++
		}
	}
	return 2 * float64(sharedCount) / float64(max(1, len(a)+len(b)))
}
