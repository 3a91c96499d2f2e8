package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// An output describes the success responses of an operation.
type output struct {
	schema  []byte            // nil accepts any JSON
	sources []*jsontree.Value // the document's schemas for the JSON responses
	accept  string            // the Accept header
	// isText is true if a success is text other than JSON, and isJSON if one is JSON. With neither, the document does not say.
	isText, isJSON bool
	// empty is the result for a response with no body, or with null.
	empty jsontree.Value
}

var (
	// unreadableType matches the media types that cannot be a result: binary formats, HTML and event streams.
	unreadableType = regexp.MustCompile(`(?i)^(image|audio|video|font|multipart)/|` +
		`[/+-](octet-stream|pdf|g?zip|tar|protobuf|x?html|event-stream)\b`)
	anyType = regexp.MustCompile("")
)

func newOutput(op *operation) (*output, error) {
	out := &output{accept: jsonMediaType, empty: jsontree.Obj()}
	var unsupported error
	hasSuccess := false
	for _, declared := range op.Get("responses").Children() {
		if strings.HasPrefix(declared.Key, "3") && declared.Key != "304" {
			unsupported = cmp.Or(unsupported, errors.New("its only success is a redirect, which a tool does not follow"))
		}
		if !strings.HasPrefix(declared.Key, "2") {
			continue
		}
		success, err := op.doc.dereference(&declared)
		if err != nil {
			return nil, err
		}
		content := op.listMediaTypes(success, "produces")
		readable := slices.DeleteFunc(slices.Clone(content), func(media jsontree.Value) bool { return unreadableType.MatchString(media.Key) })
		media := selectMediaType(readable, plainJSONType, anyJSONType, textType, anyType)
		switch {
		case len(content) == 0 || op.method == http.MethodHead:
		case media == nil:
			unsupported = fmt.Errorf("its success response is %s; only JSON and text are supported", content[0].Key)
			continue
		case anyJSONType.MatchString(stripParameters(media.Key)):
			out.isJSON, out.accept = true, media.Key
			out.sources = append(out.sources, media.Get("schema"))
		default:
			out.isText, out.accept = true, media.Key
		}
		hasSuccess = true
	}
	if !hasSuccess && unsupported != nil {
		return nil, unsupported
	}
	if fallback, _ := op.doc.dereference(op.Get("responses").Get("default")); !hasSuccess {
		// The default response may describe the success or an error. It gives no schema, but its writeOnly properties are removed.
		out.sources = append(out.sources, selectMediaType(op.listMediaTypes(fallback, "produces"), anyJSONType).Get("schema"))
	}
	if out.accept == "" || strings.Contains(out.accept, "*") {
		out.accept = jsonMediaType
	}
	out.accept += ", application/problem+json;q=0.9"
	switch {
	case out.isText && !out.isJSON:
		out.schema, out.empty = []byte(`{"type":"string"}`), jsontree.Str("")
	case out.isJSON && !out.isText:
		return out, out.buildSchema(op.doc)
	}
	return out, nil
}

// buildSchema sets out.schema from out.sources, unless they describe no value or different types of value.
func (out *output) buildSchema(doc *document) error {
	schema, err := convertSchemas(doc, response, func(c *converter) jsontree.Value {
		alternatives := jsontree.List()
		for _, source := range out.sources {
			converted := c.convert(source, 0)
			isSame := func(other jsontree.Value) bool { return other.Canonical() == converted.Canonical() }
			if !slices.ContainsFunc(alternatives.Items, isSame) {
				alternatives.Items = append(alternatives.Items, converted)
			}
		}
		if len(alternatives.Items) == 1 {
			return alternatives.Items[0]
		}
		return jsontree.Obj(alternatives.As("anyOf"))
	})
	if errors.Is(err, errSchemaTooLarge) {
		return nil
	}
	types := inferTypes(&schema) &^ schematree.Null
	if schematree.TypeNamed(types.Name()) == 0 {
		return err
	}
	switch types {
	case schematree.Array:
		out.empty = jsontree.List()
	case schematree.String: // many documents declare a text response as a JSON string
		out.isText, out.empty = true, jsontree.Str("")
	}
	schema.Set("type", jsontree.Str(types.Name()))
	schema.Delete("nullable")
	out.schema = schema.JSON()
	return err
}

// inferTypes returns the types that a schema or its alternatives allow.
func inferTypes(schema *jsontree.Value) schematree.Types {
	types := schematree.TypesOf(schema)
	if types != 0 {
		return types
	}
	for _, alternative := range schema.Get("anyOf").Children() {
		types |= inferTypes(&alternative)
	}
	return cmp.Or(types, schematree.AllTypes)
}
