// Package manifest reads tools.json and compares it with a program's tools.
package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// FileName is the manifest's name, beside a main package.
const FileName = "tools.json"

// fileSchema rejects whatever reading the file would lose.
var fileSchema = `{"type": "object", "required": ["tools"], "properties": {"tools": {"type": "array", "items": {
	"type": "object", "required": ["name", "description"], "additionalProperties": false, "properties": {
		"name": {"type": "string", "minLength": 1},
		"title": {"type": ["string", "null"]},
		"description": {"type": "string", "minLength": 1},
		"inputSchema": {"type": ["object", "null"]},
		"outputSchema": {"type": ["object", "null"]},
		"exposedTo": {"type": ["array", "null"], "items": {"type": "string"}},
		"composedUnder": {"type": ["array", "null"], "items": {"type": "string"}},
		"annotations": {"type": ["object", "null"], "additionalProperties": false, "properties": {
			"` + strings.Join(descriptor.HintNames[:], `": {"type": "boolean"}, "`) + `": {"type": "boolean"}}}}}}}}`

// Load reads a manifest file, with or without a byte order mark: PowerShell's
// ">" writes one, and UTF-16.
func Load(path string) ([]descriptor.Descriptor, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	tools, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return tools, nil
}

// Parse reads a manifest. An error starts with its position or its path.
func Parse(data []byte) ([]descriptor.Descriptor, error) {
	if _, offset, err := transform.Bytes(encoding.UTF8Validator, data); err != nil {
		return nil, fmt.Errorf("%s: the text is not UTF-8; save it as UTF-8", formatPosition(data, offset))
	}
	root, err := jsontree.Parse(data, jsontree.DocumentDepth)
	if syntax, ok := errors.AsType[*jsontree.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s: %w", formatPosition(data, syntax.Offset), err)
	}
	schema, _ := jsontree.Parse([]byte(fileSchema), jsontree.DocumentDepth)
	validator, _ := validate.Compile(&schema)
	if err := cmp.Or(err, validator.Validate(root.Node(), validate.Formats)); err != nil {
		return nil, fmt.Errorf(" %w", err)
	}
	var tools []descriptor.Descriptor
	for i, entry := range root.Get("tools").Items {
		tool := descriptor.Read(&entry)
		if slices.ContainsFunc(tools, func(t descriptor.Descriptor) bool { return t.Name == tool.Name }) {
			return nil, fmt.Errorf(" tools[%d].name: %q is listed twice", i, tool.Name)
		}
		tools = append(tools, tool)
	}
	return tools, nil
}

// formatPosition returns the line and the column of an offset.
func formatPosition(data []byte, offset int) string {
	before := data[:offset]
	line := 1 + bytes.Count(before, []byte("\n"))
	lineStart := 1 + bytes.LastIndexByte(before, '\n')
	column := 1 + utf8.RuneCount(before[lineStart:])
	return fmt.Sprintf("%d:%d", line, column)
}
