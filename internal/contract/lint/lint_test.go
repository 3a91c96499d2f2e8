package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/contract/lint"
)

type tool = descriptor.Descriptor

const purpose = "Find a product."

// withProperties returns a tool that has the given properties.
func withProperties(properties string) tool {
	return tool{Name: "find", Description: purpose, InputSchema: []byte(`{"type":"object","properties":{` + properties + `}}`)}
}

// withParameterV returns one with a described parameter v that has the given keywords.
func withParameterV(keywords string) tool {
	return withProperties(`"v":{"description":"What to find.",` + keywords + `}`)
}

func TestAValidToolHasNoFindings(t *testing.T) {
	assert.Empty(t, lint.Tools([]tool{
		{Name: "find_all-2", Description: "商品を検索します。"},
		withParameterV(`"type":"string","enum":["a"]`),
		withParameterV(`"type":"array","items":{"type":"integer"}`),
		withParameterV(`"type":"object","additionalProperties":{}`),
		withProperties(`"max.price":{"type":"integer","description":"Cents."},"never":false`),
	}))
}

func TestEachWarningIsGivenAlone(t *testing.T) {
	const described = `{"type":"string","description":"What to find."}`
	bothHints := descriptor.Hints{ReadOnlyHint: true, ConsequentialHint: true}
	for expected, subject := range map[string]tool{
		"the name does not match":               {Name: "shop.find", Description: purpose},
		"the name has 31 characters":            {Name: strings.Repeat("n", 31), Description: purpose},
		"the description is one word":           {Name: "find", Description: " Search. "},
		"the description has 501 characters":    {Name: "find", Description: "a " + strings.Repeat("é", 499)},
		"both read-only and consequential":      {Name: "find", Description: purpose, Hints: bothHints},
		"parameter filter[name] does not match": withProperties(`"filter[name]":` + described),
		"parameter v.$top does not match":       withParameterV(`"type":"object","properties":{"$top":` + described + `}`),
		"parameter v is an array without items": withParameterV(`"type":"array"`),
		"parameter v has no type":               withParameterV(`"enum":["a"]`),
		"parameter v[] has no type":             withParameterV(`"type":"array","items":{}`),
		`parameter v[] has "" in its enum`:      withParameterV(`"type":"array","items":{"type":"string","enum":["a",""]}`),
		"parameter v has alternatives":          withParameterV(`"anyOf":[{"type":"string"},{"type":"null"}]`),
		"parameter v uses $ref":                 withParameterV(`"$ref":"#"`),
		"parameter v has no description":        withProperties(`"v":{"type":"string","description":" "}`),
		"parameters a, b have no description":   withProperties(`"a":{"type":"string"},"b":{"type":"string"}`),
		"parameter max_price is one word":       withProperties(`"max_price":{"type":"integer","description":"MaxPrice."}`),
		"parameter v has 151 characters":        withProperties(`"v":{"type":"string","description":"` + strings.Repeat("d", 151) + `"}`),
	} {
		findings := lint.Tools([]tool{subject})
		require.Len(t, findings, 1, expected)
		assert.Contains(t, findings[0].Problem, expected)
		assert.Equal(t, subject.Name, findings[0].Tool)
		assert.NotEmpty(t, findings[0].Fix, expected)
		assert.False(t, findings[0].Error, expected)
	}
}

func TestAlternativesAreLookedInto(t *testing.T) {
	findings := lint.Tools([]tool{withParameterV(`"anyOf":[{"type":"array"},{"type":"null"}]`)})
	assert.Contains(t, fmt.Sprint(findings), "parameter v is an array without items")
}

func TestManyUndescribedParametersMakeOneShortWarning(t *testing.T) {
	var properties []string
	for i := range 100 {
		properties = append(properties, fmt.Sprintf(`"p%d":{"type":"string"}`, i))
	}
	findings := lint.Tools([]tool{withProperties(strings.Join(properties, ","))})
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0].Problem, "p11 and 88 more have no description")
}

func TestOnlyWhatCostsAgentsTheirToolsIsAnError(t *testing.T) {
	valid := []tool{withProperties("")}
	for expected, tools := range map[string][]tool{
		"warning: 41 tools":             slices.Repeat(valid, 41),
		"error: 101 tools":              slices.Repeat(valid, 101),
		"error: the definitions take":   {withParameterV(`"type":"string","examples":[` + strings.Repeat(`"a",`, 16384) + `"a"]`)},
		"error: find: the input schema": {{Name: "find", Description: purpose, InputSchema: []byte(`{"type":"string"}`)}},
	} {
		findings := lint.Tools(tools)
		require.Len(t, findings, 1, expected)
		assert.Contains(t, findings[0].String(), expected)
	}
	assert.Empty(t, lint.Tools(slices.Repeat(valid, 40)))
}

func TestNotesBecomeWarnings(t *testing.T) {
	const note = `Order.Sign: the rule "excludes=; " is not enforced; check it in the handler`
	expected := lint.Finding{Tool: "buy", Problem: `Order.Sign: the rule "excludes=; " is not enforced`, Fix: "check it in the handler"}
	assert.Equal(t, []lint.Finding{expected}, lint.Notes("buy", []string{note, note}))
	assert.Equal(t, "warning: no fix", lint.Notes("", []string{"no fix"})[0].String())
}
