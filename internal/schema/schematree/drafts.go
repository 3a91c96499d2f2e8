package schematree

import (
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// Upgrade rewrites what drafts 3 to 2019-09, and OpenAPI 3.0, say in other words as draft 2020-12 does.
func Upgrade(root *jsontree.Value) {
	before := string(root.JSON())
	Walk(root, func(v *jsontree.Value) {
		if v.Kind != jsontree.Object {
			return
		}
		upgradeTuple(v)
		upgradeDependencies(v)
		upgradeExclusive(v, "exclusiveMinimum", "minimum")
		upgradeExclusive(v, "exclusiveMaximum", "maximum")
		upgradeRequired(v)
		upgradeNullable(v)
		if v != root && strings.HasPrefix(v.Get("$id").Content(), "#/") {
			v.Delete("$id") // it only repeats where the schema is
		}
	})
	Walk(root, func(v *jsontree.Value) { updateTupleRef(root, v.Get("$ref"), upgradeStep) })
	if string(root.JSON()) != before {
		root.Delete("$schema") // which is no longer true
	}
}

func upgradeTuple(v *jsontree.Value) {
	items := v.Get("items")
	if !items.Is(jsontree.Array) {
		v.Delete("additionalItems") // it means nothing without a tuple
		return
	}
	items.Key = "prefixItems"
	if len(items.Items) == 0 {
		v.Delete("prefixItems")
	}
	if rest := v.Get("additionalItems"); rest != nil {
		rest.Key = "items"
	}
}

func upgradeDependencies(v *jsontree.Value) {
	if !v.Get("dependencies").Is(jsontree.Object) {
		return
	}
	dependencies := v.Get("dependencies").Items
	v.Delete("dependencies")
	for _, dependency := range dependencies {
		keyword := "dependentSchemas"
		if dependency.Kind == jsontree.Array {
			keyword = "dependentRequired"
		}
		if !v.Get(keyword).Is(jsontree.Object) {
			v.Set(keyword, jsontree.Obj())
		}
		v.Get(keyword).Set(dependency.Key, dependency)
	}
}

// upgradeExclusive reads draft 4's flag, which made the plain bound exclusive.
func upgradeExclusive(v *jsontree.Value, exclusive, inclusive string) {
	flag := v.Get(exclusive)
	if !flag.Is(jsontree.Bool) {
		return
	}
	isExclusive := flag.True()
	v.Delete(exclusive)
	if bound := v.Get(inclusive); bound != nil && isExclusive {
		bound.Key = exclusive
	}
}

// upgradeRequired reads draft 3's flag on each property.
func upgradeRequired(v *jsontree.Value) {
	properties := v.Get("properties").Children()
	for i := range properties {
		property := &properties[i]
		if !property.Get("required").Is(jsontree.Bool) {
			continue
		}
		name := jsontree.Str(property.Key)
		if property.Get("required").True() {
			Unrequire(v, property.Key) // so that it is listed once
			v.Set("required", jsontree.List(append(v.Get("required").Children(), name)...))
		}
		property.Delete("required")
	}
}

// upgradeNullable reads OpenAPI's flag, which adds null to a type.
func upgradeNullable(v *jsontree.Value) {
	if !v.Get("nullable").Is(jsontree.Bool) {
		return
	}
	isNullable := v.Get("nullable").True()
	v.Delete("nullable")
	if name := v.Get("type").Content(); isNullable && name != "" && name != Null.Name() {
		v.Set("type", jsontree.List(jsontree.Str(name), jsontree.Str(Null.Name())))
	}
}

// MakeTuplesPortable renames what follows a tuple, for clients that read every schema as
// draft-07. They would hold each element to "items", and ignore "unevaluatedItems".
func MakeTuplesPortable(root *jsontree.Value) {
	const rest = "unevaluatedItems"
	Walk(root, func(v *jsontree.Value) {
		if v.Get("prefixItems") != nil && v.Get("items") != nil {
			v.Delete(rest) // which "items" left nothing for
			v.Get("items").Key = rest
		}
	})
	renameItems := func(steps []string) string {
		if steps[0] == "items" {
			return rest
		}
		return steps[0]
	}
	Walk(root, func(v *jsontree.Value) { updateTupleRef(root, v.Get("$ref"), renameItems) })
}

// updateTupleRef makes a reference into a tuple follow it to its new keywords.
func updateTupleRef(root, ref *jsontree.Value, rename func(steps []string) string) {
	if !ref.Is(jsontree.String) {
		return
	}
	steps := strings.Split(ref.Text, "/")
	at := root
	for i := 1; i < len(steps); i++ {
		if at.Get("prefixItems") != nil {
			steps[i] = rename(steps[i:])
		}
		at = child(at, unescapeStep(steps[i]))
	}
	ref.Text = strings.Join(steps, "/")
}

// upgradeStep returns the new name of the first of the steps that are left.
func upgradeStep(steps []string) string {
	if steps[0] == "additionalItems" {
		return "items"
	}
	if steps[0] == "items" && len(steps) > 1 {
		if _, isIndex := jsontree.SmallInteger(steps[1]); isIndex {
			return "prefixItems"
		}
	}
	return steps[0]
}
