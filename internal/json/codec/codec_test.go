package codec

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

type (
	Embedded struct {
		F0    string `json:"f0"`
		Extra int16
	}
	ring struct {
		Next *ring
		Name string `jsonschema:"-"`
	}
)

var leaves = []any{
	false, "", 0, int8(0), int32(0), uint16(0), uint64(0), 0.0, float32(0), []byte{}, json.Number(""), json.RawMessage{},
	time.Time{}, time.Second, netip.Addr{}, sql.NullString{}, ring{}, []any{}, map[string]any{},
}

// A generator makes types, and values of them.
type generator struct{ *rand.Rand }

func newGenerator() generator { return generator{rand.New(rand.NewPCG(2027, 4))} }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) anyType(depth int) reflect.Type {
	if depth == 0 || g.IntN(2) == 0 {
		return reflect.TypeOf(pick(g, leaves...))
	}
	elem := g.anyType(depth - 1)
	key := pick(g, reflect.TypeFor[string](), reflect.TypeFor[int8]())
	return pick(g, reflect.SliceOf(elem), reflect.ArrayOf(2, elem), reflect.PointerTo(elem), reflect.MapOf(key, elem), g.structType(depth-1))
}

func (g generator) structType(depth int) reflect.Type {
	var fields []reflect.StructField
	for i := range 1 + g.IntN(5) {
		tag := fmt.Sprintf(`json:"f%d%s"`, i, pick(g, "", "", "", ",omitempty", ",omitempty", ",omitzero", ",string"))
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: g.anyType(depth), Tag: reflect.StructTag(tag)})
	}
	if g.IntN(4) == 0 {
		embedded := pick(g, reflect.TypeFor[Embedded](), reflect.TypeFor[*Embedded]())
		fields = append(fields, reflect.StructField{Name: "Embedded", Anonymous: true, Type: embedded})
	}
	return reflect.StructOf(fields)
}

func (g generator) fill(v reflect.Value, depth int) {
	if depth == 0 || g.IntN(5) == 0 {
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(g.Int64N(2e9), 0).UTC()
	case *netip.Addr:
		*p = netip.IPv6Loopback()
	case *json.Number:
		*p = "-2.5"
	case *json.RawMessage:
		*p = []byte(`{"a":[1]}`)
	case *any:
		*p = pick[any](g, "a", 1.5, -3, true, []string{"a"}, &Embedded{Extra: 1}, map[string]any{"k": nil})
	default:
		g.fillKind(v, depth)
	}
}

func (g generator) fillKind(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString(pick(g, "a", "é\"\n<"))
	case v.CanInt():
		v.SetInt(pick[int64](g, 5, -128, 1<<31-1, -77, 42, math.MinInt64+1))
	case v.CanUint():
		v.SetUint(pick[uint64](g, 5, 255, 1<<32-1, 9, math.MaxUint64))
	case v.CanFloat():
		v.SetFloat(pick(g, 19.99, -0.25, 0.001, 1e21))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		g.fill(v.Elem(), depth-1)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			g.fill(field, depth-1)
		}
	case kind == reflect.Map:
		key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		g.fill(key, 1)
		g.fill(elem, depth-1)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, elem)
	default:
		length := g.IntN(3)
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		}
		for i := range v.Len() {
			g.fill(v.Index(i), depth-1)
		}
	}
}

// forEachValue calls try with pointers to generated values.
func forEachValue(try func(pointer reflect.Value)) {
	g := newGenerator()
	for range 400 {
		t := g.structType(3)
		for range 5 {
			pointer := reflect.New(t)
			g.fill(pointer.Elem(), 7)
			try(pointer)
		}
	}
}

func TestWhatAToolEncodesDecodesToTheSameJSON(t *testing.T) {
	encodedCount := 0
	forEachValue(func(pointer reflect.Value) {
		expected, err := Marshal(Outputs, pointer.Interface())
		typeName := pointer.Type().String()
		if err != nil || strings.Contains(typeName, "codec.ring") || strings.Contains(typeName, "*jsontext.Value") {
			return // an unsafe integer, a string under ",string", a hidden field, or a pointer to null
		}
		encodedCount++
		v, err := jsontree.Read(string(expected), jsontree.DocumentDepth)
		require.NoError(t, err)
		decoded := reflect.New(pointer.Type().Elem())
		require.NoError(t, DecodeLoosely(Inputs.Of(decoded.Type().Elem()), v, decoded.Elem()), "%s", expected)
		actual, err := Marshal(Outputs, decoded.Interface())
		require.NoError(t, err)
		require.JSONEq(t, string(expected), string(actual), pointer.Type())
	})
	assert.Greater(t, encodedCount, 700)
}

