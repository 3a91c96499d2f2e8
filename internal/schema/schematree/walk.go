package schematree

import "github.com/webmcpgo/webmcp-go/internal/json/jsontree"

// Subschemas calls visit on each schema directly inside v. It does not look
// into the keywords that hold data, such as enum and default.
func Subschemas(v *jsontree.Value, visit func(keyword string, sub *jsontree.Value)) {
	if !v.Is(jsontree.Object) {
		return
	}
	for i := range v.Items {
		member := &v.Items[i]
		keyword := Lookup(member.Key)
		switch {
		case keyword == nil:
		case keyword.Holds == Schema:
			visit(member.Key, member)
		case keyword.Holds == SchemaList || keyword.Holds == SchemaByName:
			for j := range member.Items {
				visit(member.Key, &member.Items[j])
			}
		}
	}
}

// Walk calls visit on v and then on every schema inside it. visit may change the schema that it is given.
func Walk(v *jsontree.Value, visit func(schema *jsontree.Value)) {
	visit(v)
	Subschemas(v, func(_ string, sub *jsontree.Value) { Walk(sub, visit) })
}

// Uses reports whether any schema in v has the keyword.
func Uses(v *jsontree.Value, keyword string) (found bool) {
	Walk(v, func(schema *jsontree.Value) { found = found || schema.Get(keyword) != nil })
	return found
}

// NonNull looks through the wrapper that the tag "nullable" puts round a schema.
func NonNull(v *jsontree.Value) *jsontree.Value {
	options := v.Get("oneOf").Children()
	if len(options) == 2 && TypesOf(&options[1]) == Null {
		return &options[0]
	}
	return v
}

// Normalize writes a schema as providers expect it, with {} for true, and as people
// read it, with the type and the description first.
func Normalize(root *jsontree.Value) {
	Walk(root, func(v *jsontree.Value) {
		if v.True() {
			v.Become(jsontree.Obj())
		}
		moveToFront(v, "description")
		moveToFront(v, "title")
		moveToFront(v, "type")
	})
}

func moveToFront(v *jsontree.Value, key string) {
	for i := range v.Items {
		if v.Items[i].Key == key {
			first := v.Items[i]
			copy(v.Items[1:], v.Items[:i])
			v.Items[0] = first
		}
	}
}
