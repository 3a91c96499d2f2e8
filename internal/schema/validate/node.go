package validate

import (
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A node is one compiled subschema.
type node struct {
	source *jsontree.Value
	never  bool             // the schema false
	types  schematree.Types // zero accepts all
	sets   []valueSet       // from enum and const
	bounds []bound

	defaultValue jsontree.Node

	multipleOf *jsontree.Value
	pattern    pattern.Matcher
	format     *format

	prefix                   []*node
	items, contains          *node
	minContains, maxContains float64
	unique                   bool

	properties []property
	byName     map[string]int // indexes in properties
	declared   []string       // the names under "properties"
	patterns   []patternProperty
	additional *node
	names      *node
	dependents []dependent
	hasShape   bool // markExactKeys has visited the node

	combines                bool // any of the fields below is set
	allOf, anyOf, oneOf     []*node
	not, cond, then, orElse *node
}

func (n *node) acceptsTypeOf(v jsontree.Node) bool {
	if n.types == 0 || n.types.Has(schematree.TypeOf(v.Kind())) {
		return true
	}
	return n.types.Has(schematree.Integer) && v.IsInteger()
}

// A property is a name under "properties", "required" or both.
type property struct {
	name     string
	folded   string
	schema   *node // nil when only required
	required bool
	exact    bool // key repair never renames a member to name
}

type patternProperty struct {
	matches pattern.Matcher
	schema  *node
}

// A dependent is what else an object needs when it has key.
type dependent struct {
	key      string
	required []jsontree.Value
	schema   *node
}

// A valueSet is the values that an enum or a const allows.
type valueSet struct {
	values    []jsontree.Value
	types     schematree.Types
	strings   map[string]bool
	canonical map[string]bool // all but the strings
}

func newValueSet(values []jsontree.Value) valueSet {
	set := valueSet{values: values, strings: map[string]bool{}, canonical: map[string]bool{}}
	for i := range values {
		v := &values[i]
		set.types |= schematree.TypeOf(v.Kind)
		if v.Kind == jsontree.String {
			set.strings[v.Text] = true
		} else {
			set.canonical[v.Canonical()] = true
		}
	}
	return set
}

func (s *valueSet) has(v jsontree.Node) bool {
	if v.Kind() == jsontree.String {
		return s.strings[v.Text()]
	}
	return s.types.Has(schematree.TypeOf(v.Kind())) && s.canonical[v.Canonical()]
}

// A bound limits a number, or the size of a string, an array or an object.
type bound struct {
	*schematree.Keyword
	limit float64
	text  string // the limit as it was written
}

func (b *bound) accepts(measure float64) bool { return b.Admits(b.limit, measure) }

// requirement describes the bound, as in "must have at least 2 items".
func (b *bound) requirement() string {
	relation := "at least "
	switch {
	case b.Has(schematree.Upper) && b.Has(schematree.Exclusive):
		relation = "less than "
	case b.Has(schematree.Upper):
		relation = "at most "
	case b.Has(schematree.Exclusive):
		relation = "more than "
	}
	var unit string
	switch b.For {
	case schematree.String:
		unit = " character"
	case schematree.Array:
		unit = " item"
	case schematree.Object:
		unit = " key"
	default:
		return "must be " + relation + b.text
	}
	if b.limit != 1 {
		unit += "s"
	}
	return "must have " + relation + b.text + unit
}
