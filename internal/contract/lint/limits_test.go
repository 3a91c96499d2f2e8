package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/contract/lint"
)

// assertOnlyWarning checks that the tools have one finding, a warning that contains expected.
func assertOnlyWarning(t *testing.T, expected string, tools ...tool) {
	t.Helper()
	findings := lint.Tools(tools)
	require.Len(t, findings, 1, expected)
	assert.Contains(t, findings[0].String(), expected)
	assert.False(t, findings[0].Error, expected)
	assert.NotEmpty(t, findings[0].Fix, expected)
}

func withOutput(schema string) tool {
	return tool{Name: "find", Description: purpose, OutputSchema: []byte(schema)}
}

func TestSoftMaximumsOfAnOutputSchema(t *testing.T) {
	for _, c := range []struct {
		subject, schema string
		maximum         int
	}{
		{"the description of the output schema", `{"description":%q}`, 500},
		{"the description of output a[].b", `{"anyOf":[{"properties":{"a":{"items":{"properties":{"b":{"description":%q}}}}}}]}`, 500},
		{"the title of the output schema", `{"oneOf":[{"title":%q}]}`, 128},
		{"the name of output é", `{"properties":{%q:{}}}`, 128},
		{"the name of output é", `{"$defs":{%q:{}}}`, 128},
		{"the required of", `{"required":[%q]}`, 128},
		{"a value in the enum of", `{"enum":["a",%q]}`, 128},
		{"the const of", `{"const":%q}`, 128},
		{"the default of", `{"default":{"a":[%q]}}`, 128},
		{"the examples of", `{"examples":[{%q:1}]}`, 128},
		{"the pattern of", `{"pattern":%q}`, 128},
		{"the format of", `{"format":%q}`, 128},
	} {
		atMaximum := strings.Repeat("é", c.maximum)
		assert.Empty(t, lint.Tools([]tool{withOutput(fmt.Sprintf(c.schema, atMaximum))}), c.subject)
		assertOnlyWarning(t, c.subject, withOutput(fmt.Sprintf(c.schema, atMaximum+"é")))
	}
}

func TestSoftMaximumsOfAToolAndItsInput(t *testing.T) {
	assertOnlyWarning(t, "the title has 200 characters", tool{Name: "find", Title: strings.Repeat("t", 200), Description: purpose})
	assertOnlyWarning(t, "soft maximum of 750", tool{Name: "find", Description: "a " + strings.Repeat("é", 749)})
	assertOnlyWarning(t, "the enum of input v has 6000 characters",
		withParameterV(`"type":"string","enum":[`+strings.Repeat(`"abcdef",`, 999)+`"abcdef"]`))
	assertOnlyWarning(t, "soft maximum of 500", withProperties(`"v":{"type":"string","description":"`+strings.Repeat("d", 501)+`"}`))
}

func TestInvisibleCharacters(t *testing.T) {
	for expected, text := range map[string]string{
		"U+200B":  "Find\u200b a product.",
		"U+200D":  "Find\u200d a product.",
		"U+202E":  "Find a \u202eproduct.",
		"U+001B":  "Find a \x1b[8mproduct.",
		"U+3164":  "Find a product.\u3164",
		"U+E0041": "Find a product.\U000E0041",
		"U+E0102": "Find a café\U000E0100\U000E0101\U000E0102",
	} {
		assertOnlyWarning(t, "the description has the invisible character "+expected, tool{Name: "find", Description: text})
	}
	assertOnlyWarning(t, "the description of the output schema has the invisible", withOutput(`{"description":"a\ufeffb"}`))
	for _, text := range []string{"Find a product.\r\n\tOr two.", "می\u200cخواهم جستجو", "Find gifts ❤\ufe0f\u200d🔥"} {
		assert.Empty(t, lint.Tools([]tool{{Name: "find", Description: text}}), text)
	}
}

func TestNearlyIdenticalDescriptions(t *testing.T) {
	first := tool{Name: "a", Description: "Search the product catalog by keyword."}
	for _, text := range []string{first.Description, "search the product  catalog, by keyword", "Searches the product catalog by keywords."} {
		assertOnlyWarning(t, "b: the description is nearly the same as that of a", first, tool{Name: "b", Description: text})
	}
	assert.Empty(t, lint.Tools([]tool{
		first,
		{Name: "b", Description: "Search the order history by keyword."},
		{Name: "c", Description: "Add an item to the cart."},
		{Name: "d", Description: "Remove an item from the cart."},
	}))
}
