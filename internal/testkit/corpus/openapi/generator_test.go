//go:build corpus && !js

package openapi_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
)

type object = map[string]any

// A generator makes random values for a published schema. It ignores the rarer keywords,
// so the caller keeps only the values that an independent JSON Schema validator accepts.
type generator struct {
	*rand.Rand
	root object
	// optionalRate is the probability that an optional property is present.
	optionalRate float64
}

var formatSamples = map[string]string{
	"date-time": "2027-01-02T15:04:05Z", "date": "2027-01-02", "time": "15:04:05Z", "email": "ada@example.com", "byte": "YWJj",
	"uri": "https://example.com/a", "url": "https://example.com/a", "uri-reference": "a", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
	"ip": "192.0.2.1", "uuid": "123e4567-e89b-42d3-a456-426614174000", "decimal": "19.99",
}

func pickOne[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

func getNumber(schema object, keyword string, fallback float64) float64 {
	if number, ok := schema[keyword].(float64); ok {
		return number
	}
	return fallback
}

// flatten replaces $ref, allOf, and one random alternative of oneOf and anyOf, with their keywords.
func (g *generator) flatten(schema object) object {
	schema = maps.Clone(schema)
	parts, _ := schema["allOf"].([]any)
	parts = slices.Clone(parts)
	if ref, ok := schema["$ref"].(string); ok {
		_, name, _ := strings.Cut(ref, "#/$defs/")
		parts = append(parts, g.root["$defs"].(object)[name])
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		if alternatives, ok := schema[keyword].([]any); ok {
			parts = append(parts, pickOne(g, alternatives))
		}
	}
	for _, part := range parts {
		keywords, _ := part.(object)
		for keyword, value := range g.flatten(keywords) {
			switch existing := schema[keyword]; {
			case existing != nil && keyword == "required":
				value = slices.Concat(existing.([]any), value.([]any))
			case existing != nil && keyword == "properties":
				merged := maps.Clone(value.(object))
				for name, property := range existing.(object) {
					merged[name] = object{"allOf": []any{property, merged[name]}}
				}
				value = merged
			}
			schema[keyword] = value
		}
	}
	return schema
}

func (g *generator) generate(declared any, depth int) any {
	schema, _ := declared.(object)
	schema = g.flatten(schema)
	if value, ok := schema["const"]; ok {
		return value
	}
	if values, ok := schema["enum"].([]any); ok {
		return pickOne(g, values)
	}
	typeName := schema["type"]
	if names, ok := typeName.([]any); ok {
		typeName = names[0]
	}
	switch {
	case depth > 30 || typeName == "null":
		return nil
	case typeName == "object" || schema["required"] != nil && typeName == nil:
		return g.generateObject(schema, depth)
	case typeName == "array":
		count := min(max(getNumber(schema, "minItems", 0), float64(max(0, 1+g.IntN(2)-depth/4))), getNumber(schema, "maxItems", 100))
		items := []any{}
		for range int(count) {
			items = append(items, g.generate(schema["items"], depth+1))
		}
		return items
	case typeName == "boolean":
		return g.IntN(2) == 0
	case typeName == "integer" || typeName == "number":
		high := getNumber(schema, "maximum", getNumber(schema, "exclusiveMaximum", 1e6)-1)
		low := getNumber(schema, "minimum", getNumber(schema, "exclusiveMinimum", min(0, high-1))+1)
		step := getNumber(schema, "multipleOf", 1)
		return min(math.Ceil(max(low, min(high, 1))/step+float64(g.IntN(5)))*step, high)
	}
	return g.generateString(schema)
}

func (g *generator) generateObject(schema object, depth int) object {
	value := object{}
	properties, _ := schema["properties"].(object)
	required, _ := schema["required"].([]any)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if g.Float64()*float64(1+depth*depth) < g.optionalRate {
			required = append(slices.Clip(required), name)
		}
	}
	dependencies, _ := schema["dependentRequired"].(object)
	for i := 0; i < len(required); i++ {
		name := required[i].(string)
		if _, done := value[name]; !done {
			value[name] = g.generate(properties[name], depth+1)
			others, _ := dependencies[name].([]any)
			required = append(slices.Clip(required), others...)
		}
	}
	if properties == nil && len(value) == 0 && schema["additionalProperties"] != false {
		value["key"] = g.generate(schema["additionalProperties"], depth+1)
	}
	return value
}

func (g *generator) generateString(schema object) string {
	format, _ := schema["format"].(string)
	if source, ok := schema["pattern"].(string); ok && formatSamples[format] == "" {
		if pattern, err := syntax.Parse(source, syntax.Perl); err == nil {
			return g.generateMatch(pattern)
		}
	}
	if sample := formatSamples[format]; sample != "" {
		return sample
	}
	text := []rune(pickOne(g, []string{"abc", "a b", "é+&=?#%", "x1"}) + strings.Repeat("a", int(getNumber(schema, "minLength", 0))))
	return string(text[:int(min(float64(len(text)), getNumber(schema, "maxLength", 1e6)))])
}

func (g *generator) generateMatch(pattern *syntax.Regexp) (text string) {
	count := 1
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, char := range "aA1" {
			for i := 0; i < len(pattern.Rune); i += 2 {
				if pattern.Rune[i] <= char && char <= pattern.Rune[i+1] {
					return string(char)
				}
			}
		}
		return string(pattern.Rune[:min(1, len(pattern.Rune))])
	case syntax.OpAlternate:
		return g.generateMatch(pickOne(g, pattern.Sub))
	case syntax.OpRepeat:
		count = max(pattern.Min, min(pattern.Max, 3))
	case syntax.OpStar, syntax.OpPlus:
		count = 1 + g.IntN(8)
	}
	for range count {
		for _, sub := range pattern.Sub {
			text += g.generateMatch(sub)
		}
	}
	return text
}
