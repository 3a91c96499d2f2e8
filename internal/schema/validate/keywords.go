package validate

import (
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// keyword compiles one member of a subschema into n. Its value is well formed.
func (c *compiler) keyword(n *node, keyword *schematree.Keyword, v *jsontree.Value) {
	if keyword.Has(schematree.Lower | schematree.Upper) {
		n.bounds = append(n.bounds, bound{keyword, v.Float(), v.Text})
		return
	}
	if keyword.Holds == schematree.SchemaByName {
		for i := range v.Items {
			c.namedSchema(n, keyword.Name, &v.Items[i])
		}
		return
	}
	switch keyword.Name {
	case "type":
		n.types = schematree.TypesOf(n.source)
	case "enum":
		c.valueSet(n, v.Items)
	case "const":
		c.valueSet(n, []jsontree.Value{*v})
	case "default":
		n.defaultValue = v.Node()
	case "multipleOf":
		n.multipleOf = v
	case "pattern":
		n.pattern = c.pattern(n, keyword.Name, v.Text)
	case "format":
		n.format = c.format(v.Text)

	case "prefixItems":
		n.prefix = c.list(v)
	case "items":
		// Beside a $ref, an empty one would have each level of a recursive list walk all those below it.
		if isEmpty := v.Is(jsontree.Object) && len(v.Items) == 0; !isEmpty {
			n.items = c.node(v)
		}
	case "contains":
		n.contains = c.node(v)
	case "minContains":
		n.minContains = v.Float()
	case "maxContains":
		n.maxContains = v.Float()
	case "uniqueItems":
		n.unique = v.True()

	case "additionalProperties":
		n.additional = c.node(v)
	case "propertyNames":
		n.names = c.node(v)
	case "required":
		for _, name := range v.Items {
			n.property(name.Text).required = true
		}
	case "dependentRequired":
		for _, names := range v.Items {
			n.dependents = append(n.dependents, dependent{key: names.Key, required: names.Items})
		}

	case "$ref":
		c.reference(n, v.Text)
	case "allOf":
		n.allOf = append(n.allOf, c.list(v)...)
	case "anyOf":
		n.anyOf = c.list(v)
	case "oneOf":
		n.oneOf = c.list(v)
	case "not":
		n.not = c.node(v)
	case "if":
		n.cond = c.node(v)
	case "then":
		n.then = c.node(v)
	case "else":
		n.orElse = c.node(v)
	}
}

// namedSchema compiles one entry of a keyword that holds an object of schemas.
func (c *compiler) namedSchema(n *node, keyword string, v *jsontree.Value) {
	sub := c.node(v)
	switch keyword {
	case "properties":
		n.property(v.Key).schema = sub
		n.declared = append(n.declared, v.Key)
	case "patternProperties":
		n.patterns = append(n.patterns, patternProperty{c.pattern(n, keyword, v.Key), sub})
	case "dependentSchemas":
		n.dependents = append(n.dependents, dependent{key: v.Key, schema: sub})
	}
}

// property returns the property of that name, which it adds if need be.
func (n *node) property(name string) *property {
	if n.byName == nil {
		n.byName = map[string]int{}
	}
	if _, known := n.byName[name]; !known {
		n.byName[name] = len(n.properties)
		n.properties = append(n.properties, property{name: name, folded: diagnostic.Fold(name)})
	}
	return &n.properties[n.byName[name]]
}

func (c *compiler) valueSet(n *node, values []jsontree.Value) {
	set := newValueSet(values)
	n.sets = append(n.sets, set)
	c.relatesValues = c.relatesValues || set.types.Has(schematree.Array|schematree.Object)
}

func (c *compiler) pattern(n *node, keyword, source string) pattern.Matcher {
	if c.compilePattern == nil {
		return nil // it is in an output, of which a call checks only the shape
	}
	matches, err := c.compilePattern(source)
	if err != nil {
		c.fail(n, keyword, err.Error())
	}
	return matches
}

// format returns nil for a format that is only an annotation.
func (c *compiler) format(name string) *format {
	for i := range c.formats {
		if c.formats[i].name == name {
			return &c.formats[i]
		}
	}
	return nil
}

func (c *compiler) reference(n *node, ref string) {
	target, err := schematree.Resolve(c.root, ref)
	if err != nil {
		c.fail(n, "$ref", err.Error())
		return
	}
	n.allOf = append(n.allOf, c.node(target))
}

func (c *compiler) list(v *jsontree.Value) []*node {
	nodes := make([]*node, len(v.Items))
	for i := range v.Items {
		nodes[i] = c.node(&v.Items[i])
	}
	return nodes
}
