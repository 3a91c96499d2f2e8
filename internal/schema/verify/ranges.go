package verify

import (
	"math"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// verifyRange publishes the values that a scalar type can hold.
func (f *verifier) verifyRange(s *typeinfo.Shape, v *jsontree.Value) {
	switch {
	case v.Get("enum") != nil || v.Get("const") != nil: // verifyEnum has tried each choice
	case !s.Quoted:
		low, high := bounds(s)
		if f.dir == typeinfo.Output && s.Kind == typeinfo.Float {
			return
		}
		f.verifyBound(s, v, "minimum", "exclusiveMinimum", low, -1)
		f.verifyBound(s, v, "maximum", "exclusiveMaximum", high, +1)
	case s.Kind == typeinfo.Bool:
		v.Set("enum", jsontree.List(jsontree.Str("true"), jsontree.Str("false")))
	case s.Kind == typeinfo.Int || s.Kind == typeinfo.Uint:
		schematree.Constrain(v, "pattern", jsontree.Str(integerPattern(s)))
	case f.dir == typeinfo.Input:
		schematree.Constrain(v, "pattern", jsontree.Str(`^-?(0|[1-9][0-9]{0,37})(\.[0-9]+)?$`))
	}
}

// bounds returns the range of a type, infinite where JavaScript's is narrower.
func bounds(s *typeinfo.Shape) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	if s.Kind == typeinfo.Uint {
		low = 0
	}
	isNumber := s.Kind == typeinfo.Int || s.Kind == typeinfo.Uint || s.Kind == typeinfo.Float
	if !isNumber || s.Type.Bits() == 64 {
		return low, high
	}
	size := float64(uint64(1) << s.Type.Bits())
	switch s.Kind {
	case typeinfo.Int:
		return -size / 2, size/2 - 1
	case typeinfo.Uint:
		return 0, size - 1
	}
	const maxFloat32 = 3.4028235e38 // as a float32 is written, which rounds to the largest one
	return -maxFloat32, maxFloat32
}

// verifyBound adds the type's own bound on one side, unless v has a tighter one.
// side is -1 for the lower bound, and +1 for the upper.
func (f *verifier) verifyBound(s *typeinfo.Shape, v *jsontree.Value, inclusive, exclusive string, bound, side float64) {
	isBeyond := func(given *jsontree.Value) bool { return side*given.Float() > side*bound }
	if math.IsInf(bound, 0) {
		return
	}
	if given := v.Get(inclusive); given.Is(jsontree.Number) && isBeyond(given) {
		f.fail(inclusive, " is ", given.Text, ", but ", s.Type.String(), " stops at ", jsontree.Num(bound).Text, "; use a wider type")
	}
	if given := v.Get(exclusive); v.Get(inclusive) == nil && (given == nil || isBeyond(given)) {
		v.Set(inclusive, jsontree.Num(bound))
	}
}

// integerPattern matches the decimal forms of an integer type, one for each
// value. For 64 bits it counts digits, since the exact pattern is too long to
// be of use to a model.
func integerPattern(s *typeinfo.Shape) string {
	low, high := bounds(s)
	switch {
	case math.IsInf(low, 0):
		return `^(0|-?[1-9][0-9]{0,18})$`
	case math.IsInf(high, 0):
		return `^(0|[1-9][0-9]{0,19})$`
	case low == 0:
		return "^(0|" + rangePattern(high) + ")$"
	}
	return "^(0|-?(" + rangePattern(high) + ")|" + jsontree.Num(low).Text + ")$"
}

// rangePattern matches the integers from 1 to limit, which has three digits or more.
func rangePattern(limit float64) string {
	digits := jsontree.Num(limit).Text
	forms := []string{"[1-9][0-9]{0," + strconv.Itoa(len(digits)-2) + "}"}
	for i := range len(digits) {
		lowest := byte('0')
		if i == 0 {
			lowest = '1'
		}
		if digits[i] > lowest {
			class := string([]byte{'[', lowest, '-', digits[i] - 1, ']'})
			forms = append(forms, digits[:i]+class+"[0-9]{"+strconv.Itoa(len(digits)-i-1)+"}")
		}
	}
	return strings.Join(append(forms, digits), "|")
}
