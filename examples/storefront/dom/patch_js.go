package dom

import (
	"slices"
	"strings"
	"syscall/js"
)

// A Node is an element or a piece of text.
type Node struct {
	tag, text string
	attrs     Attrs
	children  []*Node
	domNode   js.Value
}

var document = js.Global().Get("document")

// Mount returns the function that renders in an element. The first render keeps
// what it can of the element's HTML, and with it the focus and any typing.
func Mount(element js.Value) (render func(children ...any)) {
	last := &Node{domNode: element, children: adoptChildren(element)}
	return func(children ...any) {
		next := E("", children...)
		next.patch(last)
		last = next
	}
}

func adoptChildren(parent js.Value) (children []*Node) {
	for child := parent.Get("firstChild"); !child.IsNull(); child = child.Get("nextSibling") {
		if child.Get("localName").Truthy() {
			children = append(children, adoptElement(child))
		} else if text := child.Get("data").String(); strings.TrimSpace(text) != "" {
			children = append(children, &Node{text: text, domNode: child})
		}
	}
	return children
}

func adoptElement(element js.Value) *Node {
	n := &Node{tag: element.Get("localName").String(), attrs: Attrs{}, children: adoptChildren(element), domNode: element}
	attributes := element.Get("attributes")
	for i := range attributes.Length() {
		attribute := attributes.Index(i)
		n.attrs[attribute.Get("name").String()] = attribute.Get("value").String()
	}
	return n
}

func (n *Node) create() {
	var created js.Value
	switch n.tag {
	case "":
		created = document.Call("createTextNode", "")
	case "svg", "use":
		created = document.Call("createElementNS", "http://www.w3.org/2000/svg", n.tag)
	default:
		created = document.Call("createElement", n.tag)
	}
	n.patch(&Node{domNode: created})
}

// patch reuses old's DOM node, and updates it to match n.
func (n *Node) patch(old *Node) {
	n.domNode = old.domNode
	if n.text != old.text {
		n.domNode.Set("data", n.text)
	}
	n.patchChildren(old.children)
	for name := range old.attrs {
		if n.attrs[name] == nil {
			n.setAttribute(name, nil)
		}
	}
	for name, value := range n.attrs {
		if value != old.attrs[name] {
			n.setAttribute(name, value)
		}
	}
}

// patchChildren never moves a node, since that would take the focus from it.
// One that is out of order is created again.
func (n *Node) patchChildren(old []*Node) {
	next := 0 // the first old child that is neither kept nor removed
	for i, child := range n.children {
		if match := child.findMatch(old, i); match >= next {
			removeNodes(old[next:match])
			child.patch(old[match])
			next = match + 1
			continue
		}
		child.create()
		if i == 0 {
			n.domNode.Call("prepend", child.domNode)
		} else {
			n.children[i-1].domNode.Call("after", child.domNode)
		}
	}
	removeNodes(old[next:])
}

// findMatch returns the index of the old node that n replaces, or -1.
func (n *Node) findMatch(old []*Node, index int) int {
	isMatch := func(other *Node) bool { return other.tag == n.tag && other.attrs["data-key"] == n.attrs["data-key"] }
	switch {
	case n.attrs["data-key"] != nil:
		return slices.IndexFunc(old, isMatch)
	case index < len(old) && isMatch(old[index]):
		return index
	}
	return -1
}

func removeNodes(nodes []*Node) {
	for _, n := range nodes {
		n.domNode.Call("remove")
	}
}

func (n *Node) setAttribute(name string, value any) {
	switch {
	case name == "value" || name == "checked": // the attributes hold only the initial value
		if !n.domNode.Get(name).Equal(js.ValueOf(value)) { // which leaves the caret where it is
			n.domNode.Set(name, value)
		}
	case value == nil:
		n.domNode.Call("removeAttribute", name)
	default:
		n.domNode.Call("setAttribute", name, value)
	}
}
