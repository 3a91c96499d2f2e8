//go:build e2e && !js

package prebuild_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A receiver contains how a generated type declares a method.
type receiver int

const (
	absent receiver = iota
	byValue
	byPointer
)

// The declarations of the methods, in encoding/json's order of precedence. %[1]s is the receiver, and %[2]s the type's name.
var (
	marshalMethods = []string{
		`func (%[1]s) MarshalJSONTo(e *jsontext.Encoder) error { return e.WriteToken(jsontext.String("%[2]s.MarshalJSONTo")) }`,
		`func (%[1]s) MarshalJSON() ([]byte, error) { return []byte("\"%[2]s.MarshalJSON\""), nil }`,
		`func (%[1]s) AppendText(b []byte) ([]byte, error) { return append(b, "%[2]s.AppendText"...), nil }`,
		`func (%[1]s) MarshalText() ([]byte, error) { return []byte("%[2]s.MarshalText"), nil }`,
	}
	unmarshalMethods = []string{
		`func (%[1]s) UnmarshalJSONFrom(d *jsontext.Decoder) error { v, _ := d.ReadValue(); return record("%[2]s.UnmarshalJSONFrom", v) }`,
		`func (%[1]s) UnmarshalJSON(data []byte) error { return record("%[2]s.UnmarshalJSON", data) }`,
		`func (%[1]s) UnmarshalText(data []byte) error { return record("%[2]s.UnmarshalText", data) }`,
	}
)

// A sourceGenerator writes the types of testdata/oracle.
type sourceGenerator struct {
	*rand.Rand
	declarations, checks strings.Builder
}

// generateOracleTypes returns Go source with every combination of marshal methods and every combination of
// unmarshal methods. seed chooses the rest: the kind, the tag options, and the methods of the type that embeds it.
func generateOracleTypes(seed uint64) string {
	g := &sourceGenerator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for i, receivers := range listCombinations(len(marshalMethods)) {
		g.addOutput(fmt.Sprint("Out", i), receivers)
	}
	for i, receivers := range listCombinations(len(unmarshalMethods)) {
		g.addInput(fmt.Sprint("In", i), receivers)
	}
	return "package main\n\nimport \"encoding/json/jsontext\"\n\n" + g.declarations.String() +
		"func checkAll() {\n" + g.checks.String() + "}\n"
}

func listCombinations(methodCount int) [][]receiver {
	if methodCount == 0 {
		return [][]receiver{nil}
	}
	var combinations [][]receiver
	for _, rest := range listCombinations(methodCount - 1) {
		for _, first := range []receiver{absent, byValue, byPointer} {
			combinations = append(combinations, append([]receiver{first}, rest...))
		}
	}
	return combinations
}

func (g *sourceGenerator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *sourceGenerator) pickReceivers(methodCount int) []receiver {
	combinations := listCombinations(methodCount)
	return combinations[g.IntN(len(combinations))]
}

func (g *sourceGenerator) declareMethods(name string, methods []string, receivers []receiver) {
	for i, method := range methods {
		if receivers[i] != absent {
			fmt.Fprintf(&g.declarations, method+"\n", map[receiver]string{byValue: "", byPointer: "*"}[receivers[i]]+name, name)
		}
	}
}

// addOutput puts a type in each position. encoding/json skips a pointer's method on a value that is not addressable, and
// this library does not, so such positions hold a pointer, or are left out.
func (g *sourceGenerator) addOutput(name string, receivers []receiver) {
	kind := g.pick("string", "int", "uint8", "struct{ N int }", "[]int")
	literal := map[string]string{"string": `("plain")`, "int": "(7)", "uint8": "(7)", "struct{ N int }": "{7}", "[]int": "{7}"}[kind]
	value := name + literal
	fmt.Fprintf(&g.declarations, "type %[1]s %[2]s\ntype %[1]sPromoted struct{ %[1]s }\ntype %[1]sOverride struct{ *%[1]s }\n", name, kind)
	g.declareMethods(name, marshalMethods, receivers)
	g.declareMethods(name, unmarshalMethods, g.pickReceivers(len(unmarshalMethods)))
	g.declareMethods(name+"Override", marshalMethods, g.pickReceivers(len(marshalMethods)))

	options := []string{"", ",omitempty", ",omitzero", ",case:strict", ",case:ignore"}
	if kind == "int" {
		options = append(options, ",string", ",string,omitempty")
	}
	var fields, values []string
	add := func(fieldType, options, value string) {
		fields = append(fields, fmt.Sprintf("F%d %s `json:\"%s\"`", len(fields), fieldType, options))
		values = append(values, value)
	}
	add(name, g.pick(options...), value)
	add("*"+name, g.pick(options...), "new("+value+")")
	add("[]"+name, "", "[]"+name+"{"+value+"}")
	add(name+"Promoted", "", name+"Promoted{"+value+"}")
	add(name+"Override", "", name+"Override{new("+value+")}")
	add("any", "", "new("+value+")")
	add("map[string]*"+name, g.pick("", ",embed"), "map[string]*"+name+`{"k": new(`+value+")}")
	if !slices.Contains(receivers, byPointer) {
		add("[]any", "", "[]any{"+value+", map[string]"+name+`{"k": `+value+"}}")
	}
	textReceivers := receivers[2:]
	isScalar := !strings.ContainsAny(kind, "[{")
	if !slices.Contains(textReceivers, byPointer) && (isScalar || kind != "[]int" && slices.Contains(textReceivers, byValue)) {
		add("map["+name+"]int", "", "map["+name+"]int{"+value+": 1}")
	}
	fmt.Fprintf(&g.checks, "checkOutput(%q, &struct{%s}{%s})\n", name, strings.Join(fields, "; "), strings.Join(values, ", "))
}

// addInput uses a string type, so that one JSON text fits every combination of methods.
func (g *sourceGenerator) addInput(name string, receivers []receiver) {
	fmt.Fprintf(&g.declarations, "type %[1]s string\ntype %[1]sPromoted struct{ %[1]s }\n", name)
	g.declareMethods(name, unmarshalMethods, receivers)
	g.declareMethods(name, marshalMethods[2:], g.pickReceivers(2))
	promoted := `"f"`
	if !slices.Contains(receivers, byValue) && !slices.Contains(receivers, byPointer) {
		promoted = `{"` + name + `":"f"}`
	}
	option := g.pick("", ",omitempty", ",omitzero", ",case:strict")
	fmt.Fprintf(&g.declarations, "type %[1]sHolder struct{ A %[1]s `json:\"a%[2]s\"`; B *%[1]s; C []%[1]s; D map[%[1]s]int; "+
		"E %[1]sPromoted `jsonschema:\"type=%[3]s\"`; Rest map[string]%[1]s `json:\",embed\"` }\n",
		name, option, map[byte]string{'"': "string", '{': "object"}[promoted[0]])
	text := `{"a":"a","B":"b","C":["c"],"D":{"d":1},"E":` + promoted + `,"g":"g"}`
	fmt.Fprintf(&g.checks, `checkInput(%[1]q, %[2]q, func(v *%[1]sHolder) []string {
		shown := []string{string(v.A), string(*v.B), string(v.C[0]), string(v.E.%[1]s), string(v.Rest["g"])}
		for key := range v.D { shown = append(shown, string(key)) }
		return shown
	})`+"\n", name, text)
}
