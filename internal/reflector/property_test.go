//go:build !js

package reflector_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	oracle "github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// These tests generate types and values, and let an independent validator and
// encoding/json verify the outcome.

type (
	branch struct {
		Label string             `json:"label" jsonschema:"default=leaf"`
		Kids  []*branch          `json:"kids,omitempty"`
		Named map[string]*branch `json:"named,omitempty"`
	}
	Promoted struct {
		F0    bool `json:"f_0"`
		Extra int8 `json:"extra"`
	}
)

var leaves = []struct {
	value any
	tags  []string
}{
	{false, []string{"default=true"}},
	{"", []string{"enum=red,enum=Blue", "minLength=1,maxLength=3", "pattern=^[a-z]{1,3}$", "default=x", "format=date"}},
	{0, []string{"minimum=1,maximum=9", "default=5", "multipleOf=5", "enum=0,enum=5"}},
	{0.0, []string{"exclusiveMinimum=0", "default=1.5"}},
	{int8(0), nil}, {uint16(0), nil}, {int32(0), nil}, {uint64(0), nil}, {float32(0), nil},
	{[]byte{}, nil}, {time.Time{}, nil}, {netip.Addr{}, nil}, {json.Number(""), nil}, {branch{}, nil},
	{[]string{}, []string{"uniqueItems", "minItems=1,enum=red,enum=Blue", "default=a,default=b"}},
	{[]any{}, nil},
}

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) anyType(depth int) (t reflect.Type, tag string) {
	if depth == 0 || g.IntN(5) < 3 {
		leaf := pick(g, leaves...)
		return reflect.TypeOf(leaf.value), pick(g, append([]string{""}, leaf.tags...)...)
	}
	elem, _ := g.anyType(depth - 1)
	return pick(g, reflect.SliceOf(elem), reflect.ArrayOf(2, elem), reflect.PointerTo(elem), g.structType(depth-1),
		reflect.MapOf(pick(g, reflect.TypeFor[string](), reflect.TypeFor[int8](), reflect.TypeFor[uint32]()), elem)), ""
}

func (g generator) structType(depth int) reflect.Type {
	var fields []reflect.StructField
	for i := range 1 + g.IntN(4) {
		t, tag := g.anyType(depth)
		option := pick(g, "", "", ",omitempty", ",omitzero")
		if tag == "" && t.Kind() <= reflect.Uint64 && g.IntN(4) == 0 {
			option = ",string"
		} else if t.Kind() == reflect.Pointer && g.IntN(4) == 0 {
			tag = "nullable"
		}
		fields = append(fields, reflect.StructField{
			Name: fmt.Sprint("F", i), Type: t, Tag: reflect.StructTag(fmt.Sprintf(`json:"f_%d%s" jsonschema:%q`, i, option, tag)),
		})
	}
	if g.IntN(5) == 0 {
		fields = append(fields, reflect.StructField{Name: "Promoted", Anonymous: true,
			Type: pick(g, reflect.TypeFor[Promoted](), reflect.TypeFor[*Promoted]())})
	}
	return reflect.StructOf(fields)
}

func (g generator) fill(v reflect.Value, depth int) {
	if depth == 0 || g.IntN(6) == 0 {
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(g.Int64N(2e9), 0).UTC()
	case *netip.Addr:
		*p = netip.MustParseAddr(pick(g, "::1", "10.0.0.1"))
	case *json.Number:
		*p = pick[json.Number](g, "1", "-2.5")
	case *any:
		*p = pick[any](g, "a", 1.5, true, int8(-3), new(7), [1]*int{new(8)}, Promoted{Extra: 1},
			map[string]any{"k": nil, "j": []string{"a"}}, map[int]bool{1: true})
	case *string:
		*p = pick(g, "red", "Blue", "abc", "5", "2027-01-02", "é\"\n")
	case *bool:
		*p = true
	default:
		g.fillKind(v, depth)
	}
}

func (g generator) fillKind(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(pick[int64](g, 5, 1, -128, 127, 1<<31-1))
	case v.CanUint():
		v.SetUint(pick[uint64](g, 5, 255, 1<<32-1))
	case v.CanFloat():
		v.SetFloat(pick(g, 1.5, -0.25, 1e-7, 1e21))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		g.fill(v.Elem(), depth)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			g.fill(field, depth-1)
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range g.IntN(3) {
			key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			g.fill(key, 1)
			g.fill(elem, depth-1)
			v.SetMapIndex(key, elem)
		}
	default:
		n := g.IntN(3)
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			g.fill(v.Index(i), depth-1)
		}
	}
}

// mutate inserts typical agent mistakes at random positions.
func (g generator) mutate(v *jsontree.Value) {
	for i := range v.Items {
		g.mutate(&v.Items[i])
	}
	switch g.IntN(40) {
	case 0, 1:
		v.Become(jsontree.Str(string(v.JSON())))
	case 2:
		v.Become(pick(g, jsontree.Value{}, jsontree.Str(""), jsontree.Num(300), jsontree.Num(-1), jsontree.Num(0.5), jsontree.Obj(),
			jsontree.List()))
	case 3:
		v.Key = strings.ToUpper(v.Key)
	case 4:
		if v.Kind == jsontree.String {
			v.Text = strings.ToLower(v.Text)
		}
	case 5:
		v.Items = v.Items[:len(v.Items)/2]
	}
}

// A subject is a handler of a generated type, with an oracle for its arguments.
type subject struct {
	*handler.Handler
	typ       reflect.Type
	validator *validate.Schema
	input     *oracle.Schema
}

