// Package webmcptest tests tools with plain go test, without a browser.
package webmcptest

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/contract/lint"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// Call calls the tool as an agent would, through its middleware and checks,
// with the context of t. The input and Out are as for [webmcp.ExecuteTool],
// except that a [json.RawMessage] is sent exactly as it is, and that the
// handler's codecs apply to both.
//
// A failed call is a [*webmcp.Error], and a definition error is returned too.
// The test fails if the result breaks the tool's output schema, value
// constraints included. A result that is too large for a model is logged as a warning.
func Call[Out any](t testing.TB, tool webmcp.Tool, input any) (Out, error) {
	t.Helper()
	var out Out
	if _, err := webmcp.Manifest(tool); err != nil {
		return out, err
	}
	h := handler.Of(tool.Handler)
	arguments, err := encodeArguments(h, input)
	if err != nil {
		return out, &webmcp.Error{Code: webmcp.CodeInvalidInput, Message: err.Error()}
	}
	if caller.From(t.Context()).Navigate == nil {
		t = WithNavigation(t, func(string) {})
	}
	transport := caller.From(t.Context())
	transport.Files = &attachment.Set{}
	result, err := tool.Call(caller.With(t.Context(), transport), arguments)
	if err != nil {
		return out, err
	}
	for _, finding := range lint.CheckResultSize(tool.Name, result) {
		t.Log(finding)
	}
	if err := validateResult(result, h.OutputSchema); err != nil {
		t.Errorf("tool %q: the result breaks its output schema:\n%v", tool.Name, err)
	}
	shapes := codec.SetWith(typeinfo.Input, h.Codecs)
	if shapes.Of(reflect.TypeFor[Out]()).Contains(func(s *typeinfo.Shape) bool { return s.Kind == typeinfo.File }) {
		result = transport.Files.Inline(result)
	}
	err = envelope.ReadResult(string(result)).DecodeIn(shapes, &out, h.OutputSchema)
	if err != nil {
		t.Errorf("tool %q: the result %s does not fit %T: %v", tool.Name, result, out, err)
	}
	return out, err
}

func encodeArguments(h *handler.Handler, input any) (json.RawMessage, error) {
	if raw, ok := input.(json.RawMessage); ok {
		return raw, nil
	}
	return envelope.ArgumentsFor(codec.SetWith(typeinfo.Output, h.Codecs), h.InputSchema, input)
}

func validateResult(result, published []byte) error {
	schema, err := jsontree.Parse(published, jsontree.DocumentDepth)
	if err != nil {
		return err
	}
	success, err := validate.Relaxed(new(envelope.SuccessSchema(schema)), validate.Compile, validate.OmitAnything)
	if err != nil {
		return err
	}
	value, err := jsontree.Read(string(result), jsontree.DocumentDepth)
	if err != nil {
		return err
	}
	return success.Validate(value, validate.Formats)
}
