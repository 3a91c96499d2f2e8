package reflector

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// newReference returns a $ref to a type that is defined once. It repeats the
// type keyword, since some model providers require one on every property.
func (r *reflector) newReference(s *typeinfo.Shape) *jsonschema.Schema {
	switch {
	case r.refs[s] != "":
	case s == r.root.Target() && (!r.root.CanBeMissing() || r.root.Kind == typeinfo.Pointer):
		r.refs[s] = "#"
	default:
		r.refs[s] = schematree.DefsPrefix + r.reserveDefName(s)
	}
	return &jsonschema.Schema{Ref: r.refs[s], Type: schematree.TypeOfShape(s).Name()}
}

// reserveDefName returns a name under $defs that needs no escaping.
func (r *reflector) reserveDefName(s *typeinfo.Shape) string {
	asciiOnly := func(c rune) rune {
		if c > 'z' {
			return -1
		}
		return c
	}
	base := cmp.Or(strings.Map(asciiOnly, s.Name()), "Type")
	name := base
	for n := 2; r.defNames[name] || r.defs[name] != nil; n++ {
		name = base + strconv.Itoa(n)
	}
	r.defNames[name] = true
	return name
}

// findRepeatedStructs returns the named structs that root uses more than once.
func findRepeatedStructs(root *typeinfo.Shape) map[*typeinfo.Shape]bool {
	used, repeated := map[*typeinfo.Shape]bool{}, map[*typeinfo.Shape]bool{}
	countUse := func(s *typeinfo.Shape) {
		seen := map[*typeinfo.Shape]bool{} // a slice type may be its own element type
		for ; s.Elem != nil && !seen[s]; s = s.Elem {
			seen[s] = true
		}
		repeated[s] = used[s] && s != root && len(s.Fields) > 0 && s.Name() != ""
		used[s] = true
	}
	root.Walk(func(s *typeinfo.Shape) {
		for i := range s.Fields {
			countUse(s.Fields[i].Shape)
		}
	})
	return repeated
}
