package schematree

import (
	"errors"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// DefsPrefix starts a reference to a definition.
const DefsPrefix = "#/$defs/"

// Resolve returns the part of root that a local reference points to.
func Resolve(root *jsontree.Value, ref string) (*jsontree.Value, error) {
	if ref != "#" && !strings.HasPrefix(ref, "#/") {
		return nil, errors.New("$ref " + diagnostic.Quote(ref) + ` is not supported; point into this schema, as in "#/$defs/name"`)
	}
	at := root
	for _, step := range strings.Split(ref, "/")[1:] {
		at = child(at, unescapeStep(step))
	}
	if at == nil {
		return nil, errors.New("$ref " + diagnostic.Quote(ref) + " points to nothing")
	}
	return at, nil
}

func child(v *jsontree.Value, step string) *jsontree.Value {
	if !v.Is(jsontree.Array) {
		return v.Get(step)
	}
	index, ok := jsontree.SmallInteger(step)
	if !ok || index < 0 || index >= int64(len(v.Items)) {
		return nil
	}
	return &v.Items[index]
}

// unescapeStep undoes the escapes of a URL, and then those of a JSON pointer.
func unescapeStep(step string) string {
	name := strings.ReplaceAll(jsontree.UnescapePercent(step), "~1", "/")
	return strings.ReplaceAll(name, "~0", "~")
}

// Rebase moves the references in a schema that has moved. $defs stays at the root.
func Rebase(root *jsontree.Value, from, to string) {
	Walk(root, func(v *jsontree.Value) {
		ref := v.Get("$ref")
		rest, moved := strings.CutPrefix(ref.Content(), from)
		if moved && !strings.HasPrefix(ref.Text, DefsPrefix) {
			ref.Text = to + rest
		}
	})
}

// Reachable returns the references that v has, and those that they lead to.
func Reachable(root, v *jsontree.Value) map[string]bool {
	refs := map[string]bool{}
	var visit func(keyword string, v *jsontree.Value)
	visit = func(keyword string, v *jsontree.Value) {
		if keyword == "$defs" {
			return
		}
		if ref := v.Get("$ref").Content(); ref != "" && !refs[ref] {
			refs[ref] = true
			target, _ := Resolve(root, ref) // a broken one leads nowhere
			visit("", target)
		}
		Subschemas(v, visit)
	}
	visit("", v)
	return refs
}

// DropUnusedDefs removes the definitions that nothing refers to.
func DropUnusedDefs(root *jsontree.Value) {
	defs := root.Get("$defs")
	if defs == nil {
		return
	}
	used := map[string]bool{}
	for ref := range Reachable(root, root) {
		if path, ok := strings.CutPrefix(ref, DefsPrefix); ok {
			name, _, _ := strings.Cut(path, "/")
			used[unescapeStep(name)] = true
		}
	}
	defs.Items = slices.DeleteFunc(defs.Items, func(def jsontree.Value) bool { return !used[def.Key] })
	if len(defs.Items) == 0 {
		root.Delete("$defs")
	}
}
