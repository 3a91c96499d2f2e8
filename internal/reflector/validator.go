package reflector

import (
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// validatorTags are the tag names of go-playground/validator: its default, and the one that Gin sets.
var validatorTags = [...]string{"validate", "binding"}

// fieldRules holds the result of parsing the validator's tags on one input field.
type fieldRules struct {
	keywords    []jsontree.Value // one object for each tag
	optional    bool             // an omission rule lets the zero value pass
	rejectsZero bool
	skipsNested bool // the validator does not descend into the structs inside the field
	warnings    []string
}

func parseValidatorTags(f *typeinfo.Field, in scope) *fieldRules {
	rules := &fieldRules{skipsNested: in.skipsValidator}
	if in.skipsValidator {
		return rules
	}
	diveCount := 0
	for _, name := range validatorTags {
		tag := f.Go.Tag.Get(name)
		if tag == "" || tag == "-" {
			rules.skipsNested = rules.skipsNested || tag == "-"
			continue
		}
		var parser ruleParser
		level := parser.parseLevel(strings.Split(tag, ","), f.Shape, true)
		rules.keywords = append(rules.keywords, level.keywords)
		rules.rejectsZero = rules.rejectsZero || level.rejectsZero
		rules.optional = (rules.optional || level.optional) && !rules.rejectsZero
		for _, rule := range parser.unenforced {
			rules.warnings = append(rules.warnings,
				"the rule "+diagnostic.Quote(rule)+" of the "+name+" tag is not enforced; check it in the handler")
		}
		diveCount = max(diveCount, strings.Count(","+tag, ",dive"))
	}
	if nested, depth := findNestedStruct(f.Shape); nested != nil && diveCount < depth && !rules.skipsNested {
		rules.skipsNested = true
		if slices.ContainsFunc(nested.Fields, hasValidatorTag) {
			rules.warnings = append(rules.warnings,
				"the rules of "+nested.Type.String()+` are not enforced here, since the field's tag has no "dive"; add it`)
		}
	}
	return rules
}

// findNestedStruct returns the struct that s holds within depth lists or maps, or nil.
func findNestedStruct(s *typeinfo.Shape) (inner *typeinfo.Shape, depth int) {
	const maxDepth = 16 // a slice type may be its own element type
	for s = s.Target(); s.Elem != nil && depth < maxDepth; s = s.Elem.Target() {
		depth++
	}
	if s.Like != nil {
		s = s.Like
	}
	if s.Kind != typeinfo.Struct {
		return nil, 0
	}
	return s, depth
}

func hasValidatorTag(f typeinfo.Field) bool {
	return slices.ContainsFunc(validatorTags[:], func(name string) bool { return f.Go.Tag.Get(name) != "" })
}

// mergeKeywords adds keywords to schema, so that a value must satisfy both.
func mergeKeywords(schema, keywords *jsontree.Value) {
	for _, added := range keywords.Items {
		keyword, old := schematree.Lookup(added.Key), schema.Get(added.Key)
		switch {
		case old.Is(jsontree.Object) && (added.Key == "items" || added.Key == "additionalProperties"):
			mergeKeywords(old, &added)
		case old != nil && keyword.Has(schematree.Lower):
			old.Become(jsontree.Num(max(old.Float(), added.Float())))
		case old != nil && keyword.Has(schematree.Upper):
			old.Become(jsontree.Num(min(old.Float(), added.Float())))
		default:
			schematree.Constrain(schema, added.Key, added)
		}
	}
}
