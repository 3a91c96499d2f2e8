package validate

import "github.com/webmcpgo/webmcp-go/internal/json/typeinfo"

// RequireExactKeys turns key repair off for the fields in root that are tagged
// case:strict, which no schema keyword expresses. Call it before the first use of s.
func (s *Schema) RequireExactKeys(root *typeinfo.Shape) { s.root.markExactKeys(root) }

// markExactKeys visits n and the Go type that it describes together.
func (n *node) markExactKeys(shape *typeinfo.Shape) {
	if n == nil || n.hasShape {
		return
	}
	n.hasShape = true
	shape = shape.Target()
	if shape.Like != nil {
		shape = shape.Like
	}
	for _, alternatives := range [...][]*node{n.allOf, n.anyOf, n.oneOf} { // a $ref is in allOf
		for _, alternative := range alternatives {
			alternative.markExactKeys(shape)
		}
	}
	for i := range n.properties {
		if field := shape.Field(n.properties[i].name); field != nil {
			n.properties[i].exact = field.ExactCase
			n.properties[i].schema.markExactKeys(field.Shape)
		}
	}
	if shape.Elem != nil {
		n.items.markExactKeys(shape.Elem)
		n.additional.markExactKeys(shape.Elem)
	}
}
