package pattern_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
)

// translations are patterns as authors write them, and as they are published.
var translations = map[string]string{
	`^[A-Z]{2,3}\d?\s.$`:          `^[A-Z]{2,3}\d?\s.$`,
	`^(?<n>\p{L})\u00e9[^]$`:      `^(?<n>\p{L})\u00e9[^]$`,
	`[0-9]\-[0-9]\_\@`:            `[0-9]-[0-9]_@`,
	`\A(?P<n>[\w-.\-]+)\z`:        `^(?<n>[\w\-.\-]+)$`,
	`\pL\P{Greek}`:                `\p{L}\P{Script=Greek}`,
	`(?i)^ab+$`:                   `^[Aa][Bb]+$`,
	`(?i)k|(?s).`:                 `[\s\S]`,
	`^[[:alpha:]]{2}[^[:digit:]]`: `^[A-Za-z]{2}[^0-9]`,
	`\Qa.b\E{x}`:                  `a\.b\{x\}`,
	`(?:ab|c\x{e9})*]`:            `(ab|cé)*\]`,
	`(?i)k\t`:                     "[Kk\u212a]\\x09",
}

var texts = []string{"", "a", "Ab", "ABB", "AB1\u00a0x", "AB \r", "1-2_@", "a-b.c", "λa", "aλ", "\u212a", "a.b{x}", "cé]",
	"aé\n", "😀", "\v"}

func TestPatternsArePublishedInECMAScript(t *testing.T) {
	for source, expected := range translations {
		published, err := pattern.Portable(source)
		require.NoError(t, err, source)
		assert.Equal(t, expected, published)
	}
	for source, cause := range map[string]string{`(?m)^a`: `write (^|\n)`, `(a`: "missing closing )", `a**`: "neither ECMAScript"} {
		_, err := pattern.Portable(source)
		assert.ErrorContains(t, err, cause)
	}
}

// FuzzPortable compares a translation from Go's syntax with package regexp on the original pattern.
func FuzzPortable(f *testing.F) {
	for source := range translations {
		for _, text := range texts {
			f.Add(source, text)
		}
	}
	f.Fuzz(func(t *testing.T, source, text string) {
		published, err := pattern.Portable(source)
		if err != nil {
			return
		}
		again, err := pattern.Portable(published)
		require.NoError(t, err, published)
		require.Equal(t, published, again, "what is published is ECMAScript")

		original, err := regexp.Compile(source)
		// These mean a little more, or less, in ECMAScript, whose meaning wins.
		differs := strings.ContainsAny(source, ".sS") || strings.Contains(source, "[]") || strings.Contains(source, "[^]")
		if err != nil || differs || published == source {
			return
		}
		if matches, err := pattern.Compile(published); err == nil {
			require.Equal(t, original.MatchString(text), matches(text), "%s as %s", source, published)
		}
	})
}

func TestRepeatCountsBeyondTheLimitOfPackageRegexp(t *testing.T) {
	const unbounded = math.MaxInt
	for _, c := range []struct {
		source, unit       string
		minCount, maxCount int
	}{
		{`^.{1,2000}$`, "é", 1, 2000},
		{`^[a-z]{1001}$`, "a", 1001, 1001},
		{`^(ab|c){1500,}$`, "ab", 1500, unbounded},
		{`^\p{L}{0,65535}?$`, "λ", 0, 65535},
		{`^([a-z]{1,63}\.){2,127}$`, "label.", 2, 127},
		{`^((a{10}){20}){3,30}$`, strings.Repeat("a", 200), 3, 30},
		{`^(a{1200}b){2,3}$`, strings.Repeat("a", 1200) + "b", 2, 3},
		{`^a{2,2147483647}$`, "a", 2, unbounded},
	} {
		matches, err := pattern.Compile(c.source)
		require.NoError(t, err, c.source)
		upper := min(c.maxCount, 70_000)
		for _, count := range []int{0, max(c.minCount-1, 0), c.minCount, c.minCount + 1, upper / 3, upper / 2, upper - 1, upper, upper + 1} {
			expected := c.minCount <= count && count <= c.maxCount
			assert.Equal(t, expected, matches(strings.Repeat(c.unit, count)), "%s on %d units", c.source, count)
		}
	}
	_, err := pattern.Compile(`((a{1000}){1000}){1000}`)
	assert.ErrorContains(t, err, "over 300000")
}

func TestEveryCountInALargeRangeMatches(t *testing.T) {
	matches, err := pattern.Compile(`^(a{20}){3,77}$`)
	require.NoError(t, err)
	for count := range 80 {
		assert.Equal(t, 3 <= count && count <= 77, matches(strings.Repeat("a", 20*count)), count)
	}
}