func TestTheStandardRulesAreThoseOfEncodingJSON(t *testing.T) {
	forEachValue(func(pointer reflect.Value) {
		expected, err := json.Marshal(pointer.Interface())
		require.NoError(t, err)
		actual, err := MarshalStandard(pointer.Interface())
		require.NoError(t, err, pointer.Type())

		theirs, ours, again := reflect.New(pointer.Type()), reflect.New(pointer.Type()), reflect.New(pointer.Type())
		require.NoError(t, json.Unmarshal(expected, theirs.Interface()))
		require.NoError(t, json.Unmarshal(actual, again.Interface()))
		require.NoError(t, UnmarshalStandard(expected, ours.Interface()), "%s", expected)
		require.Equal(t, theirs.Interface(), again.Interface(), "%s\n%s", expected, actual)
		require.Equal(t, theirs.Interface(), ours.Interface(), "%s", expected)
	})
}

func TestEncodingStopsAtACycle(t *testing.T) {
	loop := &ring{}
	loop.Next = loop
	_, err := Marshal(Outputs, loop)
	assert.ErrorContains(t, err, "point to itself")
}

func TestDecodingStaysWithinItsMemoryBudget(t *testing.T) {
	v, err := jsontree.Read(`[{"a":1},{"a":2}]`, 9)
	require.NoError(t, err)
	for _, dst := range []any{new(any), new([]map[string]int), new([]*struct{ A [99]int })} {
		target := reflect.ValueOf(dst).Elem()
		_, err := Decode(Inputs.Of(target.Type()), v, target, 200, nil)
		assert.ErrorIs(t, err, ErrMemoryLimit, target.Type())
	}
}

type product struct {
	ID, Title string
	Price     int
	Rating    float64
	InStock   bool
	Tags      []string
}

func thousandProducts() []product {
	products := make([]product, 1000)
	for i := range products {
		products[i] = product{"p1", "A stoneware mug", 1200 + i, 4.5, true, []string{"mugs", "gifts"}}
	}
	return products
}

// Run the benchmarks in a browser, with "webmcp test -bench code".

func BenchmarkEncode(b *testing.B) {
	products := reflect.ValueOf(new(thousandProducts())).Elem()
	var buffer []byte
	for b.Loop() {
		buffer, _ = Append(buffer[:0], Outputs.Of(products.Type()), products, nil)
	}
}

func BenchmarkDecode(b *testing.B) {
	text, _ := json.Marshal(thousandProducts())
	v, _ := jsontree.Read(string(text), jsontree.DocumentDepth)
	for b.Loop() {
		dst := reflect.ValueOf(new([]product)).Elem()
		_ = DecodeLoosely(Inputs.Of(dst.Type()), v, dst)
	}
}

func TestTimesAndStringsAreWrittenAsByEncodingJSON(t *testing.T) {
	g := newGenerator()
	for range 3000 {
		moment := time.Unix(g.Int64N(3e11)-4e10, pick(g, 0, 1, 5e8, 120, g.Int64N(1e9))).In(pick(g, time.UTC, time.UTC, time.FixedZone("", 5400)))
		text := strings.Repeat("a", g.IntN(20)) + string(rune(g.IntN(0x90))) + strings.Repeat("~", g.IntN(20))
		values := reflect.ValueOf(&[]any{moment, text}).Elem()
		expected, expectedErr := json.Marshal(values.Interface())
		actual, err := Append(make([]byte, 0, 256), Outputs.Of(values.Type()), values, nil)
		require.Equal(t, expectedErr != nil, err != nil, moment)
		if err == nil {
			require.JSONEq(t, string(expected), string(actual))
		}
	}
}

// A lean module has no extensions unless NeedsExtensions asks for them, so a type that it overlooks would panic here.
func TestATypeThatNeedsNoExtensionsCallsNone(t *testing.T) {
	g := newGenerator()
	basicCount := 0
	for range 3000 {
		value := reflect.New(g.structType(2)).Elem()
		output, input := Outputs.Of(value.Type()), Inputs.Of(value.Type())
		if output.Contains(NeedsExtensions) || input.Contains(NeedsExtensions) {
			continue
		}
		basicCount++
		g.fill(value, 5)
		text, problem := new(encoder).appendValue(nil, output, addressOf(value), 0)
		if problem == nil {
			v, err := jsontree.Read(string(text), jsontree.DocumentDepth)
			require.NoError(t, err)
			d := decoder{memoryBudget: math.MaxInt}
			d.decodeValue(input, v, reflect.New(value.Type()).Elem())
			require.NoError(t, d.errors.Err(), "%s", text)
		}
	}
	assert.Greater(t, basicCount, 100)
}
