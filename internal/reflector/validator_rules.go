package reflector

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A ruleParser translates the validator's rules to equivalent keywords.
type ruleParser struct {
	unenforced []string
}

// A level is the translation of the rules for one value, up to the next "dive".
type level struct {
	keywords    jsontree.Value
	optional    bool
	rejectsZero bool
}

// parseLevel parses the rules for a value of s. isField is false for an element, which cannot be absent.
func (r *ruleParser) parseLevel(rules []string, s *typeinfo.Shape, isField bool) level {
	own, inner := rules, []string(nil)
	if i := slices.Index(rules, "dive"); i >= 0 {
		own, inner = rules[:i], rules[i+1:]
	}
	isPointer := s.Kind == typeinfo.Pointer || s.Kind == typeinfo.Any
	for s.Kind == typeinfo.Pointer {
		s = s.Elem
	}
	canBeNil := isPointer || s.Type.Kind() == reflect.Slice || s.Type.Kind() == reflect.Map

	// An omission rule skips only the rules after it. So the rules form three groups:
	// for every value, for values other than nil, and for values other than the zero value.
	skipsNil := func(rule string) bool { return canBeNil && isOmission(rule) }
	skipsZero := func(rule string) bool { return rule == "omitzero" || rule == "omitempty" && !canBeNil }
	beforeZero, unlessZero := splitBefore(own, skipsZero)
	always, unlessNil := splitBefore(beforeZero, skipsNil)

	l := level{keywords: r.parseRules(always, s), rejectsZero: slices.Contains(always, "required")}
	skippable := r.parseRules(unlessZero, s)
	if s.Kind == typeinfo.Array && unlessZero == nil { // the zero array has elements
		r.addElementRules(&l.keywords, inner, s)
	} else if s.Kind == typeinfo.Array {
		r.addElementRules(&skippable, inner, s)
	}
	switch {
	case isPointer:
		l.rejectsZero = l.rejectsZero || len(rules) > 0 && !isOmission(rules[0]) && !isConditional(rules[0])
	case !l.rejectsZero:
		l.rejectsZero = !acceptsZero(&l.keywords, s)
	case !rejectZero(&l.keywords, s):
		r.unenforced = append(r.unenforced, "required")
	}
	l.optional = len(always) < len(own) && !l.rejectsZero

	zeroIsRejected := l.rejectsZero && !canBeNil
	zeroMeansAbsent := l.optional && isField && s.Kind == typeinfo.String // argument repair drops an invalid ""
	if !zeroIsRejected && !zeroMeansAbsent {
		allowZero(&skippable, s)
	}
	mergeKeywords(&l.keywords, new(r.parseRules(unlessNil, s)))
	mergeKeywords(&l.keywords, &skippable)
	if s.Kind != typeinfo.Array {
		r.addElementRules(&l.keywords, inner, s)
	}
	return l
}

// parseRules returns the keywords for the rules that constrain a value of s, and records the rules that have none.
func (r *ruleParser) parseRules(rules []string, s *typeinfo.Shape) jsontree.Value {
	keywords := jsontree.Obj()
	for _, rule := range rules {
		if rule != "required" && !isOmission(rule) && !addRule(&keywords, rule, s) {
			r.unenforced = append(r.unenforced, rule)
		}
	}
	return keywords
}

// splitBefore splits rules before the first one that matches. rest is nil if none does.
func splitBefore(rules []string, matches func(rule string) bool) (before, rest []string) {
	if i := slices.IndexFunc(rules, matches); i >= 0 {
		return rules[:i], rules[i:]
	}
	return rules, nil
}

func isOmission(rule string) bool {
	return rule == "omitempty" || rule == "omitnil" || rule == "omitzero"
}

// isConditional reports whether a rule lets a nil pointer pass, depending on other fields.
func isConditional(rule string) bool {
	family, _, hasCondition := strings.Cut(rule, "_")
	return hasCondition && slices.Contains([]string{"required", "excluded", "skip"}, family) || rule == "isdefault"
}

// addElementRules adds the rules for the keys and the elements of a list or a map.
func (r *ruleParser) addElementRules(keywords *jsontree.Value, rules []string, s *typeinfo.Shape) {
	if s.Kind != typeinfo.Slice && s.Kind != typeinfo.Array && s.Kind != typeinfo.Map {
		r.unenforced = append(r.unenforced, rules...)
		return
	}
	add := func(keyword string, rules []string, part *typeinfo.Shape) {
		if inner := r.parseLevel(rules, part, false).keywords; len(inner.Items) > 0 {
			keywords.Set(keyword, inner)
		}
	}
	if end := slices.Index(rules, "endkeys"); end > 0 && rules[0] == "keys" && s.Kind == typeinfo.Map {
		add("propertyNames", rules[1:end], s.Key)
		rules = rules[end+1:]
	}
	switch {
	case len(rules) == 0:
	case s.Kind == typeinfo.Map:
		add("additionalProperties", rules, s.Elem)
	default:
		add("items", rules, s.Elem)
	}
}

