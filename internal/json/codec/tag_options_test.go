//go:build !js

package codec

import (
	"encoding/json"
	"encoding/json/jsontext"
	"go/build"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// findInStandardSource returns the first submatches of pattern in the files of
// this toolchain's encoding/json and encoding/json/v2 that contain marker.
func findInStandardSource(t *testing.T, marker, pattern string) (matches []string) {
	t.Helper()
	for _, glob := range []string{"*.go", "v2/*.go"} {
		paths, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src/encoding/json", glob))
		require.NoError(t, err)
		for _, path := range paths {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			if strings.HasSuffix(path, "_test.go") || !strings.Contains(string(source), marker) {
				continue
			}
			for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(source), -1) {
				matches = append(matches, match[1])
			}
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

var (
	taggedValues = []any{
		0, 7, new(7), "", "a", true, 1.5, []byte{1}, []int(nil), []int{}, time.Unix(9, 0).UTC(), time.Second, json.Number("1"),
		Embedded{Extra: 1}, &Embedded{F0: "a"}, (*Embedded)(nil), map[string]int(nil), map[string]int{"k": 1, "other": 2},
		&map[string]int{"k": 1}, map[int]int{1: 1}, jsontext.Value(`{"k":1}`),
	}
	taggedInputs = []string{`{"MAXPRICE":7}`, `{"max_price":7}`, `{"MaxPrice":"7"}`, `{"MaxPrice":"null"}`, `{"k":1,"extra":2,"OTHER":3}`}
)

// requireTagAgrees compares both directions with encoding/json, for a field that has the json tag and each of values.
func requireTagAgrees(t *testing.T, tag string, values ...any) {
	t.Helper()
	for _, value := range values {
		structType := reflect.StructOf([]reflect.StructField{
			{Name: "Other", Type: reflect.TypeFor[int](), Tag: `json:"other"`},
			{Name: "MaxPrice", Type: reflect.TypeOf(value), Tag: reflect.StructTag("json:" + strconv.Quote(tag))},
		})
		pointer := reflect.New(structType)
		pointer.Elem().Field(1).Set(reflect.ValueOf(value))
		expected, expectedErr := json.Marshal(pointer.Interface())
		actual, err := MarshalStandard(pointer.Interface())
		require.Equal(t, expectedErr != nil, err != nil, "%v: %v, %v", structType, expectedErr, err)
		if err == nil {
			require.JSONEq(t, string(expected), string(actual), structType)
		}
		for _, input := range append([]string{string(expected)}, taggedInputs...) {
			theirs, ours := reflect.New(structType).Interface(), reflect.New(structType).Interface()
			expectedErr, err := json.Unmarshal([]byte(input), theirs), UnmarshalStandard([]byte(input), ours)
			require.Equal(t, expectedErr != nil, err != nil, "%v, %s: %v, %v", structType, input, expectedErr, err)
			if err == nil {
				require.Equal(t, theirs, ours, input)
			}
		}
	}
}

// The candidates come from the toolchain's source, so this fails if a new Go release acts on a new option.
func TestEveryOptionInTheStandardTagParserAgrees(t *testing.T) {
	t.Parallel()
	words := findInStandardSource(t, `("json")`, `"(\w+)"`)
	require.Subset(t, words, []string{"omitempty", "embed", "case", "strict", "format"}, "the tag parser has moved")
	for _, key := range words {
		requireTagAgrees(t, ","+key, taggedValues...)
		for _, value := range words {
			requireTagAgrees(t, ","+key+":"+value, 7)
		}
	}
}

func TestTagNamesAndCombinedOptionsAgree(t *testing.T) {
	t.Parallel()
	names := []string{"", "maxPrice", "price€", "-", "other", "a b", "a'b", "'a'", `1"`, "<&>", "$ref", "😀"}
	options := []string{
		"", "omitempty", "omitzero", "string", "embed", "case:strict", "case:ignore", "format:unix", "omitempty ", " string", "inline",
	}
	g := newGenerator()
	for _, name := range names {
		requireTagAgrees(t, name, taggedValues...)
		for range 12 {
			requireTagAgrees(t, name+","+pick(g, options...)+","+pick(g, options...), taggedValues...)
		}
	}
}

func TestTheStandardPackageCallsNoUnknownMethod(t *testing.T) {
	t.Parallel()
	known := []string{
		"Marshaler", "MarshalerTo", "Unmarshaler", "UnmarshalerFrom",
		"encoding.TextAppender", "encoding.TextMarshaler", "encoding.TextUnmarshaler",
	}
	assert.Equal(t, known, findInStandardSource(t, "func makeMethodArshaler", `reflect\.TypeFor\[([\w.]+)\]`))
}

func TestMapKeysAndByteSlicesAgree(t *testing.T) {
	t.Parallel()
	for _, value := range []any{
		map[any]any{"a": 1, 2: 2}, map[float64]int{1.5: 1}, map[*time.Time]int{new(time.Unix(0, 0).UTC()): 1, nil: 2}, uintptr(3),
	} {
		expected, err := json.Marshal(value)
		require.NoError(t, err)
		actual, err := MarshalStandard(value)
		require.NoError(t, err, "%T", value)
		assert.Equal(t, string(expected), string(actual))
	}
	var data []byte
	require.NoError(t, UnmarshalStandard([]byte(`[1,2]`), &data))
	assert.Equal(t, []byte{1, 2}, data)
}
