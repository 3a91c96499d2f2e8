package openapi

import (
	"bytes"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v4"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// parseTree parses JSON or YAML, and keeps the order of keys.
func parseTree(text []byte) (jsontree.Value, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	tree, err := jsontree.Parse(text, jsontree.DocumentDepth)
	if errors.Is(err, jsontree.ErrTooDeep) {
		return tree, errTooDeep
	}
	if err == nil {
		return tree, nil
	}
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		return tree, fmt.Errorf("the document is neither JSON nor YAML: %w", err)
	}
	c := yamlConverter{remaining: 100_000 + len(text)}
	return c.convert(&root, 0)
}

var errTooDeep = fmt.Errorf("the document is nested more than %d levels deep", jsontree.DocumentDepth)

type yamlConverter struct {
	// remaining is the number of values that may still be converted. Aliases can expand exponentially.
	remaining int
}

func (c *yamlConverter) convert(node *yaml.Node, depth int) (jsontree.Value, error) {
	c.remaining--
	switch {
	case depth > jsontree.DocumentDepth:
		return jsontree.Value{}, errTooDeep
	case c.remaining < 0:
		return jsontree.Value{}, errors.New("the document's YAML aliases expand to too many values; use $ref in their place")
	case node.Kind == yaml.AliasNode:
		return c.convert(node.Alias, depth)
	case node.Kind == yaml.ScalarNode:
		return convertScalar(node), nil
	}
	children := make([]jsontree.Value, len(node.Content))
	for i, child := range node.Content {
		var err error
		if children[i], err = c.convert(child, depth+1); err != nil {
			return jsontree.Value{}, err
		}
	}
	switch {
	case node.Kind == yaml.MappingNode:
		return newObject(children), nil
	case node.Kind == yaml.DocumentNode && len(children) > 0:
		return children[0], nil
	}
	return jsontree.List(children...), nil
}

// newObject builds an object from alternating keys and values. The merge key "<<" adds the members that are missing.
func newObject(pairs []jsontree.Value) jsontree.Value {
	var members, merged []jsontree.Value
	for i := 0; i+1 < len(pairs); i += 2 {
		switch key, value := pairs[i].Text, pairs[i+1]; {
		case key != "<<":
			members = append(members, value.As(key))
		case value.Kind == jsontree.Object:
			merged = append(merged, value.Items...)
		default:
			for _, source := range value.Items {
				merged = append(merged, source.Items...)
			}
		}
	}
	object, seen := jsontree.Obj(), map[string]bool{}
	for _, member := range append(members, merged...) {
		if !seen[member.Key] {
			object.Items = append(object.Items, member)
		}
		seen[member.Key] = true
	}
	return object
}

// convertScalar keeps the text of a scalar that JSON lacks, such as a timestamp, as a string.
func convertScalar(node *yaml.Node) jsontree.Value {
	switch node.ShortTag() {
	case "!!null":
		return jsontree.Value{}
	case "!!bool", "!!int", "!!float":
		if value, err := jsontree.Parse(bytes.ToLower([]byte(node.Value)), 0); err == nil {
			return value
		}
		var number float64
		if node.Decode(&number) == nil && number-number == 0 { // such as .5 or 0x10, but not .inf or .nan
			return jsontree.Num(number)
		}
	}
	return jsontree.Str(node.Value)
}
