//go:build !js

package reflector_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// asJavaScript formats numbers as they would arrive from a browser. The oracle
// reads every digit, and so would differ on 1.0000000000000000001.
func asJavaScript(v *jsontree.Value) {
	if v.Kind == jsontree.Number {
		v.Text = jsontree.Num(max(-1e15, min(v.Float()+0, 1e15))).Text
	}
	if inner, err := jsontree.Parse([]byte(v.Content()), validate.MaxDepth); err == nil {
		asJavaScript(&inner)
		v.Text = string(inner.JSON())
	}
	for i := range v.Items {
		asJavaScript(&v.Items[i])
	}
}

func FuzzArguments(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(2027, 2))}
	subjects := make([]*subject, 32)
	for i := range subjects {
		subjects[i] = newSubject(f, g.structType(3))
		value := reflect.New(subjects[i].typ)
		g.fill(value.Elem(), 6)
		seed, err := subjects[i].Encode(value.Interface(), nil)
		require.NoError(f, err)
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, which uint8, arguments []byte) {
		s := subjects[int(which)%len(subjects)]
		_, _ = s.Accept(arguments, nil) // it must not panic
		if sent, err := jsontree.Parse(arguments, validate.MaxDepth); err == nil {
			asJavaScript(&sent)
			s.try(t, &sent)
		}
	})
}

func FuzzTags(f *testing.F) {
	values := []any{"", 0, uint8(0), 0.0, false, nil, new(""), []string{}, []int{}, [2]bool{}, map[string]int{}, time.Time{}, branch{}}
	for i, seed := range []string{
		`description=City, or ZIP,pattern=^[A-Z]{2,3}$`, `minimum=1, maximum=5,default=2`, `enum=1,enum=2`, `exclusiveMinimum=0,multipleOf=0.5`,
		`default=true`, `oneof_type=string;integer`, `nullable,format=email`, `uniqueItems,minItems=1,default=a,enum=a=b`, `type=array,example=1`,
		`anyof_required=a,required`, `the words`, `anchor=a,title=T,readOnly`, `oneof_ref=#/$defs/branch`,
	} {
		f.Add(uint8(i), seed, `maxProperties=3,x-a=b`, ``, `json:"v,omitempty"`)
		f.Add(uint8(i), seed, ``, ``, `json:"v,string"`)
	}
	for i, rules := range []string{
		`required,email,oneof=a 'b c'`, `omitempty,min=18,lt=99`, `required,lte=300`, `gt=0`, `required`, `omitnil,min=1`, `omitzero,url`,
		`unique,dive,omitempty,uuid`, `len=2,dive,oneof=1 2`, `dive,required`, `dive,keys,min=1,endkeys,required`,
	} {
		f.Add(uint8(i), ``, ``, rules, ``)
	}
	f.Fuzz(func(t *testing.T, which uint8, keywords, extras, rules, rest string) {
		tag := fmt.Sprintf("jsonschema:%q jsonschema_extras:%q validate:%q %s", keywords, extras, rules, rest)
		h := tagged(values[int(which)%len(values)], tag)
		if h.Err != nil {
			require.NotContains(t, h.Err.Error(), "panic while")
			require.Regexp(t, `^(input|output|branch|\.V)`, h.Err.Error(), "an error names its field")
			return
		}
		for _, schema := range [][]byte{h.InputSchema, h.OutputSchema} {
			tree, err := jsontree.Parse(schema, jsontree.DocumentDepth)
			require.NoError(t, err)
			_, err = validate.Compile(&tree)
			require.NoError(t, err, "%s", schema)
			require.NotContains(t, string(schema), `"enum":null`)
		}
		if _, _, err := validate.Load(h.InputSchema, "#").Arguments(nil); err == nil {
			_, err = h.Accept(nil, nil)
			require.NoError(t, err, "a default must decode: %s", h.InputSchema)
		}
	})
}
