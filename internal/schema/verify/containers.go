package verify

import (
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

func (f *verifier) verifyStruct(s *typeinfo.Shape, v *jsontree.Value) {
	if v.Get("properties") == nil {
		v.Set("properties", jsontree.Obj())
	}
	switch {
	case v.Get("additionalProperties") != nil || f.dir == typeinfo.Output:
	case s.CatchAll == nil:
		v.Set("additionalProperties", jsontree.Boolean(false))
	case schematree.TypeOfShape(s.Elem.Target()) != 0:
		v.Set("additionalProperties", f.draftElement(s.Elem))
	}
	properties := v.Get("properties")
	for i := range properties.Items {
		property := &properties.Items[i]
		field := s.Field(property.Key)
		if field == nil {
			f.fail("the schema has a property ", diagnostic.Quote(property.Key), ", but ", s.Type.String(),
				" has no such field; add it, or remove the property")
		} else if property.Kind != jsontree.Null { // which an edit removed
			f.verifyAt(f.at.field(field, f.Reports[field].IsAliased), func() { f.verifyField(field, v, property) })
		}
	}
	if s.CatchAll != nil {
		f.verifyElements(s.Elem, v, "patternProperties", "additionalProperties")
	}
	if v.Get("additionalProperties").False() {
		f.checkClosedObject(s, v)
	}
	if required := v.Get("required"); required != nil && len(required.Items) == 0 {
		v.Delete("required")
	}
}

func (f *verifier) verifyField(field *typeinfo.Field, object, property *jsontree.Value) {
	f.applyReport(field)
	if inner := schematree.NonNull(property); inner != property {
		moveOut(inner, property, "description")
		moveOut(inner, property, "default")
	}
	f.verifySchema(field.Shape, property)
	var optional bool
	if f.dir == typeinfo.Input {
		optional = property.Get("default") != nil
	} else {
		optional = field.Shape.Target().Form != nil && f.canBeMissing(field.Shape)
	}
	if optional {
		schematree.Unrequire(object, property.Key)
	}
}

func moveOut(inner, outer *jsontree.Value, keyword string) {
	if value := inner.Get(keyword); value != nil {
		outer.Set(keyword, *value)
		inner.Delete(keyword)
	}
}

// checkClosedObject holds an object that admits no other keys to what it requires and what would be sent.
func (f *verifier) checkClosedObject(s *typeinfo.Shape, v *jsontree.Value) {
	properties := v.Get("properties")
	for _, name := range v.Get("required").Children() {
		if property := properties.Get(name.Text); property == nil || property.Kind == jsontree.Null {
			f.fail("the schema requires ", diagnostic.Quote(name.Text), ", which is not among its properties; correct the name")
		}
	}
	if f.dir == typeinfo.Output && s.CatchAll != nil {
		f.fail("the schema admits no other keys, but ", s.CatchAll.Go.Name, " would add some; remove additionalProperties")
	}
	if f.dir == typeinfo.Input || len(properties.Items) == len(s.Fields) {
		return
	}
	for i := range s.Fields {
		if name := s.Fields[i].Name; properties.Get(name) == nil {
			f.fail("the schema lacks ", diagnostic.Quote(name), `, which would be sent; add it, or hide the field with jsonschema:"-"`)
		}
	}
}

func (f *verifier) verifyMap(s *typeinfo.Shape, v *jsontree.Value) {
	f.verifyKeys(s.Key, v)
	if v.Get("additionalProperties") == nil && schematree.TypeOfShape(s.Elem.Target()) != 0 && f.dir == typeinfo.Input {
		v.Set("additionalProperties", f.draftElement(s.Elem))
	}
	f.verifyElements(s.Elem, v, "properties", "patternProperties", "additionalProperties")
}

func (f *verifier) verifyKeys(key *typeinfo.Shape, v *jsontree.Value) {
	hasChoices := findEnumShape(key) != nil
	if !hasChoices && !key.Target().Quoted {
		return
	}
	if !v.Get("propertyNames").Is(jsontree.Object) {
		v.Set("propertyNames", jsontree.Obj())
	}
	if hasChoices {
		f.addEnum(key, v.Get("propertyNames"))
	} else {
		schematree.Constrain(v.Get("propertyNames"), "pattern", jsontree.Str(integerPattern(key.Target())))
	}
}

func (f *verifier) verifyList(s *typeinfo.Shape, v *jsontree.Value) {
	if v.Get("items") == nil {
		v.Set("items", f.draftElement(s.Elem))
	}
	f.verifyElements(s.Elem, v, "prefixItems", "items")
	if s.Kind != typeinfo.Array {
		return
	}
	length := jsontree.Num(float64(s.Type.Len()))
	for _, keyword := range [...]string{"minItems", "maxItems"} {
		if given := v.Get(keyword); given != nil && given.Float() != length.Float() {
			f.fail(keyword, " is ", given.Text, ", but ", s.Type.String(), " always has ", length.Text, " items; remove it, or use a slice")
		}
		v.Set(keyword, length)
	}
}

func (f *verifier) draftElement(elem *typeinfo.Shape) jsontree.Value {
	tree, err := f.Element(elem)
	if err != nil {
		f.failType(err.Error())
	}
	return tree
}

// verifyElements verifies the subschemas under the given keywords against a container's element.
func (f *verifier) verifyElements(elem *typeinfo.Shape, v *jsontree.Value, keywords ...string) {
	schematree.Subschemas(v, func(keyword string, sub *jsontree.Value) {
		if slices.Contains(keywords, keyword) {
			f.verifyAt(f.at.element(), func() {
				f.verifySchema(elem, sub)
				f.allowNull(elem, sub)
			})
		}
	})
}

// allowNull lets an output be null where a missing value cannot be left out.
func (f *verifier) allowNull(s *typeinfo.Shape, v *jsontree.Value) {
	isNull := func(option jsontree.Value) bool { return schematree.TypesOf(&option) == schematree.Null }
	if f.dir == typeinfo.Input || len(v.Items) == 0 || slices.ContainsFunc(v.Get("anyOf").Children(), isNull) || !f.canBeMissing(s) {
		return
	}
	value := v.As("")
	*v = jsontree.Obj().As(v.Key)
	moveOut(&value, v, "$defs")
	v.Set("anyOf", jsontree.List(value, schematree.Typed(schematree.Null)))
}
