package codec

import (
	"errors"
	"math"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// AppendRaw appends JSON that other code wrote, if JavaScript can read it whole.
func AppendRaw(b, data []byte) ([]byte, error) {
	var e encoder
	b, problem := e.appendRaw(b, string(data))
	if problem != nil && problem.steps == nil {
		return nil, errors.New(problem.reason)
	}
	return b, problem.err()
}

func (e *encoder) appendRaw(b []byte, text string) ([]byte, *encodeError) {
	v, err := jsontree.Read(text, jsontree.DocumentDepth)
	if err != nil {
		return nil, newEncodeError("is not valid JSON: " + err.Error())
	}
	if !e.standard {
		if problem := findUnsafeNumber(v); problem != nil {
			return nil, problem
		}
	}
	return v.Append(b), nil
}

// findUnsafeNumber finds a number that JavaScript would change.
func findUnsafeNumber(v jsontree.Node) *encodeError {
	switch {
	case v.IsUnsafeInteger():
		return newEncodeError(diagnostic.UnsafeInteger)
	case v.Kind() == jsontree.Number && math.IsInf(v.Float(), 0):
		return newEncodeError("is too large for JavaScript")
	}
	for m := v.FirstMember(); m.Exists(); m = m.Next() {
		if problem := findUnsafeNumber(m.Value); problem != nil {
			return problem.within(diagnostic.Member(m.Name.Text()))
		}
	}
	index := 0
	for element := v.First(); element.Exists(); element = element.Next() {
		if problem := findUnsafeNumber(element); problem != nil {
			return problem.within(diagnostic.Element(index))
		}
		index++
	}
	return nil
}
