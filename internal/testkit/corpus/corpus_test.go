//go:build corpus && !js

package corpus_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/reflector"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

var (
	perModule = flag.Int("structs", 300, "the maximum number of structs to sample evenly from one module; 0 for all")
	explain   = flag.Bool("explain", false, "log each rejection")
)

// valuesPerType counts the filled values, which follow the zero value.
const valuesPerType = 3

// A counts counts what became of structs and their values.
type counts struct {
	structs, refusedOutputs, refusedInputs int
	results, arguments                     int // that were compared with encoding/json
}

func TestThirdPartyStructs(t *testing.T) {
	var total counts
	for _, m := range modules {
		all, before := m.structs(), total
		for i, typ := range sampleEvenly(all, *perModule) {
			total.structs++
			f := &filler{Rand: rand.New(rand.NewPCG(2027, uint64(i))), concrete: all}
			checkOutput(t, typ, f, &total)
			checkInput(t, typ, f, &total)
		}
		t.Logf("%-10s %4d of %4d structs; rejected: %d outputs, %d inputs", m.name, total.structs-before.structs, len(all),
			total.refusedOutputs-before.refusedOutputs, total.refusedInputs-before.refusedInputs)
	}
	t.Logf("%d structs; rejected: %d outputs, %d inputs; compared: %d results, %d arguments",
		total.structs, total.refusedOutputs, total.refusedInputs, total.results, total.arguments)
	assert.GreaterOrEqual(t, total.structs, 1000)
	assert.LessOrEqual(t, 100*total.refusedOutputs, 1*total.structs)
	assert.LessOrEqual(t, 100*total.refusedInputs, 12*total.structs)
	assert.Greater(t, min(total.results, total.arguments), 3*total.structs, "the filler must make values that can be compared")
}

func sampleEvenly(all []reflect.Type, maxCount int) (some []reflect.Type) {
	if maxCount == 0 || len(all) <= maxCount {
		return all
	}
	for i := range maxCount {
		some = append(some, all[i*len(all)/maxCount])
	}
	return some
}

// leaveOut finds the fix that a rejection names for a type that the user does not own.
var leaveOut = regexp.MustCompile(`webmcp\.With(?:In|Out)put\("(.*)", nil\)$`)

// buildWithSuggestedFixes returns a handler for typ, after leaving out each field that a rejection says to. It is nil if none does.
func buildWithSuggestedFixes(t *testing.T, typ reflect.Type, dir typeinfo.Direction) (h *handler.Handler, wasRejected bool) {
	types := [2]reflect.Type{nothing, nothing}
	types[dir] = typ
	options := &handler.Options{}
	for {
		h = handler.Typed(reflector.Source, types[typeinfo.Input], types[typeinfo.Output], options, nil)
		if h.Err == nil {
			return h, wasRejected
		}
		if *explain && !wasRejected {
			t.Logf("%s %v: %v", [...]string{"input", "output"}[dir], typ, h.Err)
		}
		wasRejected = true
		fix := leaveOut.FindStringSubmatch(h.Err.Error())
		if fix == nil {
			assert.Regexp(t, `webmcp\.WithCodec|which may hold it`, h.Err.Error(), "%v has no fix", typ)
			return nil, true
		}
		isTried := func(edit schematree.Edit) bool { return edit.Path == fix[1] }
		require.False(t, slices.ContainsFunc(options.Edits[dir], isTried), "the fix does not work: %v", h.Err)
		options.Edits[dir] = append(options.Edits[dir], schematree.Edit{Path: fix[1]})
	}
}

// checkOutput holds each result to its schema, and to what encoding/json writes.
func checkOutput(t *testing.T, typ reflect.Type, f *filler, count *counts) {
	h, wasRejected := buildWithSuggestedFixes(t, typ, typeinfo.Output)
	if wasRejected {
		count.refusedOutputs++
		return
	}
	assert.Less(t, len(h.OutputSchema), 33_000, typ)
	schema, wrapped := compileOracle(t, h.OutputSchema), isWrapped(typ)
	for i := range 1 + valuesPerType {
		value := reflect.New(typ)
		if i > 0 {
			value = f.filled(typ)
		}
		standard, err := marshal(value.Interface())
		if err != nil {
			continue // the type's own method rejects the value
		}
		text, err := h.Encode(value.Interface(), nil)
		if !assert.NoError(t, err, "output %v", typ) {
			return
		}
		count.results++
		result := parsed(t, text)
		assert.NoError(t, schema.Validate(result), "output %v", typ)
		if wrapped {
			result = result.(map[string]any)["result"]
		}
		assert.Empty(t, difference("", result, parsed(t, standard)), "output %v", typ)
	}
}

