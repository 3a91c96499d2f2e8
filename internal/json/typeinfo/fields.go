package typeinfo

import (
	"cmp"
	"encoding/json/jsontext"
	"reflect"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// A Field is a member of a struct's JSON object.
type Field struct {
	Go        reflect.StructField // Index and, unless Indirect, Offset are from the outermost struct
	Name      string
	Label     string // the name as JSON, with its colon
	Shape     *Shape
	OmitEmpty bool
	OmitZero  bool
	ExactCase bool // by case:strict: no other spelling of Name sets the field
	Indirect  bool // promoted from an embedded pointer, which may be nil
	Sealed    bool // behind an embedded pointer that is unexported, and so cannot be set
	BadName   bool // encoding/json truncates or ignores the name in the tag

	tag        jsonTag
	hidden     bool // see IsHidden
	isCatchAll bool // see Shape.CatchAll
}

// CanBeOmitted reports whether the JSON may lack the field.
func (f *Field) CanBeOmitted() bool {
	return f.OmitEmpty || f.OmitZero || f.Indirect || f.Shape.CanBeMissing()
}

// Matches reports whether encoding/json would store a member of that name in f.
func (f *Field) Matches(name string) bool {
	return f.Name == name || !f.ExactCase && strings.EqualFold(f.Name, name)
}

func (set *Set) addFields(s *Shape) {
	all := set.collectFields(s, s.Type, Field{}, []reflect.Type{s.Type})
	indexesByName := make(map[string][]int, len(all))
	for i := range all {
		indexesByName[all[i].Name] = append(indexesByName[all[i].Name], i)
	}
	fields := make([]Field, 0, len(all))
	for i := range all {
		f := &all[i]
		conflict := findStrongestConflict(all, indexesByName[f.Name], i)
		switch {
		case conflict != nil && conflict.rank() == f.rank():
			if !set.Standard && (!f.hidden || !conflict.hidden) {
				s.Rejection = conflictMessage(conflict, f)
			}
		case conflict != nil && conflict.rank() < f.rank():
		case f.hidden && !set.Standard:
			s.excluded = append(s.excluded, *f)
		case f.isCatchAll:
			set.addCatchAll(s, f)
		default:
			f.Label = string(jsontree.AppendString(nil, f.Name)) + ":"
			f.Shape = set.fieldShape(f)
			fields = append(fields, *f)
		}
	}
	s.setFields(fields)
}

func conflictMessage(first, second *Field) string {
	both := "fields " + first.Go.Name + " and " + second.Go.Name + " are both "
	if first.isCatchAll {
		return both + `tagged ",embed" at the same depth, so encoding/json drops both; name one in its json tag`
	}
	return both + `named "` + first.Name + `" at the same depth, so encoding/json drops both; rename one in its json tag`
}

func (set *Set) addCatchAll(s *Shape, f *Field) {
	f.Shape = set.build(f.Go.Type, underlying)
	s.CatchAll = f
	valueType := embeddedType(f.Go.Type)
	if valueType.Kind() == reflect.Map {
		valueType = valueType.Elem()
	}
	s.Elem = set.build(valueType, whole)
}

// rank orders fields of one name: the shallowest wins, then the tagged.
func (f *Field) rank() int {
	if f.tag.name != "" {
		return 2 * len(f.Go.Index)
	}
	return 2*len(f.Go.Index) + 1
}

func findStrongestConflict(all []Field, indexes []int, self int) (conflict *Field) {
	for _, i := range indexes {
		if i != self && (conflict == nil || all[i].rank() < conflict.rank()) {
			conflict = &all[i]
		}
	}
	return conflict
}

// collectFields lists the fields of t in order, and flattens embedded structs.
// outer is the embedded field through which t was reached from s.
func (set *Set) collectFields(s *Shape, t reflect.Type, outer Field, enclosing []reflect.Type) (fields []Field) {
	for i := range t.NumField() {
		declared := t.Field(i)
		target := embeddedType(declared.Type)
		isAnonymousStruct := declared.Anonymous && target.Kind() == reflect.Struct
		if declared.Tag.Get("json") == "-" || !declared.IsExported() && !isAnonymousStruct {
			continue
		}
		f := newField(declared, outer, set.Dir)
		isEmbedded := f.tag.name == "" && (f.tag.embed || isAnonymousStruct)
		if isEmbedded && f.tag.embed && !set.Standard && target != rawType && hasMethod(target, set.Dir) {
			s.Rejection = `",embed" on ` + declared.Name + " would bypass the methods of " + target.String() + "; remove the option"
		}
		if feature.Files && isEmbedded && !set.Standard && IsFile(target) {
			s.Rejection = "an embedded webmcp.File would be sent as base64; give the field a name"
		}
		switch {
		case isEmbedded && target.Kind() == reflect.Struct:
			if !slices.Contains(enclosing, target) {
				f.Indirect = f.Indirect || target != declared.Type
				fields = append(fields, set.collectFields(s, target, f, append(enclosing, target))...)
			}
		case isEmbedded && canCatchAll(target):
			f.isCatchAll, f.Name = true, "" // so that only another catch-all is its conflict
			fields = append(fields, f)
		case isEmbedded:
			f.OmitEmpty, f.OmitZero, f.ExactCase, f.tag = false, false, false, jsonTag{} // encoding/json drops them with ",embed"
			fields = append(fields, f)
		case !declared.IsExported() && hasAnyMethod(target): // which reflection cannot call
		default:
			if f.tag.hasFormat {
				s.Rejection = "encoding/json rejects the option format in the json tag of " + declared.Name +
					"; remove it, and give the field's type methods"
			}
			fields = append(fields, f)
		}
	}
	return fields
}

var rawType = reflect.TypeFor[jsontext.Value]()

// embeddedType returns what a field of type t embeds: t, or T for *T.
func embeddedType(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

func canCatchAll(t reflect.Type) bool {
	return t == rawType || t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !hasAnyMethod(t.Key())
}

func hasAnyMethod(t reflect.Type) bool { return hasMethod(t, Input) || hasMethod(t, Output) }

func newField(declared reflect.StructField, outer Field, dir Direction) Field {
	tag := parseJSONTag(declared.Tag.Get("json"))
	f := Field{
		Go:        declared,
		Name:      cmp.Or(tag.name, declared.Name),
		OmitEmpty: tag.omitEmpty,
		OmitZero:  tag.omitZero,
		ExactCase: tag.caseStrict && !tag.caseIgnore,
		Indirect:  outer.Indirect,
		Sealed:    outer.Sealed || !declared.IsExported() && declared.Type.Kind() == reflect.Pointer,
		BadName:   tag.malformed,
		tag:       tag,
		hidden:    outer.hidden || IsHidden(declared.Tag, dir),
	}
	f.Go.Index = append(slices.Clip(outer.Go.Index), declared.Index[0])
	f.Go.Offset += outer.Go.Offset
	return f
}

func (set *Set) fieldShape(f *Field) *Shape {
	t := f.Go.Type
	if reason := rejectHTTPMetadata(f); reason != "" && !set.Standard {
		return &Shape{Type: t, Size: t.Size(), Set: set, Rejection: reason}
	}
	as := whole
	if keywords := "," + f.Go.Tag.Get("jsonschema"); strings.Contains(keywords, ",type=") || strings.Contains(keywords, "of_type=") {
		as = retyped
	}
	s := set.build(t, as)
	if !f.tag.quoted {
		return s
	}
	if s.Kind != Pointer || s.Elem == nil { // it is nil while a struct that points to itself is built
		return set.quoteShape(s)
	}
	pointer := *s
	pointer.Elem = set.quoteShape(s.Elem)
	return &pointer
}

// quoteShape returns s under the option ",string".
func (set *Set) quoteShape(s *Shape) *Shape {
	copied := *s
	switch s.Kind {
	case Bool, Int, Uint, Float, Number, String:
		copied.Quoted = true
		if s.Kind == String && !set.Standard {
			copied.Rejection = `",string" on a string makes encoding/json quote it twice; remove the option`
		}
	case Custom:
		if s.Unstreamed == nil {
			return s
		}
		copied.QuotesNumbers, copied.Unstreamed = true, set.quoteShape(s.Unstreamed)
	default:
		return s
	}
	return &copied
}
