package envelope

import (
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"reflect"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// A Result is what a call gave, from a tool in any language.
type Result struct {
	text  string
	value jsontree.Node
	bare  bool // the text is not JSON
}

// ReadResult reads the text that a host hands to a caller. Some hosts leave a
// string unquoted, so text that is not JSON is a string.
func ReadResult(text string) *Result {
	value, err := jsontree.Read(text, jsontree.DocumentDepth)
	if err != nil {
		value = jsontree.Scalar(jsontree.String, text)
	}
	return &Result{text, value, err != nil}
}

// Failure returns the failure that the result describes, or nil for a success.
// The code is empty if the tool gave none.
func (r *Result) Failure() *Failure {
	if !r.value.Get("isError").True() {
		return nil
	}
	message, others := readContent(r.value)
	message = cmp.Or(message, r.value.Get("message").Content(), r.value.Get("error").Content())
	switch {
	case message == "":
		message = r.text
	case others != "":
		message += "\n(The failure also has content of type " + others + ".)"
	}
	return DecodeFailure(r.value.Get("code").Content(), message, r.value.Get("outcome").Content())
}

// readContent returns the text of an MCP result's content, and the type of any block that is not text.
func readContent(v jsontree.Node) (text, otherType string) {
	var parts []string
	for block := v.Get("content").First(); block.Exists(); block = block.Next() {
		if part := block.Get("text"); part.Is(jsontree.String) {
			parts = append(parts, part.Text())
		} else {
			otherType = block.Get("type").Content()
		}
	}
	return strings.Join(parts, "\n"), otherType
}

// Decode stores a successful result in the value that dst points to. The tool's
// output schema, if known, tells this library's tools, which use no MCP envelope.
func (r *Result) Decode(dst any, outputSchema []byte) error {
	return r.DecodeIn(codec.Inputs, dst, outputSchema)
}

// DecodeIn is [Result.Decode] by the shapes of another set.
func (r *Result) DecodeIn(set *typeinfo.Set, dst any, outputSchema []byte) error {
	if raw, ok := dst.(*jsontext.Value); ok {
		*raw = []byte(r.text)
		if r.bare {
			*raw = r.value.JSON()
		}
		return nil
	}
	whole := set.Of(reflect.TypeOf(dst).Elem())
	s := whole.Target()
	if s.Kind == typeinfo.Struct && len(s.Fields) == 0 {
		return nil // the caller expects no result
	}
	var published jsontree.Value
	if r.value.Get("result").Exists() || r.IsMCPResult() { // otherwise it makes no difference
		published, _ = jsontree.Parse(outputSchema, jsontree.DocumentDepth)
	}
	payload := r
	if r.IsMCPResult() && !isOurs(&published) {
		var err error
		if payload, err = r.payloadFor(s); err != nil {
			return err
		}
	}
	v := unwrap(payload.value, s, &published)
	if s.Kind == typeinfo.String && v == payload.value && v.Kind() != jsontree.String && v.Kind() != jsontree.Null {
		v = jsontree.Scalar(jsontree.String, payload.text) // a string that happens to read as JSON
	}
	if v.Kind() == jsontree.Null && !holdsNull(whole) {
		return errors.New("the result is null")
	}
	return codec.DecodeLoosely(whole, v, reflect.ValueOf(dst).Elem())
}

func holdsNull(s *typeinfo.Shape) bool {
	target := s.Target()
	return target.Kind == typeinfo.Any || target.Kind == typeinfo.Custom || s.Kind == typeinfo.Converted && s.CanBeMissing()
}

// payloadFor returns the part of an MCP result to decode into the target shape s.
func (r *Result) payloadFor(s *typeinfo.Shape) (*Result, error) {
	text, others := readContent(r.value)
	structured := r.value.Get("structuredContent")
	saysMore := structured.Exists() && (text == "" || structured.Kind() != jsontree.Null && string(structured.JSON()) != "{}")
	switch {
	case s.Field("content") != nil || s.Field("structuredContent") != nil:
		return r, nil
	case others != "" && (s.Kind == typeinfo.Any || s.Kind == typeinfo.Map || s.Field("Content") != nil):
		return r, nil
	case others != "":
		return nil, errors.New("it has content of type " + others + ", which would be lost; read it into any or jsontext.Value")
	case saysMore && (s.Kind != typeinfo.String || structured.Get("result").Exists() || text == ""):
		return &Result{text: string(structured.JSON()), value: structured}, nil
	case s.Kind == typeinfo.String:
		return &Result{text: text, value: jsontree.Scalar(jsontree.String, text)}, nil
	}
	return ReadResult(text), nil
}

// IsMCPResult reports whether the result has the members of an MCP tool result, or of
// a failure object, and no others.
func (r *Result) IsMCPResult() bool {
	v := r.value
	for m := v.FirstMember(); m.Exists(); m = m.Next() {
		switch m.Name.Text() {
		case "content", "structuredContent", "isError", "_meta":
		case "code", "outcome":
			if !v.Get("isError").True() {
				return false
			}
		default:
			return false
		}
	}
	for block := v.Get("content").First(); block.Exists(); block = block.Next() {
		switch block.Get("type").Content() {
		case "text", "image", "audio", "resource", "resource_link":
		default:
			return false
		}
	}
	text, others := readContent(v)
	return v.Get("structuredContent").Exists() || text != "" || others != ""
}
