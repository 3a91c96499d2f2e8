//go:build !js

package reflector_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/reflector"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// These tests are for the rules by which we depart from encoding/json, so only the validator judges.

type (
	timestamp struct{ time.Time }
	flavour   string
	// handle has no JSON form, and is converted by handleCodec.
	handle struct{ number int }
	// Stop is repeated often enough to be defined once in a large output.
	Stop struct {
		Stay    time.Duration  `json:"stay"`
		Note    sql.NullString `json:"note"`
		Flavour flavour        `json:"flavour"`
	}
	Route struct{ A, B, C, D, E, F, G, H Stop }
	Tour  struct{ A, B, C, D, E, F, G, H Route }
)

func (flavour) Enum() []any { return []any{"mint", "lime"} }

var handleCodec = &typeinfo.Codec{
	Wire: reflect.TypeFor[int16](),
	Encode: func(value reflect.Value) (reflect.Value, error) {
		return reflect.ValueOf(int16(value.Interface().(handle).number)), nil
	},
	Decode: func(wire, dst reflect.Value) error {
		dst.Set(reflect.ValueOf(handle{int(wire.Int())}))
		return nil
	},
}

var (
	noon  = time.Date(2027, 1, 2, 12, 0, 0, 5, time.UTC)
	stop  = Stop{time.Hour, sql.NullString{}, "mint"}
	route = Route{stop, stop, stop, stop, stop, stop, stop, stop}
)

// ruledLeaves are values that keep their rules, with the tags that give any.
var ruledLeaves = []struct {
	values []any
	tag    string
}{
	{[]any{time.Duration(0), 90 * time.Minute, -1500 * time.Nanosecond, 10*time.Minute + 10*time.Second, time.Duration(1<<63 - 1)}, ""},
	{[]any{sql.NullString{}, sql.NullString{Valid: true}, sql.NullString{String: "null", Valid: true}}, ""},
	{[]any{sql.NullInt16{}, sql.NullInt16{Valid: true}, sql.NullInt16{Int16: -32768, Valid: true}}, ""},
	{[]any{sql.NullTime{}, sql.NullTime{Time: noon, Valid: true}}, ""},
	{[]any{sql.Null[flavour]{}, sql.Null[flavour]{V: "lime", Valid: true}}, ""},
	{[]any{timestamp{}, timestamp{noon}}, ""},
	{[]any{flavour("mint"), flavour("lime")}, ""},
	{[]any{handle{}, handle{7}}, ""},
	{[]any{stop}, ""},
	{[]any{"a@example.com"}, `validate:"required,email"`},
	{[]any{"s", "extra large"}, `binding:"oneof=s 'extra large'"`},
	{[]any{0, 3, 9}, `validate:"omitempty,gte=3,lt=10"`},
	{[]any{[]string{"a"}, []string{"a", "b"}}, `validate:"min=1,unique,dive,required"`},
	{[]any{"ab", "AB"}, `jsonschema:"pattern=(?i)^ab\\z"`},
}

// ruledValue makes a value of a new type, and the tag for a field of it.
func (g generator) ruledValue(depth int) (value reflect.Value, tag string) {
	if depth == 0 || g.IntN(2) == 0 {
		leaf := pick(g, ruledLeaves...)
		return reflect.ValueOf(pick(g, leaf.values...)), leaf.tag
	}
	elem, _ := g.ruledValue(depth - 1)
	switch g.IntN(3) {
	case 0:
		return reflect.Append(reflect.Zero(reflect.SliceOf(elem.Type())), elem), ""
	case 1:
		entries := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[flavour](), elem.Type()))
		entries.SetMapIndex(reflect.ValueOf(flavour("mint")), elem)
		return entries, ""
	}
	return g.ruledStruct(depth - 1).Elem(), ""
}

// ruledStruct returns a pointer to one.
func (g generator) ruledStruct(depth int) reflect.Value {
	var fields []reflect.StructField
	var values []reflect.Value
	for i := range 1 + g.IntN(4) {
		value, tag := g.ruledValue(depth)
		if g.IntN(60) == 0 {
			value, tag = reflect.ValueOf(Tour{route, route, route, route, route, route, route, route}), ""
		}
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(i), Type: value.Type(), Tag: reflect.StructTag(tag)})
		values = append(values, value)
	}
	made := reflect.New(reflect.StructOf(fields))
	for i, value := range values {
		made.Elem().Field(i).Set(value)
	}
	return made
}

