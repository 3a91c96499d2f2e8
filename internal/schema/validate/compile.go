package validate

import (
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// maxNesting bounds subschemas and references, one inside the other. Recursion
// cannot go deep in a browser.
const maxNesting = 400

// A SchemaError says why a schema cannot be checked.
type SchemaError struct {
	Schema  *jsontree.Value // the subschema
	Keyword string          // the invalid keyword; "" for the subschema as a whole
	Pointer string          // where it is, such as "#/properties/limit"
	Reason  string
}

func (e *SchemaError) Error() string { return e.Pointer + ": " + e.Reason }

// Compile compiles a schema, which must not change afterwards. It rejects
// whatever it could not enforce, with a [*SchemaError].
func Compile(schema *jsontree.Value) (*Schema, error) {
	return compileStrictly(schema).result()
}

// CompileInput is [Compile] for [Schema.Arguments]: it also rejects a default
// that breaks its own schema, and bounds that no value satisfies.
func CompileInput(schema *jsontree.Value) (*Schema, error) {
	c := compileStrictly(schema)
	for i := 0; i < len(c.order) && c.err == nil; i++ {
		c.checkBounds(c.order[i])
		c.checkDefault(c.order[i])
	}
	return c.result()
}

// Load compiles the part at ref of a reflected schema that [Compile] has
// accepted, maybe at build time. It links none of the code that finds errors in
// a schema, and only the features that the build has.
func Load(text []byte, ref string) *Schema {
	root, _ := jsontree.Parse(text, jsontree.DocumentDepth)
	part, _ := schematree.Resolve(&root, ref)
	c := newCompiler(&root)
	if feature.Patterns {
		c.compilePattern = pattern.Compile
	}
	if feature.Formats {
		c.formats = formats
	}
	c.node(part)
	return c.schema()
}

type compiler struct {
	root *jsontree.Value
	// A lean build leaves these nil unless it needs them.
	checkKeyword   func(member *jsontree.Value, atRoot bool) (problem string)
	compilePattern func(source string) (pattern.Matcher, error)
	formats        []format

	nodes         map[*jsontree.Value]*node
	order         []*node
	nesting       int
	relatesValues bool
	err           *SchemaError // the first
}

func newCompiler(root *jsontree.Value) *compiler {
	return &compiler{root: root, nodes: map[*jsontree.Value]*node{}}
}

func compileStrictly(schema *jsontree.Value) *compiler {
	c := newCompiler(schema)
	c.checkKeyword, c.formats = schematree.CheckMember, formats
	if feature.Patterns {
		c.compilePattern = pattern.CompileOrExplain
	}
	c.node(schema)
	c.checkChains()
	return c
}

func (c *compiler) schema() *Schema {
	return &Schema{root: c.order[0], nodes: len(c.order), relatesValues: c.relatesValues}
}

func (c *compiler) result() (*Schema, error) {
	if c.err != nil {
		c.err.Pointer = "#" + pointerTo(c.root, c.err.Schema)
		return nil, c.err
	}
	return c.schema(), nil
}

// pointerTo returns the steps from v down to target, or "" if there are none.
func pointerTo(v, target *jsontree.Value) string {
	for i := range v.Items {
		below := pointerTo(&v.Items[i], target)
		switch {
		case below == "" && &v.Items[i] != target:
		case v.Kind == jsontree.Array:
			return "/" + strconv.Itoa(i) + below
		default:
			return "/" + v.Items[i].Key + below
		}
	}
	return ""
}

func (c *compiler) fail(n *node, keyword, reason string) {
	if c.err == nil {
		c.err = &SchemaError{Schema: n.source, Keyword: keyword, Reason: reason}
	}
}

func (c *compiler) node(v *jsontree.Value) *node {
	if n := c.nodes[v]; n != nil {
		return n
	}
	n := &node{source: v, minContains: 1, maxContains: -1}
	c.nodes[v] = n
	c.order = append(c.order, n)
	switch {
	case v.Kind == jsontree.Bool:
		n.never = v.False()
	case v.Kind != jsontree.Object:
		c.fail(n, "", "a schema must be an object or a boolean")
	case c.nesting >= maxNesting && len(v.Items) > 0:
		c.fail(n, "", "subschemas are nested more than "+strconv.Itoa(maxNesting)+" deep")
	default:
		c.nesting++
		c.keywords(n)
		c.nesting--
	}
	return n
}

func (c *compiler) keywords(n *node) {
	for i := range n.source.Items {
		member := &n.source.Items[i]
		if c.checkKeyword != nil {
			if problem := c.checkKeyword(member, n.source == c.root); problem != "" {
				c.fail(n, member.Key, problem)
				continue
			}
		}
		if keyword := schematree.Lookup(member.Key); keyword != nil {
			c.relatesValues = c.relatesValues || keyword.Has(schematree.Relates)
			c.keyword(n, keyword, member)
		}
	}
	n.combines = n.allOf != nil || n.anyOf != nil || n.oneOf != nil || n.not != nil || n.cond != nil
}
