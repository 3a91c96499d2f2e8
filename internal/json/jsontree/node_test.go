package jsontree_test

import (
	"hash/maphash"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

func read(t *testing.T, text string) jsontree.Node {
	t.Helper()
	root, err := jsontree.Read(text, jsontree.DocumentDepth)
	require.NoError(t, err)
	return root
}

func TestADocumentCanBeChangedInPlace(t *testing.T) {
	root := read(t, `{"a":"5","b":[1],"c":null,"d":{}}`)
	untouched := root.Clone()
	root.Get("a").Retype(jsontree.Number)
	root.Get("b").First().Become(read(t, `{"x":["\n"]}`))
	root.Get("d").AddAfter(jsontree.Member{}, "e", jsontree.Scalar(jsontree.Bool, "true"))
	root.Filter(func(m jsontree.Member) bool { return m.Value.Kind() != jsontree.Null })
	root.FirstMember().Name.Set(jsontree.String, "z")
	assert.Equal(t, `{"z":5,"b":[{"x":["\n"]}],"d":{"e":true}}`, string(root.JSON()))
	assert.Equal(t, 3, root.Len())
	assert.Equal(t, `{"a":"5","b":[1],"c":null,"d":{}}`, string(untouched.JSON()))
}

func TestEqualValuesShareTheirCanonicalTextAndHash(t *testing.T) {
	seed := maphash.MakeSeed()
	groups := [][]string{
		{`{"a":1,"b":[0]}`, `{"b":[-0.0],"a":1e0}`}, {`{"a":[0],"b":1}`},
		{`[1,2]`}, {`[2,1]`}, {`"1"`, `"\u0031"`}, {`1`, `1.0`}, {`[]`}, {`{}`}, {`[[]]`}, {`null`}, {`"null"`},
	}
	for i, group := range groups {
		for j, other := range groups {
			a, b := read(t, group[0]), read(t, other[len(other)-1])
			assert.Equal(t, i == j, a.Canonical() == b.Canonical(), "%s %s", group, other)
			assert.Equal(t, i == j, a.Hash(seed) == b.Hash(seed), "%s %s", group, other)
		}
	}
}

func TestASyntaxErrorNamesItsPlace(t *testing.T) {
	for text, expected := range map[string]string{
		`{"a":1,}`: `invalid character "}" after 7 bytes`,
		`[tru]`:    `invalid character "]" after 4 bytes`,
		`"a\x"`:    `invalid character "\\" after 2 bytes`,
		`{"a":`:    "unexpected end of the text",
	} {
		_, err := jsontree.Read(text, 9)
		assert.EqualError(t, err, expected)
	}
}

func TestTheDensestTextTakesSixTimesItsSize(t *testing.T) {
	text := "[" + strings.Repeat("0,", 10_000) + "0]"
	assert.LessOrEqual(t, read(t, text).Memory(), 6*len(text)+12)
}

func TestNumbersAreWrittenAsStrconvWould(t *testing.T) {
	random := rand.New(rand.NewPCG(2027, 3))
	for range 20_000 {
		n := random.Uint64() >> random.IntN(64)
		require.Equal(t, strconv.FormatUint(n, 10), string(jsontree.AppendUint(nil, n)))
		f := float64(n) / math.Pow10(random.IntN(5))
		require.Equal(t, strconv.FormatFloat(f, 'f', -1, 64), string(jsontree.AppendFloat(nil, f, 64)))
	}
}
