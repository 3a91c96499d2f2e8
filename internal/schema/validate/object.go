package validate

import (
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// objectState is what the walk of one object has found so far.
type objectState struct {
	value   jsontree.Node
	last    jsontree.Member // the last member that stays
	present []bool          // by index in node.properties
	targets renameTargets   // computed at the first misspelled key
}

func (w *walker) checkObject(n *node, v jsontree.Node) {
	var buffer [32]bool
	object := objectState{value: v, present: buffer[:]}
	if len(n.properties) > len(buffer) {
		object.present = make([]bool, len(n.properties))
	}
	v.Filter(func(m jsontree.Member) bool {
		stays := w.checkMember(n, &object, m)
		if stays {
			object.last = m
		}
		return stays
	})
	if w.shouldStop() {
		return
	}
	for i := range n.properties {
		switch p := &n.properties[i]; {
		case object.present[i]:
		case p.required:
			w.failAt(diagnostic.Member(p.name), "is required", p.expected())
		case w.hasMode(defaults) && p.schema.defaultValue.Exists():
			w.fillDefault(n, p, &object)
		}
	}
	for i := range n.dependents {
		w.checkDependent(&n.dependents[i], v)
	}
}

// fillDefault gives an object an absent property's default, unless its own rules forbid that
// property here, as when it is one of two alternatives.
func (w *walker) fillDefault(n *node, p *property, object *objectState) {
	v, value := object.value, p.schema.defaultValue
	if value.Kind() == jsontree.Null && !w.isValid(p.schema, value) {
		return
	}
	w.budget.memory -= jsontree.CopySize // for the name
	if !w.budget.reserveCopy(value) {
		return
	}
	added := v.AddAfter(object.last, p.name, value)
	mayForbid := n.combines || n.bounds != nil || n.dependents != nil
	if mayForbid && !w.isValid(n, v) {
		v.Filter(func(m jsontree.Member) bool { return m != added })
		return
	}
	object.last = added
	if added.Value.Kind().IsContainer() && w.depth() < MaxDepth {
		w.errors.Enter(diagnostic.Member(p.name))
		w.walk(p.schema, added.Value) // for the defaults inside it
		w.errors.Leave()
	}
}

func (p *property) expected() string {
	if p.schema == nil || p.schema.types == 0 {
		return ""
	}
	return "; send " + p.schema.types.Phrase()
}

// checkMember checks one member of object, and reports whether it stays.
func (w *walker) checkMember(n *node, object *objectState, m jsontree.Member) bool {
	if w.shouldStop() {
		return true
	}
	index, known := n.byName[m.Name.Text()]
	if !known && w.hasMode(repair) {
		index, known = n.repairKey(object, m)
	}
	var declared *node
	if known {
		p := &n.properties[index]
		declared = p.schema
		if declared != nil && !p.required && w.meansAbsent(declared, m.Value) {
			return false
		}
		object.present[index] = true
	}
	w.errors.Enter(diagnostic.Member(m.Name.Text()))
	w.checkMemberValue(n, declared, object.value, m)
	if n.names != nil && !w.hasMode(ShapeOnly) && !w.isValid(n.names, m.Name) {
		w.fail("is not a valid key: ", w.explain(n.names, m.Name))
	}
	w.errors.Leave()
	return true
}

// checkMemberValue applies each subschema that describes m. declared is the one under "properties", or nil.
func (w *walker) checkMemberValue(n, declared *node, parent jsontree.Node, m jsontree.Member) {
	described := declared != nil
	if described {
		w.walk(declared, m.Value)
	}
	for _, p := range n.patterns {
		if p.matches(m.Name.Text()) {
			described = true
			w.walk(p.schema, m.Value)
		}
	}
	switch {
	case described:
	case n.additional == nil:
		w.checkUnconstrained(n, m.Value)
	case n.additional.never:
		w.failUnknownKey(n, parent, m.Name.Text())
	default:
		w.walk(n.additional, m.Value)
	}
}

func (w *walker) failUnknownKey(n *node, parent jsontree.Node, key string) {
	w.failed = true
	if w.quiet {
		return
	}
	switch nearest := diagnostic.Nearest(key, n.declared); {
	case nearest != "" && parent.Get(nearest).Exists():
		w.fail("unknown key; ", diagnostic.Quote(nearest), " is already given, so send only that")
	case nearest != "":
		w.fail("unknown key; did you mean ", diagnostic.Quote(nearest), "?")
	case n.declared != nil:
		w.fail("unknown key; the keys are ", joinTruncated(n.declared))
	default:
		w.fail("unknown key; leave it out")
	}
}

func (w *walker) checkDependent(d *dependent, v jsontree.Node) {
	if w.hasMode(ShapeOnly) || !v.Get(d.key).Exists() {
		return
	}
	for _, name := range d.required {
		if !v.Get(name.Text).Exists() {
			w.failAt(diagnostic.Member(name.Text), "is required when ", diagnostic.Quote(d.key), " is given")
		}
	}
	if d.schema != nil {
		w.walk(d.schema, v)
	}
}