func withHandles(t *testing.T, typ reflect.Type, edits ...schematree.Edit) *handler.Handler {
	options := &handler.Options{Codecs: handler.Codecs{reflect.TypeFor[handle](): handleCodec}}
	options.Edits[typeinfo.Output] = edits
	h := handler.Typed(reflector.Source, typ, typ, options, nil)
	require.NoError(t, h.Err, typ)
	return h
}

func TestWhatTheRulesWriteTheyReadBack(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(2027, 3))}
	var readBack, shared, repaired, rejected int
	for range 300 {
		value := g.ruledStruct(2)
		h := withHandles(t, value.Type().Elem())
		input := compileOracle(t, h.InputSchema)
		result, err := h.Encode(value.Interface(), nil)
		require.NoError(t, err)
		about := fmt.Sprintf("type %v\nresult %s", value.Type(), result)
		require.NoError(t, compileOracle(t, h.OutputSchema).Validate(parsed(t, result)), about)
		require.NotContains(t, string(h.InputSchema), "$ref")
		if strings.Contains(string(h.OutputSchema), "$defs") {
			shared++
		}
		// An input has no null, so a list or a map of them cannot come back.
		if !strings.Contains(strings.ReplaceAll(string(result), `"null"`, ""), "null") {
			accepted, err := h.Accept(result, nil)
			require.NoError(t, err, about)
			require.Equal(t, value.Interface(), accepted.Value, about)
			readBack++
		}
		for range 10 {
			sent, _ := jsontree.Parse(result, jsontree.DocumentDepth)
			g.mutate(&sent)
			isValid := input.Validate(parsed(t, sent.JSON())) == nil
			accepted, err := h.Accept(sent.JSON(), nil)
			if err != nil {
				require.False(t, isValid && !strings.Contains(err.Error(), "parsing time"), "%v\n%s", err, about)
				rejected++
				continue
			}
			require.NoError(t, input.Validate(parsed(t, accepted.JSON())), "sent %s\n%s", sent.JSON(), about)
			if !isValid {
				repaired++
			}
		}
	}
	t.Logf("%d read back, %d with shared types, %d repaired, %d rejected", readBack, shared, repaired, rejected)
	require.Greater(t, min(readBack, 10*shared, repaired, rejected), 100, "the generator must reach each outcome")
}

func TestAFieldThatIsLeftOutChangesNoOther(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(2027, 4))}
	for range 100 {
		value := g.ruledStruct(2)
		typ := value.Type().Elem()
		name := typ.Field(g.IntN(typ.NumField())).Name
		whole, err := withHandles(t, typ).Encode(value.Interface(), nil)
		require.NoError(t, err)
		edited := withHandles(t, typ, schematree.Edit{Path: name})
		result, err := edited.Encode(value.Interface(), nil)
		require.NoError(t, err)
		expected := parsed(t, whole).(map[string]any)
		delete(expected, name)
		require.Equal(t, expected, parsed(t, result), typ)
		require.NoError(t, compileOracle(t, edited.OutputSchema).Validate(expected), typ)
	}
}

func TestATextThatIsInvalidForAnOptionalFieldIsAbsent(t *testing.T) {
	for _, leaf := range ruledLeaves {
		tag := reflect.StructTag(strings.Replace(leaf.tag, `validate:"`, `validate:"omitnil,`, 1))
		if tag.Get("binding") != "" {
			continue // which requires the field
		}
		typ := reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.PointerTo(reflect.TypeOf(leaf.values[0])), Tag: tag}})
		h := withHandles(t, typ)
		for _, text := range []string{"", "null"} {
			arguments, _ := json.Marshal(map[string]string{"V": text})
			fits := compileOracle(t, h.InputSchema).Validate(parsed(t, arguments)) == nil
			accepted, err := h.Accept(arguments, nil)
			require.NoError(t, err, "%v with %s", typ, arguments)
			require.Equal(t, !fits, reflect.ValueOf(accepted.Value).Elem().IsZero(), "%v with %s", typ, arguments)
		}
	}
}