func isWrapped(typ reflect.Type) bool {
	options := &handler.Options{}
	sets := reflector.Source.SetsFor(options)
	schema, err := reflector.Source.Schema(sets[typeinfo.Output].Of(typ), sets, options)
	return err == nil && schema.Wrapped
}

// checkInput sends what the schema admits, both made from it and written from a filled value.
func checkInput(t *testing.T, typ reflect.Type, f *filler, count *counts) {
	h, wasRejected := buildWithSuggestedFixes(t, typ, typeinfo.Input)
	if wasRejected {
		count.refusedInputs++
	}
	if h == nil {
		return
	}
	schema := compileOracle(t, h.InputSchema)
	published := parsed(t, h.InputSchema).(schemaObject)
	writer := handlerFor(nothing, typ)
	for range valuesPerType {
		made, err := json.Marshal(f.generateValid(published))
		require.NoError(t, err)
		candidates := [][]byte{made}
		if value := f.filled(typ).Interface(); writer.Err == nil && canMarshal(value) {
			written, _ := writer.Encode(value, nil) // checkOutput has looked for errors
			candidates = append(candidates, written)
		}
		for _, arguments := range candidates {
			if arguments != nil && schema.Validate(parsed(t, arguments)) == nil {
				compareDecoding(t, typ, h, arguments, count)
			}
		}
	}
}

func canMarshal(value any) bool {
	_, err := marshal(value)
	return err == nil
}

// compareDecoding holds the handler's value to the one that encoding/json reads.
func compareDecoding(t *testing.T, typ reflect.Type, h *handler.Handler, arguments []byte, count *counts) {
	expected := reflect.New(typ).Interface()
	standardErr := unmarshal(withNanoseconds(t, h, arguments), expected)
	got, err := h.Accept(arguments, nil)
	if err != nil {
		// A type's own method has the final decision, and encoding/json calls it too.
		assert.Error(t, standardErr, "input %v: %v", typ, err)
		assert.ErrorContains(t, err, "is not valid: ", "input %v", typ)
		if *explain {
			t.Logf("method %v: %.200v", typ, err)
		}
		return
	}
	count.arguments++
	if assert.NoError(t, standardErr, "input %v", typ) {
		assert.True(t, reflect.DeepEqual(expected, got.Value), "input %v: %.500s", typ, arguments)
	}
}

// withNanoseconds writes the durations in arguments as encoding/json reads them.
func withNanoseconds(t *testing.T, h *handler.Handler, arguments []byte) []byte {
	if !bytes.Contains(h.InputSchema, []byte(`"examples":["1h30m"]`)) {
		return arguments
	}
	root := parsed(t, h.InputSchema).(schemaObject)
	text, err := json.Marshal(convertDurations(root, root, parsed(t, arguments)))
	require.NoError(t, err)
	return text
}

func convertDurations(root, schema schemaObject, value any) any {
	if ref, ok := schema["$ref"].(string); ok {
		schema = resolve(root, ref)
	}
	switch value := value.(type) {
	case string:
		if duration, err := time.ParseDuration(value); err == nil && reflect.DeepEqual(schema["examples"], []any{"1h30m"}) {
			return duration
		}
	case []any:
		items, _ := schema["items"].(schemaObject)
		for i := range value {
			value[i] = convertDurations(root, items, value[i])
		}
	case map[string]any:
		properties, _ := schema["properties"].(schemaObject)
		for key := range value {
			member, isProperty := properties[key].(schemaObject)
			if !isProperty {
				member, _ = schema["additionalProperties"].(schemaObject)
			}
			value[key] = convertDurations(root, member, value[key])
		}
	}
	return value
}
