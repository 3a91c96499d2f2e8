package jsontree

import (
	"math"
	"slices"
	"strconv"
)

// Value is a JSON value. The zero Value is null.
type Value struct {
	Kind  Kind
	Key   string  // the member's name, inside an object
	Text  string  // a string's content, a number's literal, "true" or "false"
	Items []Value // an array's elements or an object's members
}

// Parse is [Read], to a tree.
func Parse(data []byte, maxDepth int) (Value, error) {
	root, err := Read(string(data), maxDepth)
	if err != nil {
		return Value{}, err
	}
	return root.Tree(), nil
}

// Tree returns a copy of n as a tree.
func (n Node) Tree() Value {
	v := Value{Kind: n.Kind()}
	switch {
	case n.Len() > 0:
		v.Items = make([]Value, 0, n.Len())
	case v.Kind != Null && !v.Kind.IsContainer():
		v.Text = n.Text()
	}
	for element := n.First(); element.Exists(); element = element.Next() {
		v.Items = append(v.Items, element.Tree())
	}
	for m := n.FirstMember(); m.Exists(); m = m.Next() {
		v.Items = append(v.Items, m.Value.Tree().As(m.Name.Text()))
	}
	return v
}

// Node returns a copy of v in a document.
func (v *Value) Node() Node {
	root, err := Read(string(v.JSON()), math.MaxInt)
	if err != nil {
		panic("jsontree: a tree holds a literal that is not JSON: " + err.Error())
	}
	return root
}

// Str returns a string value.
func Str(s string) Value { return Value{Kind: String, Text: s} }

// Num returns a number value.
func Num(f float64) Value { return Value{Kind: Number, Text: string(AppendFloat(nil, f, 64))} }

// Boolean returns true or false.
func Boolean(b bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// List returns an array of the given values.
func List(items ...Value) Value { return Value{Kind: Array, Items: items} }

// Obj returns an object of the given members, each named with [Value.As].
func Obj(members ...Value) Value { return Value{Kind: Object, Items: members} }

// As returns v as a member named key.
func (v Value) As(key string) Value {
	v.Key = key
	return v
}

// Is reports whether v is present and of kind k.
func (v *Value) Is(k Kind) bool { return v != nil && v.Kind == k }

// True reports whether v is present and is true.
func (v *Value) True() bool { return v.Is(Bool) && v.Text == "true" }

// False reports whether v is present and is false.
func (v *Value) False() bool { return v.Is(Bool) && v.Text == "false" }

// Content returns the content of a string, and "" for anything else or nil.
func (v *Value) Content() string {
	if !v.Is(String) {
		return ""
	}
	return v.Text
}

// Children returns the elements or members of v, which may be nil.
func (v *Value) Children() []Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// ContainsString reports whether the array v has an item with the given text. It may be called on nil.
func (v *Value) ContainsString(text string) bool {
	return slices.ContainsFunc(v.Children(), func(item Value) bool { return item.Text == text })
}

// Get returns the member named key, or nil. It may be called on nil. The
// pointer holds until a member is added to v or removed from it.
func (v *Value) Get(key string) *Value {
	if !v.Is(Object) {
		return nil
	}
	for i := range v.Items {
		if v.Items[i].Key == key {
			return &v.Items[i]
		}
	}
	return nil
}

// Set replaces or adds the member named key.
func (v *Value) Set(key string, member Value) {
	if old := v.Get(key); old != nil {
		old.Become(member)
		return
	}
	v.Items = append(v.Items, member.As(key))
}

// Delete removes the member named key, if there is one.
func (v *Value) Delete(key string) {
	v.Items = slices.DeleteFunc(v.Items, func(m Value) bool { return m.Key == key })
}

// Become replaces v with other, under v's own name.
func (v *Value) Become(other Value) { *v = other.As(v.Key) }

// Clone returns a copy that shares nothing changeable with v.
func (v *Value) Clone() Value {
	c := *v
	if v.Items != nil {
		c.Items = make([]Value, len(v.Items))
		for i := range v.Items {
			c.Items[i] = v.Items[i].Clone()
		}
	}
	return c
}

// Float is [Node.Float].
func (v *Value) Float() float64 { return toFloat(v.Text) }

// IsInteger is [Node.IsInteger].
func (v *Value) IsInteger() bool { return v.Is(Number) && isWhole(v.Float()) }
