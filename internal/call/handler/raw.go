package handler

import (
	"context"
	"encoding/json/jsontext"
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// A RawFunc is a handler's function on JSON.
type RawFunc = func(context.Context, jsontext.Value) (jsontext.Value, error)

// Raw makes a handler from given schemas. It rejects a constraint on the input that it cannot enforce.
func Raw(inputSchema, outputSchema []byte, fn RawFunc) *Handler {
	return newRawHandler(inputSchema, outputSchema, fn, false)
}

// Relayed is [Raw] for a tool that someone else owns and checks, such as an MCP
// server. It checks and repairs what it can, and rejects no constraint. It does
// not publish what a client could not compile: a pattern that is not ECMAScript,
// or in an output a reference that leads nowhere.
func Relayed(inputSchema, outputSchema []byte, fn RawFunc) *Handler {
	return newRawHandler(inputSchema, outputSchema, fn, true)
}

// makePatternsPortable also removes each pattern of a relayed tool that has no translation.
func makePatternsPortable(root *jsontree.Value, isRelayed bool) {
	pattern.MakePortable(root, func(schema *jsontree.Value, keyword string) {
		if isRelayed {
			schematree.Omit(schema, keyword)
		}
	})
}

func omitBrokenRefs(root *jsontree.Value) {
	schematree.Walk(root, func(v *jsontree.Value) {
		if _, err := schematree.Resolve(root, v.Get("$ref").Content()); err != nil && v.Get("$ref") != nil {
			v.Delete("$ref")
		}
	})
}

// isUnenforceable lets an output have a valid constraint that package validate cannot enforce. A call checks only its shape.
func isUnenforceable(problem *validate.SchemaError) bool {
	if problem.Keyword == "pattern" {
		_, err := pattern.Portable(problem.Schema.Get("pattern").Content())
		return err == nil && problem.Schema.Get("pattern").Is(jsontree.String)
	}
	keyword := schematree.Lookup(problem.Keyword)
	return keyword != nil && keyword.Has(schematree.Unsupported)
}

func newRawHandler(inputSchema, outputSchema []byte, fn RawFunc, isRelayed bool) *Handler {
	if feature.Probing {
		feature.Mention[feature.UsesRawSchemas]()
	}
	if fn == nil {
		return &Handler{Err: ErrNilFunc}
	}
	h := &Handler{needsRecheck: true}
	if err := h.setRawInput(inputSchema, isRelayed); err != nil {
		return &Handler{Err: diagnostic.Wrap("input schema: ", err)}
	}
	if err := h.setRawOutput(outputSchema, isRelayed); err != nil {
		return &Handler{Err: diagnostic.Wrap("output schema: ", err)}
	}
	h.decode = func(arguments jsontree.Node, _ int, files *attachment.Set) (any, error) {
		if feature.Files && files != nil {
			files.InlineInputs(arguments)
		}
		return jsontext.Value(arguments.JSON()), nil
	}
	h.Run = func(ctx context.Context, in any) (any, error) { return fn(ctx, in.(jsontext.Value)) }
	return h
}

func (h *Handler) setRawInput(text []byte, isRelayed bool) error {
	if len(text) == 0 {
		text = []byte(`{"type":"object","properties":{},"additionalProperties":false}`)
	}
	tree, err := ReadSchema(text)
	if err != nil {
		return err
	}
	makePatternsPortable(&tree, isRelayed)
	h.input.compiled, err = validate.Relaxed(&tree, validate.CompileInput, func(*validate.SchemaError) bool { return isRelayed })
	if err != nil {
		return err
	}
	if tree.Get("type").Content() != "object" {
		return errors.New(`the root must have "type": "object"`)
	}
	h.InputSchema = publishInput(&tree)
	return nil
}

func (h *Handler) setRawOutput(text []byte, isRelayed bool) error {
	admitsAny := len(text) == 0
	if admitsAny {
		text = []byte(`{"type":"object"}`)
	}
	given, err := ReadSchema(text)
	if err != nil {
		return err
	}
	tree := envelope.SuccessSchema(given)
	if isRelayed {
		omitBrokenRefs(&tree)
	}
	makePatternsPortable(&tree, isRelayed)
	mayOmit := func(problem *validate.SchemaError) bool { return isRelayed || isUnenforceable(problem) }
	if _, err := validate.Relaxed(&tree, validate.Compile, mayOmit); err != nil {
		return err
	}
	wrapped := envelope.Wraps(nil, &tree)
	text, err = publishOutput(&tree, wrapped)
	if err != nil {
		return err
	}
	published, _ := jsontree.Parse(text, jsontree.DocumentDepth)
	h.output.compiled, _ = validate.Relaxed(new(envelope.SuccessSchema(published.Clone())), validate.Compile, validate.OmitAnything)
	schematree.MakeTuplesPortable(&published)
	h.OutputSchema = published.JSON()
	h.encode = func(out any, _ *attachment.Set) ([]byte, error) {
		value, err := codec.AppendRaw(nil, out.(jsontext.Value))
		if err == nil && (wrapped || admitsAny && value[0] != '{') {
			value = []byte(envelope.WrapStart + string(value) + envelope.WrapEnd)
		}
		return value, err
	}
	return nil
}

// ReadSchema reads a schema that was given as JSON, in any draft.
func ReadSchema(text []byte) (jsontree.Value, error) {
	tree, err := jsontree.Parse(text, jsontree.DocumentDepth/2)
	switch {
	case err != nil:
		return tree, err
	case tree.Kind != jsontree.Object:
		return tree, errors.New("a schema must be a JSON object")
	}
	schematree.Upgrade(&tree)
	return tree, nil
}
