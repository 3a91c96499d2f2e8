package schematree

import (
	"errors"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// An Edit changes the schema of one property.
type Edit struct {
	Path  string         // JSON names, as in "lines[].sku"; "" for the root
	Patch jsontree.Value // a JSON merge patch; null removes the property
}

// Apply makes the edit to a schema. A removed property, and a removed enum, stay as null, so
// that package verify can tell them from ones that were never there.
func (e *Edit) Apply(root *jsontree.Value) error {
	owner, at, err := find(root, e.Path)
	switch {
	case err != nil:
	case e.Patch.Kind == jsontree.Object:
		merge(NonNull(at), &e.Patch)
	case e.Patch.Kind == jsontree.Null && owner != nil:
		at.Become(jsontree.Value{})
		Unrequire(owner, at.Key)
	default:
		err = errors.New("the keywords must be a JSON object, or nil to remove a property")
	}
	if err != nil {
		return diagnostic.Wrap("cannot edit "+diagnostic.Quote(e.Path)+": ", err)
	}
	return nil
}

// find follows a path. If it ends at a property, owner is the object's schema.
func find(root *jsontree.Value, path string) (owner, at *jsontree.Value, err error) {
	at = root
	for path != "" && err == nil {
		owner = enter(root, at)
		if rest, ok := strings.CutPrefix(path, "[]"); ok {
			at, err = elements(owner)
			owner, path = nil, rest
		} else {
			at, path, err = property(owner, path)
		}
		path = strings.TrimPrefix(path, ".")
	}
	return owner, at, err
}

// enter returns the schema that describes the inside of v. A definition that is
// only shared is copied into v first, so that an edit stays where its path points.
func enter(root, v *jsontree.Value) *jsontree.Value {
	v = NonNull(v)
	ref := v.Get("$ref").Content()
	if ref == "" {
		return v
	}
	target, err := Resolve(root, ref)
	switch {
	case err != nil:
		return v
	case Reachable(root, target)[ref]:
		return target
	}
	v.Delete("$ref")
	for _, member := range target.Clone().Items {
		if v.Get(member.Key) == nil {
			v.Set(member.Key, member)
		}
	}
	return v
}

func elements(container *jsontree.Value) (*jsontree.Value, error) {
	if items := container.Get("items"); items.Is(jsontree.Object) {
		return items, nil
	}
	isMapOfAny := TypesOf(container) == Object && container.Get("properties") == nil && container.Get("additionalProperties") == nil
	if isMapOfAny {
		container.Set("additionalProperties", jsontree.Obj())
	}
	if values := container.Get("additionalProperties"); values.Is(jsontree.Object) {
		return values, nil
	}
	return nil, errors.New("[] follows something that is neither a list nor a map")
}

// property finds the property that path starts with. A name may have dots of
// its own, so the longest wins.
func property(object *jsontree.Value, path string) (found *jsontree.Value, rest string, err error) {
	var names []string
	properties := object.Get("properties").Children()
	for i := range properties {
		candidate := &properties[i]
		if candidate.Kind == jsontree.Null {
			continue
		}
		names = append(names, candidate.Key)
		after, ok := strings.CutPrefix(path, candidate.Key)
		isWholeStep := after == "" || after[0] == '.' || after[0] == '['
		if ok && isWholeStep && (found == nil || len(after) < len(rest)) {
			found, rest = candidate, after
		}
	}
	if found == nil {
		step := path[:strings.IndexAny(path+".", ".[")]
		return nil, "", errors.New("no property " + diagnostic.Quote(step) + "; the JSON names there are: " + strings.Join(names, ", "))
	}
	return found, rest, nil
}

// merge applies a JSON merge patch (RFC 7386).
func merge(v, patch *jsontree.Value) {
	if v.Kind != jsontree.Object {
		v.Become(jsontree.Obj())
	}
	for i := range patch.Items {
		switch member := &patch.Items[i]; {
		case member.Kind == jsontree.Null && member.Key != "enum":
			v.Delete(member.Key)
		case member.Kind == jsontree.Object && v.Get(member.Key) != nil:
			merge(v.Get(member.Key), member)
		default:
			v.Set(member.Key, member.Clone())
		}
	}
}

// Unrequire takes a name out of an object's required list.
func Unrequire(v *jsontree.Value, name string) {
	if required := v.Get("required"); required != nil {
		required.Items = slices.DeleteFunc(required.Items, func(n jsontree.Value) bool { return n.Text == name })
	}
}

// Constrain adds a keyword to v, beside any other value that v has for it.
func Constrain(v *jsontree.Value, keyword string, value jsontree.Value) {
	switch old := v.Get(keyword); {
	case old == nil:
		v.Set(keyword, value)
	case old.Canonical() != value.Canonical():
		all := append(v.Get("allOf").Children(), jsontree.Obj(value.As(keyword)))
		v.Set("allOf", jsontree.List(all...))
	}
}

// Omit removes a keyword, and those that apply to what it does not cover. The keyword "" stands for all.
func Omit(v *jsontree.Value, keyword string) {
	switch keyword {
	case "":
		v.Become(jsontree.Obj())
	case "properties", "patternProperties":
		v.Delete("additionalProperties")
	case "prefixItems":
		v.Delete("items")
	}
	v.Delete(keyword)
}