// formatRules maps a rule for strings to its keywords. The validator is stricter than
// the formats: it requires a dot in the domain, and a host or path after the scheme.
var formatRules = map[string]string{
	"email": `{"format":"email","pattern":"@[^@\\[]*\\.[A-Za-z]([A-Za-z0-9-]*[A-Za-z])?$"}`,
	"url":   `{"format":"uri","pattern":"^[^:]+:(//)?[^/?]|^file:/.*[^/]"}`,
	"uuid":  `{"format":"uuid"}`,
}

// addRule adds the keywords for rule, and reports whether a schema can express the rule.
func addRule(keywords *jsontree.Value, rule string, s *typeinfo.Shape) bool {
	if strings.Contains(rule, "|") {
		return false
	}
	name, parameter, _ := strings.Cut(rule, "=")
	parameter = strings.NewReplacer("0x2C", ",", "0x7C", "|").Replace(parameter)
	added := jsontree.Obj()
	switch {
	case name == "oneof":
		if !addEnum(&added, parameter, s) {
			return false
		}
	case rule == "unique" && (s.Kind == typeinfo.Slice || s.Kind == typeinfo.Array):
		added.Set("uniqueItems", jsontree.Boolean(true))
	case formatRules[rule] != "" && s.Kind == typeinfo.String:
		added, _ = jsontree.Parse([]byte(formatRules[rule]), 1) // a constant of this package
	case rule == "uuid":
		return isUUID(s)
	case !addBound(&added, name, parameter, s):
		return false
	}
	mergeKeywords(keywords, &added)
	return true
}

// addEnum parses the parameter of oneof, whose values are separated by spaces and may be single-quoted.
func addEnum(keywords *jsontree.Value, parameter string, s *typeinfo.Shape) bool {
	if s.Kind != typeinfo.String && s.Kind != typeinfo.Int && s.Kind != typeinfo.Uint {
		return false
	}
	choices := jsontree.List()
	for rest := strings.TrimSpace(parameter); rest != ""; rest = strings.TrimSpace(rest) {
		var text string
		if strings.HasPrefix(rest, "'") && strings.Contains(rest[1:], "'") {
			text, rest, _ = strings.Cut(rest[1:], "'")
		} else {
			text, rest, _ = strings.Cut(rest, " ")
		}
		choice := jsontree.Str(strings.ReplaceAll(text, "'", ""))
		if s.Kind != typeinfo.String {
			n, isInteger := jsontree.SmallInteger(text)
			if !isInteger || !isInRange(s, float64(n)) {
				return false
			}
			choice = jsontree.Num(float64(n))
		}
		if s.Quoted {
			choice.Kind = jsontree.String
		}
		choices.Items = append(choices.Items, choice)
	}
	keywords.Set("enum", choices)
	return len(choices.Items) > 0
}

// isInRange reports whether n is within the range of a number's type.
func isInRange(s *typeinfo.Shape, n float64) bool {
	switch s.Kind {
	case typeinfo.Int:
		return !s.Type.OverflowInt(int64(n))
	case typeinfo.Uint:
		return n >= 0 && !s.Type.OverflowUint(uint64(n))
	}
	return !s.Type.OverflowFloat(n)
}

// addBound parses min, max, len, gt, gte, lt and lte.
func addBound(keywords *jsontree.Value, name, parameter string, s *typeinfo.Shape) bool {
	lower := name == "min" || name == "gt" || name == "gte" || name == "len"
	upper := name == "max" || name == "lt" || name == "lte" || name == "len"
	limit, err := parseLimit(parameter, s)
	if !lower && !upper || err != nil || !(math.Abs(limit) <= jsontree.MaxSafeInteger) || s.Quoted {
		return false
	}
	low, high := "minimum", "maximum"
	switch measure := sizeMeasures[s.Kind]; {
	case measure != "":
		low, high = "min"+measure, "max"+measure
		limit += map[string]float64{"gt": 1, "lt": -1}[name] // sizes have no exclusive keywords
		if limit < 0 {
			return false
		}
	case !schematree.TypeOfShape(s).Has(schematree.Numeric) || s.Kind == typeinfo.Number:
		return false
	case !isInRange(s, limit) && name != "len" && upper == (limit > 0):
		return true // the type's own bound is as tight
	case name == "gt" || name == "lt":
		low, high = "exclusiveMinimum", "exclusiveMaximum"
	}
	if lower {
		keywords.Set(low, jsontree.Num(limit))
	}
	if upper {
		keywords.Set(high, jsontree.Num(limit))
	}
	return true
}

// sizeMeasures maps a kind whose size a bound limits to the suffix of its keywords, as in minLength.
var sizeMeasures = map[typeinfo.Kind]string{typeinfo.String: "Length", typeinfo.Slice: "Items", typeinfo.Map: "Properties"}

// parseLimit parses a bound as the validator does, so 010 is octal.
func parseLimit(parameter string, s *typeinfo.Shape) (float64, error) {
	if s.Kind == typeinfo.Float {
		return strconv.ParseFloat(parameter, 64)
	}
	limit, err := strconv.ParseInt(parameter, 0, 64)
	return float64(limit), err
}
