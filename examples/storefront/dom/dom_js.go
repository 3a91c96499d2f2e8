// Package dom renders a tree of nodes, and updates only what has changed, so that
// an agent's call never takes away the focus or what the user is typing. All
// text is set as text.
package dom

import "strings"

// Attrs are an element's attributes. A false one is left out.
//
// An update matches an element with the one that had the same index, unless it has
// a "data-key": it is then matched only with the sibling that had that key.
type Attrs map[string]any

// E returns an element, given as "tag.class.class". Each part is Attrs, a
// string, a *Node, a []*Node, or has a String method. A nil *Node is a placeholder, which
// keeps the indexes of its later siblings.
func E(name string, parts ...any) *Node {
	tag, classes, _ := strings.Cut(name, ".")
	n := &Node{tag: tag, attrs: Attrs{}}
	if classes != "" {
		n.attrs["class"] = strings.ReplaceAll(classes, ".", " ")
	}
	for _, part := range parts {
		switch part := part.(type) {
		case Attrs:
			for name, value := range part {
				if value != false {
					n.attrs[name] = value
				}
			}
		case *Node:
			if part == nil {
				part = &Node{}
			}
			n.children = append(n.children, part)
		case []*Node:
			n.children = append(n.children, part...)
		case string:
			n.children = append(n.children, &Node{text: part})
		case interface{ String() string }:
			n.children = append(n.children, &Node{text: part.String()})
		}
	}
	return n
}

// If returns n, or a placeholder.
func If(condition bool, n *Node) *Node {
	if condition {
		return n
	}
	return nil
}

// Each returns a node for each item.
func Each[T any](items []T, render func(T) *Node) []*Node {
	nodes := make([]*Node, len(items))
	for i, item := range items {
		nodes[i] = render(item)
	}
	return nodes
}
