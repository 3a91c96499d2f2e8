package reflector

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/invopop/jsonschema"
	orderedmap "github.com/pb33f/ordered-map/v2"

	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// maxSchemaDepth limits the nesting of subschemas, which is unbounded only in a schema with a cycle.
const maxSchemaDepth = 1000

// toTree returns the JSON that invopop's MarshalJSON would. That method encodes and parses
// a schema once for each level of nesting, which would slow the start of a full module.
func toTree(s *jsonschema.Schema) (jsontree.Value, error) {
	var c treeConverter
	tree := c.convertSchema(s, 0)
	return tree, c.err
}

// A treeConverter stops descending after an error, which it keeps in err.
type treeConverter struct{ err error }

func (c *treeConverter) convertSchema(s *jsonschema.Schema, depth int) jsontree.Value {
	tree := jsontree.Obj()
	if depth > maxSchemaDepth {
		c.err = errors.New("the schema contains itself; use a $ref")
	}
	if s == nil || c.err != nil {
		return tree
	}
	type withoutMethods jsonschema.Schema
	values := reflect.ValueOf(s).Elem()
	keywords := codec.Outputs.Of(reflect.TypeFor[withoutMethods]()).Fields
	for i := range keywords {
		value := values.Field(keywords[i].Go.Index[0])
		isEmpty := value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
		if !isEmpty {
			tree.Items = append(tree.Items, c.convertValue(value.Interface(), depth+1).As(keywords[i].Name))
		}
	}
	if tree.Items == nil && reflect.DeepEqual(s, jsonschema.FalseSchema) {
		return jsontree.Boolean(false)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Extras)) {
		if key != constraintsKey {
			tree.Set(key, c.convertValue(s.Extras[key], depth+1))
		}
	}
	added, _ := s.Extras[constraintsKey].(constraints)
	for i := range added {
		mergeKeywords(&tree, new(added[i].Clone()))
	}
	return tree
}

// constraints are keyword objects that hold in addition to a schema's own keywords, whatever a hook later sets.
// They stay in Extras, so that a copy of the schema has them, until toTree merges them into the schema.
type constraints []jsontree.Value

// constraintsKey is not valid UTF-8, so no keyword has it as its name.
const constraintsKey = "\xff"

func addConstraints(s *jsonschema.Schema, keywords ...jsontree.Value) {
	if len(keywords) > 0 {
		added, _ := s.Extras[constraintsKey].(constraints)
		setExtra(s, constraintsKey, append(slices.Clip(added), keywords...))
	}
}

func setExtra(s *jsonschema.Schema, key string, value any) {
	if s.Extras == nil {
		s.Extras = map[string]any{}
	}
	s.Extras[key] = value
}

// setKeyword gives s a keyword, which replaces any other value of it.
func setKeyword(s *jsonschema.Schema, keyword string, value jsontree.Value) {
	setExtra(s, keyword, json.RawMessage(value.JSON()))
}

func (c *treeConverter) convertValue(field any, depth int) jsontree.Value {
	var items []jsontree.Value
	switch field := field.(type) {
	case string:
		return jsontree.Str(field)
	case json.Number: // a bound, which may exceed the safe integers
		if number, err := jsontree.Parse([]byte(field), 0); err == nil {
			return number
		}
	case *jsonschema.Schema:
		return c.convertSchema(field, depth)
	case []*jsonschema.Schema:
		for _, sub := range field {
			items = append(items, c.convertSchema(sub, depth))
		}
		return jsontree.List(items...)
	case *orderedmap.OrderedMap[string, *jsonschema.Schema]:
		for p := field.Oldest(); p != nil; p = p.Next() {
			items = append(items, c.convertSchema(p.Value, depth).As(p.Key))
		}
		return jsontree.Obj(items...)
	case jsonschema.Definitions:
		return c.convertValue(map[string]*jsonschema.Schema(field), depth)
	case map[string]*jsonschema.Schema:
		for _, name := range slices.Sorted(maps.Keys(field)) {
			items = append(items, c.convertSchema(field[name], depth).As(name))
		}
		return jsontree.Obj(items...)
	}
	tree, err := codec.Tree(field)
	if err != nil {
		c.err = diagnostic.Wrap("the schema cannot be written as JSON: ", err)
	}
	return tree
}

// cloneSchema returns a deep copy of s, which must have no cycle.
func cloneSchema(s *jsonschema.Schema) *jsonschema.Schema {
	switch {
	case s == nil:
		return nil
	case reflect.DeepEqual(s, jsonschema.TrueSchema): // invopop ignores the keywords of a boolean schema
		return &jsonschema.Schema{}
	}
	c := *s
	fields := reflect.ValueOf(&c).Elem()
	for i := range fields.NumField() {
		if !fields.Field(i).CanInterface() || fields.Field(i).IsZero() {
			continue
		}
		switch f := fields.Field(i).Addr().Interface().(type) {
		case **jsonschema.Schema:
			*f = cloneSchema(*f)
		case *[]*jsonschema.Schema:
			*f = slices.Clone(*f)
			for j, sub := range *f {
				(*f)[j] = cloneSchema(sub)
			}
		case *[]any:
			*f = slices.Clone(*f)
		case *[]string:
			*f = slices.Clone(*f)
		case *map[string]any:
			*f = maps.Clone(*f)
		}
	}
	if s.Properties != nil {
		c.Properties = jsonschema.NewProperties()
		for p := s.Properties.Oldest(); p != nil; p = p.Next() {
			c.Properties.Set(p.Key, cloneSchema(p.Value))
		}
	}
	return &c
}

// fromTree wraps a schema given as JSON, so that tags can add to it.
func fromTree(v *jsontree.Value) *jsonschema.Schema {
	s := &jsonschema.Schema{Extras: map[string]any{}}
	for i := range v.Items {
		switch m := &v.Items[i]; {
		case m.Key == "type" && m.Kind == jsontree.String:
			s.Type = m.Text
		case m.Key == "$schema" || m.Key == "$id":
		case m.Key == "description":
			s.Description = m.Content()
		case m.Key == "items" && m.Kind == jsontree.Object:
			s.Items = fromTree(m)
		default:
			s.Extras[m.Key] = json.RawMessage(m.JSON())
		}
	}
	return s
}
