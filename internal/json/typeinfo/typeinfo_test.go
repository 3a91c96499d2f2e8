package typeinfo_test

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

func input[T any]() *typeinfo.Shape {
	return (&typeinfo.Set{Dir: typeinfo.Input}).Of(reflect.TypeFor[T]())
}
func output[T any]() *typeinfo.Shape {
	return (&typeinfo.Set{Dir: typeinfo.Output}).Of(reflect.TypeFor[T]())
}

type readsItself struct{ N int }

func (*readsItself) UnmarshalJSON([]byte) error { return nil }

func TestKindsDependOnTheDirection(t *testing.T) {
	for expected, s := range map[typeinfo.Kind]*typeinfo.Shape{
		typeinfo.Time: input[time.Time](), typeinfo.Number: input[json.Number](), typeinfo.Text: input[netip.Addr](),
		typeinfo.Bytes: input[[]byte](), typeinfo.Array: input[[2]byte](), typeinfo.Unsupported: input[map[bool]int](),
		typeinfo.Custom: input[readsItself](), typeinfo.Struct: output[readsItself](),
	} {
		assert.Equal(t, expected, s.Kind, s.Type)
	}
	assert.Equal(t, typeinfo.Struct, input[readsItself]().Like.Kind)
	assert.JSONEq(t, `{"type":"integer"}`, input[big.Int]().Form.Schema)
}

func TestFieldsAreThoseOfEncodingJSON(t *testing.T) {
	type Inner struct {
		Shadowed, Promoted int
		Tagged             int `json:"Rival"`
	}
	type Other struct{ Rival int }
	type outer struct {
		Shadowed string
		*Inner
		Other
		Optional int `json:"optional,omitempty"`
		Skipped  int `json:"-"`
		Hidden   int `jsonschema:"-"`
	}
	omittable := map[string]bool{}
	for _, f := range input[outer]().Fields {
		omittable[f.Go.Name] = f.CanBeOmitted()
	}
	assert.Equal(t, map[string]bool{"Shadowed": false, "Promoted": true, "Tagged": true, "Optional": true}, omittable)
	assert.NotNil(t, (&typeinfo.Set{Standard: true}).Of(reflect.TypeFor[outer]()).Field("Hidden"), "encoding/json knows nothing of schemas")
}

func TestATypeThatWouldLoseDataIsRejected(t *testing.T) {
	for _, s := range []*typeinfo.Shape{output[error](), output[url.URL](), output[struct{ n int }](), input[json.Marshaler]()} {
		assert.NotEmpty(t, s.Rejection, s.Type)
	}
	for _, s := range []*typeinfo.Shape{output[json.Marshaler](), output[struct{}](), input[any]()} {
		assert.Empty(t, s.Rejection, s.Type)
	}
}

func TestATypeMayBeConvertedToItself(t *testing.T) {
	text := reflect.TypeFor[string]()
	set := &typeinfo.Set{Codecs: map[reflect.Type]*typeinfo.Codec{text: {Wire: reflect.PointerTo(text)}}}
	s := set.Of(text)
	require.Equal(t, typeinfo.Converted, s.Kind)
	assert.Equal(t, typeinfo.String, s.Target().Kind)
	assert.True(t, s.CanBeMissing())
}
