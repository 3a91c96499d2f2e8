package pattern_test

import (
	"math/rand/v2"
	"strings"
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
)

// pieces make up the generated patterns: ECMAScript's, Go's, and neither's.
var pieces = strings.Fields(`a b A 1 é 😀 - . ^ $ | ( ) (?: (?i) (?<n> (?P<m> (?= (?<! [ [^ ] * + ? {2} {1,} {2,1} { } \d \W \s \S \b \B
	\- \_ \. \/ \n \v \0 \1 \k<n> \cJ \x41 \x{41} \u0041 \u{1F600}
	\ud83d\ude00 \pL \p{Lu} \P{Letter} \p{Greek} \p{sc=Greek} \A \z [:alpha:] a-z`)

func TestJavaScriptAgreesWithEveryPublishedPattern(t *testing.T) {
	test := js.Global().Call("eval", `(source, text) => {
		try { return String(new RegExp(source, "u").test(text)) } catch { return "invalid" }
	}`)
	random := rand.New(rand.NewPCG(2027, 5))
	checked := 0
	for range 6000 {
		source := ""
		for range 1 + random.IntN(5) {
			source += pieces[random.IntN(len(pieces))]
		}
		published, err := pattern.Portable(source)
		if test.Invoke(source, "").String() != "invalid" {
			require.Equal(t, source, published, "a valid pattern stays as it is: %v", err)
		}
		if err != nil {
			continue
		}
		require.NotEqual(t, "invalid", test.Invoke(published, "").String(), "%s as %s", source, published)
		matches, err := pattern.Compile(published)
		if err != nil {
			require.ErrorContains(t, err, "which RE2")
			continue
		}
		checked++
		for _, text := range texts {
			// Between the halves of a surrogate pair, V8 finds a \B that the standard does not have.
			if !strings.Contains(published, `\B`) || text != "😀" {
				require.Equal(t, test.Invoke(published, text).String() == "true", matches(text), "%s on %q", published, text)
			}
		}
	}
	require.Greater(t, checked, 2000)
}
