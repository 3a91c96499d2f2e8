// Package descriptor holds what is published of a tool, and tools.json, which
// lists such entries.
package descriptor

import (
	"bytes"
	"encoding/json/jsontext"
	"math"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// HintNames are the members of "annotations".
var HintNames = [...]string{
	"readOnlyHint", "untrustedContentHint", "consequentialHint", "debugging", "modifiesHint", "trustedContentHint",
}

// EnumHintNames are the members of "annotations" in a tool that a ToolSource lists.
var EnumHintNames = [...]string{"effectHint", "outputTrustHint", "audienceHint"}

// Hints convert to and from webmcp.Annotations.
type Hints struct {
	ReadOnlyHint, UntrustedContentHint, ConsequentialHint, Debugging, ModifiesHint, TrustedContentHint bool
}

// fields returns the hints in the order of HintNames.
func (h *Hints) fields() [len(HintNames)]*bool {
	return [...]*bool{&h.ReadOnlyHint, &h.UntrustedContentHint, &h.ConsequentialHint, &h.Debugging, &h.ModifiesHint, &h.TrustedContentHint}
}

// readHints reads annotations in either form: booleans, or the specification's enums.
func readHints(annotations *jsontree.Value) Hints {
	effect := annotations.Get("effectHint").Content()
	trust := annotations.Get("outputTrustHint").Content()
	h := Hints{
		ReadOnlyHint:         effect == "none",
		ModifiesHint:         effect == "modifies",
		ConsequentialHint:    effect == "consequential",
		TrustedContentHint:   trust == "trusted",
		UntrustedContentHint: trust == "untrusted",
		Debugging:            annotations.Get("audienceHint").Content() == "developer",
	}
	for i, isSet := range h.fields() {
		*isSet = *isSet || annotations.Get(HintNames[i]).True()
	}
	return h
}

// Names returns the names of the hints that are set.
func (h *Hints) Names() (names []string) {
	for i, set := range h.fields() {
		if *set {
			names = append(names, HintNames[i])
		}
	}
	return names
}

// A Descriptor is what is published of a tool: an entry of tools.json.
type Descriptor struct {
	Name, Title, Description  string
	InputSchema, OutputSchema jsontext.Value
	Hints                     Hints
	ExposedTo, ComposedUnder  []string
}

// Read reads an entry. Members that are missing stay empty.
func Read(v *jsontree.Value) Descriptor {
	d := Descriptor{Name: v.Get("name").Content(), Title: v.Get("title").Content(), Description: v.Get("description").Content()}
	if schema := v.Get("inputSchema"); schema.Is(jsontree.Object) {
		d.InputSchema = schema.JSON()
	}
	if schema := v.Get("outputSchema"); schema.Is(jsontree.Object) {
		d.OutputSchema = schema.JSON()
	}
	d.Hints = readHints(v.Get("annotations"))
	d.ExposedTo = readOrigins(v.Get("exposedTo"))
	d.ComposedUnder = readOrigins(v.Get("composedUnder"))
	return d
}

func readOrigins(list *jsontree.Value) (origins []string) {
	for _, origin := range list.Children() {
		origins = append(origins, origin.Text)
	}
	return origins
}

// JSON returns the entry, compact and without its empty members.
func (d *Descriptor) JSON() []byte {
	b := jsontree.AppendString([]byte(`{"name":`), d.Name)
	if d.Title != "" {
		b = jsontree.AppendString(append(b, `,"title":`...), d.Title)
	}
	b = jsontree.AppendString(append(b, `,"description":`...), d.Description)
	if d.InputSchema != nil {
		b = append(append(b, `,"inputSchema":`...), d.InputSchema...)
	}
	if d.OutputSchema != nil {
		b = append(append(b, `,"outputSchema":`...), d.OutputSchema...)
	}
	if names := d.Hints.Names(); names != nil {
		b = append(b, `,"annotations":{"`+strings.Join(names, `":true,"`)+`":true}`...)
	}
	b = appendOrigins(b, `,"exposedTo":`, d.ExposedTo)
	b = appendOrigins(b, `,"composedUnder":`, d.ComposedUnder)
	return append(b, '}')
}

// appendOrigins appends prefix and the origins as an array, unless there are none.
func appendOrigins(b []byte, prefix string, origins []string) []byte {
	if len(origins) == 0 {
		return b
	}
	list := jsontree.List()
	for _, origin := range origins {
		list.Items = append(list.Items, jsontree.Str(origin))
	}
	return list.Append(append(b, prefix...))
}

// WriteList returns tools.json. The descriptors' schemas must be valid JSON.
func WriteList(tools []Descriptor) []byte {
	names := make([]string, len(tools))
	for i := range tools {
		names[i] = tools[i].Name
	}
	entries := make([][]byte, len(tools))
	for i, at := range jsontree.Order(names) {
		entries[i] = tools[at].JSON()
	}
	text := slices.Concat([]byte(`{"tools":[`), bytes.Join(entries, []byte(",")), []byte("]}"))
	list, _ := jsontree.Parse(text, math.MaxInt) // each entry is valid JSON
	return append(list.AppendIndented(nil, "\n"), '\n')
}
