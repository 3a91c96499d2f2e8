package jsontree_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

func FuzzParseAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		` {"a":[1,-0.5e+3,true,false,null],"b":{},"a":[]} `, `"\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00\ud83d é"`, `0`, "\"\xff\"",
		`{"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1,"j":1,"k":1,"l":1,"m":1,"n":1,"o":1,"p":1,"a":2,"q":1}`,
		``, `[1,]`, `[,1]`, `{"a":1,}`, `{"a" 1}`, `{a:1}`, `[1 2]`, `01`, `1.`, `-`, `1e`, `tru`, `nullx`, `"\x"`, `"\u12"`,
		`"\u+123"`, "\"\n\"", `"`, "1\x00", `[}`,
	} {
		f.Add([]byte(seed))
	}
	decode := func(t *testing.T, text []byte) (v any) {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&v))
		return v
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		v, err := jsontree.Parse(text, jsontree.DocumentDepth)
		if errors.Is(err, jsontree.ErrTooDeep) {
			return
		}
		require.Equal(t, json.Valid(text), err == nil, err)
		if err == nil && utf8.Valid(text) {
			require.Equal(t, decode(t, text), decode(t, v.JSON()))
		}
	})
}
