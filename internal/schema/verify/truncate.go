package verify

import (
	"sort"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// maxOutputBytes is half the size at which one host disables every tool of a page.
const maxOutputBytes = 32_000

// truncate brings an output's schema within maxOutputBytes, by saying of the
// objects furthest from the root only that they are objects. It stays true.
func (f *verifier) truncate() {
	if len(f.Tree.JSON()) <= maxOutputBytes {
		return
	}
	for _, negation := range [...]string{"oneOf", "not", "if"} {
		if schematree.Uses(&f.Tree, negation) {
			return // under these, to say less can be to admit less
		}
	}
	tooMany := sort.Search(len(objectsByDistance(&f.Tree)), func(count int) bool {
		return len(keepNearestObjects(&f.Tree, count).JSON()) > maxOutputBytes
	})
	if tooMany > 1 {
		f.Tree = *keepNearestObjects(&f.Tree, tooMany-1)
		f.warn("the schema would be over 32 kB, so it does not describe the objects furthest down; ",
			"return a smaller type, or leave fields out with webmcp.WithOutput")
	}
}

// keepNearestObjects returns a copy of a schema in which only the nearest count objects keep their properties.
func keepNearestObjects(schema *jsontree.Value, count int) *jsontree.Value {
	copied := schema.Clone()
	objects := objectsByDistance(&copied)
	for i := len(objects) - 1; i >= count; i-- {
		schematree.Omit(objects[i], "properties")
		objects[i].Delete("required")
	}
	schematree.Walk(&copied, func(v *jsontree.Value) {
		if ref := v.Get("$ref").Content(); ref != "" && v.Get("type") != nil {
			if target, err := schematree.Resolve(&copied, ref); err == nil && len(target.Items) == 1 && target.Get("type") != nil {
				v.Delete("$ref")
			}
		}
	})
	schematree.DropUnusedDefs(&copied)
	return &copied
}

// objectsByDistance lists the schemas that have properties, the nearest to the root first.
func objectsByDistance(root *jsontree.Value) []*jsontree.Value {
	var objects []*jsontree.Value
	seen := map[*jsontree.Value]bool{}
	var reach func(keyword string, v *jsontree.Value)
	reach = func(keyword string, v *jsontree.Value) {
		if keyword == "$defs" || v == nil || seen[v] {
			return
		}
		seen[v] = true
		if v.Get("properties") != nil {
			objects = append(objects, v)
			return
		}
		if ref := v.Get("$ref").Content(); ref != "" {
			target, _ := schematree.Resolve(root, ref)
			reach("", target)
		}
		schematree.Subschemas(v, reach)
	}
	reach("", root)
	for i := 0; i < len(objects); i++ {
		schematree.Subschemas(objects[i], reach)
	}
	return objects
}
