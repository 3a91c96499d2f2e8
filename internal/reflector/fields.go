package reflector

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/verify"
)

func (r *reflector) reflectStruct(s *typeinfo.Shape, in scope) (*jsonschema.Schema, error) {
	object := &jsonschema.Schema{
		Type:                 "object",
		Description:          in.comments.lookup(""),
		Properties:           jsonschema.NewProperties(),
		AdditionalProperties: new(*jsonschema.FalseSchema),
	}
	if isTagTrue(structTag(s), "additionalProperties") {
		object.AdditionalProperties = &jsonschema.Schema{}
	}
	for i := range s.Fields {
		f := &s.Fields[i]
		if !in.isAlias {
			in.field = f
		}
		err := r.addField(object, s, f, in)
		if errors.Is(err, errTooLarge) {
			return nil, err
		}
		if err != nil {
			r.report(in.field, verify.Report{Err: err})
			object.Properties.Set(f.Name, &jsonschema.Schema{})
		}
	}
	if s.CatchAll != nil {
		values, err := r.reflectType(s.Elem, in)
		if err != nil {
			return nil, err
		}
		object.AdditionalProperties = values
	}
	return object, r.mergeEmbedded(object, s, in)
}

// addField adds the field f of owner to object, which is owner's schema.
func (r *reflector) addField(object *jsonschema.Schema, owner *typeinfo.Shape, f *typeinfo.Field, in scope) (err error) {
	defer recoverHookPanic(&err)
	tags, err := parseTags(f.Go.Tag)
	if err := cmp.Or(r.checkField(owner, f), checkJSONOptions(f), err); err != nil {
		return err
	}
	described, hookDescription := r.callFieldHooks(owner, f)
	docs := in.comments.forField(owner, f)
	rules := parseValidatorTags(f, in)
	isAliased := described != f.Shape
	schema, err := r.reflectType(described, scope{docs.inside(f.Go.Name), rules.skipsNested, in.field, in.isAlias || isAliased})
	if err != nil {
		return err
	}
	r.needsRecheck = r.needsRecheck || tags.setsType() || len(tags.extras) > 0

	description := cmp.Or(hookDescription, tags.description, f.Go.Tag.Get("doc"), docs.lookup(f.Go.Name), schema.Description)
	if err := tags.apply(schema, object, f); err != nil {
		return err
	}
	schema.Description = description
	warnings, err := applyHumaTags(f, &tags, schema)
	if err := cmp.Or(err, addDependentRequired(owner, f, object)); err != nil {
		return err
	}
	addConstraints(schema, rules.keywords...)
	r.report(in.field, verify.Report{Warnings: append(rules.warnings, warnings...), IsAliased: isAliased})

	hasDefault := schema.Default != nil || schema.Extras["default"] != nil
	if r.dir == typeinfo.Input && tags.has("required") && hasDefault {
		return errors.New(`the field is required, so its default would never apply; remove "required" or the default`)
	}
	if r.isRequired(owner, f, &tags, rules, hasDefault) {
		object.Required = append(object.Required, f.Name)
	}
	isNullable := tags.has("nullable") || isTagTrue(f.Go.Tag, "nullable") || isTagTrue(structTag(f.Shape.Target()), "nullable")
	if isNullable && !acceptsNull(schema) {
		schema = &jsonschema.Schema{OneOf: []*jsonschema.Schema{schema, {Type: "null"}}}
	}
	object.Properties.Set(f.Name, schema)
	return nil
}

func (r *reflector) checkField(owner *typeinfo.Shape, f *typeinfo.Field) error {
	switch {
	case f.BadName:
		return newError("encoding/json ignores the name in ", formatTag("json", f.Go.Tag.Get("json")), "; use one without quotes or backslashes")
	case f.Sealed && r.dir == typeinfo.Input && !owner.Set.InsideMethod():
		return errors.New("the field is behind an embedded pointer to an unexported struct, which cannot be set; " +
			"embed the struct by value or export it")
	}
	for depth := 1; depth < len(f.Go.Index); depth++ {
		if outer := owner.Type.FieldByIndex(f.Go.Index[:depth]); strings.Contains(string(outer.Tag), schemaTag) {
			return newError("the jsonschema tags of the embedded ", outer.Name,
				" would be ignored; put them on its fields, or name it in a json tag")
		}
	}
	return nil
}

// checkJSONOptions rejects the options of a json tag that encoding/json would ignore.
func checkJSONOptions(f *typeinfo.Field) error {
	options := strings.Split(f.Go.Tag.Get("json"), ",")[1:]
	for _, option := range options {
		if nearest := diagnostic.Nearest(option, []string{"omitempty", "omitzero", "string"}); nearest != "" && nearest != option {
			return newError("unknown option ", diagnostic.Quote(option), " in the json tag; did you mean ", diagnostic.Quote(nearest), "?")
		}
	}
	if slices.Contains(options, "string") && f.Shape.Target().Elem != nil {
		return errors.New(`",string" does not reach the elements; use strings for them, or a type with text methods`)
	}
	return nil
}

func (r *reflector) isRequired(owner *typeinfo.Shape, f *typeinfo.Field, tags *fieldTags, rules *fieldRules, hasDefault bool) bool {
	switch {
	case r.dir == typeinfo.Output:
		return !f.CanBeOmitted()
	case tags.has("required"), isTagTrue(f.Go.Tag, "required") && !isTagTrue(f.Go.Tag, "readOnly"):
		return true
	case hasDefault || rules.optional:
		return false
	}
	containsRequiredField := !rules.skipsNested && r.rejectsZero[f.Shape]
	if !f.Indirect && (rules.rejectsZero || containsRequiredField) {
		r.rejectsZero[owner] = true
		return true
	}
	return !f.CanBeOmitted() && !isOptionalInHuma(f)
}

// acceptsNull reports whether s has no keyword that rejects null.
func acceptsNull(s *jsonschema.Schema) bool {
	for keyword := range s.Extras {
		if schematree.IsConstraint(keyword) {
			return false
		}
	}
	hasItemAlternatives := s.Items != nil && (s.Items.OneOf != nil || s.Items.AnyOf != nil)
	return s.Type == "" && s.OneOf == nil && s.AnyOf == nil && s.Enum == nil && !hasItemAlternatives
}
