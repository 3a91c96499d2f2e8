package handler

import (
	"errors"
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/verify"
)

// A Schema is the published schema of a handler's In or Out, with what its calls need to know.
type Schema struct {
	JSON  []byte
	Shape *typeinfo.Shape
	// Wrapped says that an output goes under "result".
	Wrapped bool
	// NeedsRecheck says that an output's Go type does not guarantee its shape.
	NeedsRecheck bool
	// RanUserCode and Notes are as in [verify.Result].
	RanUserCode bool
	Notes       []string
}

// Finish makes a draft of root into the schema to publish.
func Finish(root *typeinfo.Shape, draft verify.Draft, opts verify.Options) (*Schema, error) {
	isInput := root.Set.Dir == typeinfo.Input
	if isInput && !isObjectType(root.Target().Type) {
		return nil, newNonObjectError(root)
	}
	verified, err := verify.Finish(root, draft, opts)
	if err != nil {
		return nil, err
	}
	s := &Schema{Shape: verified.Shape, RanUserCode: verified.RanUserCode, Notes: verified.Notes}
	if isInput {
		if schematree.TypesOf(&verified.Tree) != schematree.Object {
			return nil, newNonObjectError(root)
		}
		s.JSON = publishInput(&verified.Tree)
		return s, nil
	}
	if target := verified.Shape.Target(); target.Field("isError") != nil {
		return nil, errors.New(target.Type.Name() + "." + target.Field("isError").Go.Name + ": " + errOwnIsError.Error() +
			`. If the type is not yours, put it in a field, or pass webmcp.WithOutput("isError", nil)`)
	}
	s.NeedsRecheck = verified.NeedsRecheck
	s.Wrapped = envelope.Wraps(root, &verified.Tree)
	s.JSON, err = publishOutput(&verified.Tree, s.Wrapped)
	return s, err
}

func isObjectType(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Map && t.Key().Kind() == reflect.String
}

func newNonObjectError(root *typeinfo.Shape) error {
	return errors.New("the input type " + root.Type.String() +
		" is not a JSON object; use a struct or a map with string keys, which may hold it")
}

// publishInput gives a schema the "properties" that some providers insist on.
func publishInput(tree *jsontree.Value) []byte {
	if tree.Get("properties") == nil {
		tree.Set("properties", jsontree.Obj())
	}
	return tree.JSON()
}

func publishOutput(tree *jsontree.Value, wrapped bool) ([]byte, error) {
	if !wrapped && tree.Get("properties").Get("isError") != nil {
		return nil, errOwnIsError
	}
	return envelope.OutputSchema(tree, wrapped), nil
}