func newSubject(t testing.TB, typ reflect.Type) *subject {
	h := handlerFor(typ)
	require.NoError(t, h.Err, typ)
	return &subject{Handler: h, typ: typ, validator: validate.Load(h.InputSchema, "#"), input: compileOracle(t, h.InputSchema)}
}

func compileOracle(t testing.TB, schema []byte) *oracle.Schema {
	compiler := oracle.NewCompiler()
	compiler.AssertFormat()
	require.NoError(t, compiler.AddResource("urn:schema", parsed(t, schema)))
	compiled, err := compiler.Compile("urn:schema")
	require.NoError(t, err, "%s", schema)
	return compiled
}

func parsed(t testing.TB, text []byte) any {
	v, err := oracle.UnmarshalJSON(bytes.NewReader(text))
	require.NoError(t, err, "%s", text)
	return v
}

// shapeOf strips the constraints that are only the author's promise.
func shapeOf(v *jsontree.Value) {
	const constraints = "enum minLength maxLength pattern format minimum maximum exclusiveMinimum multipleOf uniqueItems minItems"
	for _, keyword := range strings.Fields(constraints) {
		v.Delete(keyword)
	}
	for i := range v.Items {
		shapeOf(&v.Items[i])
	}
}

// withoutEmpties drops the difference between nil, empty and absent.
func withoutEmpties(v any) any {
	kept := map[string]any{}
	keep := func(key string, part any) {
		if part = withoutEmpties(part); part != nil {
			kept[key] = part
		}
	}
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			keep(key, member)
		}
	case []any:
		for i, element := range v {
			keep(fmt.Sprint(i), element)
		}
	default:
		if v != "" {
			return v
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

// onlyAdds reports whether after is before with nothing changed, members added aside.
func onlyAdds(before, after *jsontree.Value) bool {
	if after == nil || before.Kind != after.Kind || before.Text != after.Text {
		return false
	}
	if before.Kind == jsontree.Array && len(before.Items) != len(after.Items) {
		return false
	}
	for i := range before.Items {
		counterpart := after.Get(before.Items[i].Key)
		if before.Kind == jsontree.Array {
			counterpart = &after.Items[i]
		}
		if !onlyAdds(&before.Items[i], counterpart) {
			return false
		}
	}
	return true
}

// try sends arguments, and holds the outcome to every property. It reports
// whether they were valid as sent, and whether the handler ran.
func (s *subject) try(t testing.TB, sent *jsontree.Value) (valid, ran bool) {
	text := sent.JSON()
	about := fmt.Sprintf("type %v\nschema %s\nsent %s", s.typ, s.InputSchema, text)
	valid = s.input.Validate(parsed(t, text)) == nil
	checked, _, err := s.validator.Arguments(text)
	if valid {
		require.NoError(t, err, about)
		require.True(t, onlyAdds(sent, new(checked.Tree())), "repair changed a valid input to %s\n%s", checked.JSON(), about)
	}
	accepted, rejection := s.Accept(text, nil)
	if err != nil {
		require.Error(t, rejection, about)
		return valid, false
	}
	require.NoError(t, s.input.Validate(parsed(t, checked.JSON())), about)
	if rejection != nil {
		require.Regexp(t, `base64|is not valid: ParseAddr|once rounded`, rejection.Error(),
			"only the stated exceptions may be rejected\n%s", about)
		return valid, false
	}
	// What middleware is shown fits the schema, and encoding/json reads it as the handler gets it.
	require.NoError(t, s.input.Validate(parsed(t, accepted.JSON())), about)
	for _, text := range [][]byte{accepted.JSON(), checked.JSON()} {
		expected := reflect.New(s.typ).Interface()
		err := json.Unmarshal(text, expected)
		if err != nil && !bytes.Equal(text, accepted.JSON()) && strings.Contains(err.Error(), "parsing time") {
			continue // we take "t" and "z"
		}
		require.NoError(t, err, about)
		require.Equal(t, expected, accepted.Value, about)
	}
	return valid, true
}

func TestProperties(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(2027, 1))}
	var valid, repaired, rejected int
	for range 300 {
		s := newSubject(t, g.structType(3))
		published, err := jsontree.Parse(s.OutputSchema, jsontree.DocumentDepth)
		require.NoError(t, err)
		shapeOf(&published)
		output := compileOracle(t, published.JSON())
		for range 8 {
			value := reflect.New(s.typ)
			g.fill(value.Elem(), 6)
			before, _ := json.Marshal(value.Interface())
			result, err := s.Encode(value.Interface(), nil)
			require.NoError(t, err)
			require.NoError(t, output.Validate(parsed(t, result)), "type %v\nresult %s", s.typ, result)
			reread := reflect.New(s.typ).Interface()
			require.NoError(t, json.Unmarshal(result, reread))
			again, _ := json.Marshal(reread)
			require.Equal(t, withoutEmpties(parsed(t, before)), withoutEmpties(parsed(t, again)), "the result is not the value: %s", result)
			after, _ := json.Marshal(value.Interface())
			require.Equal(t, before, after, "the handler's data changed")

			for round := range 4 {
				sent, _ := jsontree.Parse(result, jsontree.DocumentDepth)
				if round > 0 {
					g.mutate(&sent)
				}
				switch wasValid, ran := s.try(t, &sent); {
				case wasValid:
					valid++
				case ran:
					repaired++
				default:
					rejected++
				}
			}
		}
	}
	t.Logf("%d valid, %d repaired, %d rejected", valid, repaired, rejected)
	require.Greater(t, min(valid, repaired, rejected), 500, "the generator must reach each outcome")
}
