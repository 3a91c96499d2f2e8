package envelope

import (
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A result is an object. This file holds the one rule for a value that is not:
// it goes as {"result": ...}. The published schema records the choice, and a
// reader goes by that.

// What comes before and after a wrapped value.
const (
	WrapStart = `{"result":`
	WrapEnd   = `}`
)

// Wraps reports whether values of the Go type s, under the schema value, are
// wrapped. s is nil for a tool without Go types.
//
// If the type writes an object of its own that would pass for the wrapper, Wraps
// adds a keyword to value that tells them apart.
func Wraps(s *typeinfo.Shape, value *jsontree.Value) bool {
	if schematree.TypesOf(value) != schematree.Object {
		return true
	}
	if s == nil {
		return false
	}
	target := s.Target()
	if kind := target.Type.Kind(); kind != reflect.Struct && kind != reflect.Map {
		return true
	}
	if target.Kind == typeinfo.Custom && describesWrapper(value) {
		value.Set("minProperties", jsontree.Num(1))
	}
	return false
}

// describesWrapper reports whether a schema is just what [OutputSchema] writes for the wrapper.
func describesWrapper(success *jsontree.Value) bool {
	const keywords = 4 // with "type"
	properties := success.Get("properties")
	if len(success.Items) != keywords || len(properties.Children()) != 1 || properties.Get("result") == nil {
		return false
	}
	return len(success.Get("required").Children()) == 1 && success.Get("additionalProperties").False()
}

// unwrap returns the part of a result to decode into the target shape s.
// published is the tool's output schema, or null if that is unknown.
func unwrap(result jsontree.Node, s *typeinfo.Shape, published *jsontree.Value) jsontree.Node {
	inside := result.Get("result")
	if !inside.Exists() || result.Len() != 1 {
		return result
	}
	ours := isOurs(published)
	saysWrapped := ours && describesWrapper(&published.Get("anyOf").Items[0])
	if s.Like != nil {
		s = s.Like
	}
	var wrapped bool
	switch s.Kind {
	case typeinfo.Map:
	case typeinfo.Struct:
		wrapped = saysWrapped && s.Field("result") == nil && s.Field("Result") == nil
	case typeinfo.Any, typeinfo.Custom:
		wrapped = saysWrapped || !ours
	default:
		wrapped = true
	}
	if wrapped {
		return inside
	}
	return result
}
