package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A location is the part of a request that carries a property of the input.
type location string

const (
	inPath  location = "path"
	inQuery location = "query"
	inBody  location = "body"
)

// A field is one property of a tool's input.
type field struct {
	location location
	name     string // in the request; "" for the whole body
	style    style
}

// An input maps the flat input of a tool to the parts of a request.
type input struct {
	schema jsontree.Value
	fields map[string]field // by property name

	parameters   []*jsontree.Value // those in the path and the query
	bodyMedia    *jsontree.Value   // the Media Type Object, with the media type as its Key; nil for no body
	bodyRequired bool
	fixedHeader  http.Header // the required header parameters whose value the document gives, such as an API version
}

func newInput(op *operation) (*input, error) {
	in := &input{}
	parameters, err := op.listParameters()
	if err != nil {
		return nil, err
	}
	for _, variable := range templateVariable.FindAllString(op.template, -1) {
		in.parameters = append(in.parameters, findPathParameter(parameters, strings.Trim(variable, "{}")))
	}
	in.parameters = append(in.parameters, filterParameters(parameters, "query")...)
	in.fixedHeader = op.doc.findFixedHeader(filterParameters(parameters, "header"))
	if err := in.selectBody(op, parameters); err != nil {
		return nil, err
	}
	var bodyErr error
	in.schema, err = convertSchemas(op.doc, request, func(c *converter) jsontree.Value {
		in.fields = map[string]field{}
		in.schema = jsontree.Obj(jsontree.Str("object").As("type"), jsontree.Obj().As("properties"))
		in.schema.Set("additionalProperties", jsontree.Boolean(false))
		for _, parameter := range in.parameters {
			in.addParameter(c, parameter)
		}
		bodyErr = in.addBody(c)
		return in.schema
	})
	return in, cmp.Or(err, bodyErr)
}

// listParameters returns the operation's parameters, and those of its path item that it does not override.
func (op *operation) listParameters() (parameters []*jsontree.Value, err error) {
	seen := map[[2]string]bool{}
	for _, declared := range slices.Concat(op.Get("parameters").Children(), op.pathItem.Get("parameters").Children()) {
		parameter, err := op.doc.dereference(&declared)
		if err != nil {
			return nil, err
		}
		key := [2]string{parameter.Get("in").Content(), parameter.Get("name").Content()}
		if !seen[key] && key[1] != "" {
			parameters = append(parameters, parameter)
		}
		seen[key] = true
	}
	return parameters, nil
}

func filterParameters(parameters []*jsontree.Value, in string) []*jsontree.Value {
	return slices.DeleteFunc(slices.Clone(parameters), func(p *jsontree.Value) bool { return p.Get("in").Content() != in })
}

// findPathParameter returns the parameter for a variable of the path. An undeclared variable is a string.
func findPathParameter(parameters []*jsontree.Value, name string) *jsontree.Value {
	for _, parameter := range filterParameters(parameters, "path") {
		if parameter.Get("name").Text == name {
			return parameter
		}
	}
	return new(jsontree.Obj(jsontree.Str(name).As("name"), jsontree.Str("path").As("in"), jsontree.Str("string").As("type")))
}

// findFixedHeader returns the required parameters that have a const, a default or an enum of one value.
func (d *document) findFixedHeader(parameters []*jsontree.Value) http.Header {
	header := http.Header{}
	for _, parameter := range parameters {
		name := parameter.Get("name").Text
		if !parameter.Get("required").True() || transportHeader.MatchString(name) || strings.EqualFold(name, "Authorization") {
			continue
		}
		for _, schema := range d.expand(request, parameter, parameter.Get("schema")) {
			value := cmp.Or(schema.Get("const"), schema.Get("default"))
			if values := schema.Get("enum").Children(); len(values) == 1 {
				value = &values[0]
			}
			if value != nil && value.Text != "" {
				header.Set(name, value.Text)
			}
		}
	}
	return header
}

// selectBody sets in.bodyMedia to the preferred media type of the request body.
func (in *input) selectBody(op *operation, parameters []*jsontree.Value) error {
	body, err := op.doc.dereference(op.Get("requestBody"))
	if err != nil {
		return err
	}
	if bodyParameters := filterParameters(parameters, "body"); len(bodyParameters) > 0 {
		body = bodyParameters[0]
	}
	content := op.listMediaTypes(body, "consumes")
	in.bodyRequired = body.Get("required").True()
	if formParameters := filterParameters(parameters, "formData"); len(formParameters) > 0 {
		in.bodyMedia = convertFormParameters(op, formParameters)
		in.bodyRequired = slices.ContainsFunc(formParameters, func(p *jsontree.Value) bool { return p.Get("required").True() })
		return nil
	}
	in.bodyMedia = selectMediaType(content, plainJSONType, anyJSONType, formType, multipartType, textType)
	if in.bodyMedia == nil && len(content) > 0 {
		return fmt.Errorf("the request body is %s; only JSON, form and text bodies are supported", content[0].Key)
	}
	return nil
}

// convertFormParameters returns the Media Type Object that is equivalent to Swagger's formData parameters.
func convertFormParameters(op *operation, parameters []*jsontree.Value) *jsontree.Value {
	properties, required := jsontree.Obj(), jsontree.List()
	for _, parameter := range parameters {
		properties.Items = append(properties.Items, parameter.As(parameter.Get("name").Text))
		if parameter.Get("required").True() {
			required.Items = append(required.Items, *parameter.Get("name"))
		}
	}
	schema := jsontree.Obj(properties.As("properties"), required.As("required"))
	declared := op.listMediaTypes(new(jsontree.Obj(schema.As("schema"))), "consumes")
	mediaType := cmp.Or(selectMediaType(declared, formType, multipartType), &jsontree.Value{Key: formMediaType}).Key
	return new(jsontree.Obj(schema.As("schema"), properties.As("encoding")).As(mediaType))
}

func (in *input) addParameter(c *converter, parameter *jsontree.Value) {
	f := field{location(parameter.Get("in").Text), parameter.Get("name").Text, parseStyle(parameter, c.doc.isSwagger)}
	if in.findProperty(f.location, f.name) != "" { // a path may use a variable twice
		return
	}
	source := cmp.Or(parameter.Get("schema"), parameter) // in Swagger, a parameter is its own schema
	if content := parameter.Get("content").Children(); len(content) > 0 {
		source = content[0].Get("schema")
	}
	schema := c.convert(source, 0)
	schema.Delete(string(request)) // readOnly applies only to the properties of a body
	if description := parameter.Get("description"); description.Content() != "" && schema.Kind == jsontree.Object {
		schema.Set("description", *description)
	}
	isRequired := f.location == inPath || parameter.Get("required").True()
	if isRequired && schematree.TypesOf(&schema) == schematree.Array && schema.Get("minItems") == nil {
		schema.Set("minItems", jsontree.Num(1)) // an empty list would omit the parameter
	}
	if schema.Get("properties") != nil && schema.Get("additionalProperties") == nil {
		schema.Set("additionalProperties", jsontree.Boolean(false)) // each member may become a key of the query
	}
	in.addField(f, schema, isRequired)
}

// addField adds a property to the schema, and returns its name. If f.name is taken, the name starts with f.location.
func (in *input) addField(f field, schema jsontree.Value, isRequired bool) string {
	name := cmp.Or(f.name, string(inBody))
	for attempt := 1; in.fields[name].location != ""; attempt++ {
		name = string(f.location) + "_" + cmp.Or(f.name, "content")
		if attempt > 1 {
			name += "_" + strconv.Itoa(attempt)
		}
	}
	in.fields[name] = f
	properties := in.schema.Get("properties")
	properties.Items = append(properties.Items, schema.As(name))
	if isRequired {
		in.schema.Set("required", jsontree.List(append(in.schema.Get("required").Children(), jsontree.Str(name))...))
	}
	return name
}

// findProperty returns the name in the tool's input of a parameter or a body property, or "".
func (in *input) findProperty(at location, name string) string {
	for property, f := range in.fields {
		if f.location == at && f.name == name {
			return property
		}
	}
	return ""
}

// addBody adds each property of the body to the input, or the whole body as one property if it cannot be flattened.
func (in *input) addBody(c *converter) error {
	if in.bodyMedia == nil {
		return nil
	}
	mediaType := stripParameters(in.bodyMedia.Key)
	isForm := mediaType == formMediaType || mediaType == multipartMediaType
	schema := c.convert(in.bodyMedia.Get("schema"), 0)
	if !isForm && !anyJSONType.MatchString(mediaType) {
		if !slices.Contains([]schematree.Types{0, schematree.String}, schematree.TypesOf(&schema)) {
			return fmt.Errorf("the request body is a structure in %s; only JSON and form bodies can have one", mediaType)
		}
		schema.Set("type", jsontree.Str("string"))
	}
	c.removeExcluded(&schema)
	if isForm {
		if err := removeFileFields(&schema); err != nil {
			return err
		}
	}
	if !isFlattenable(&schema) {
		in.addField(field{location: inBody}, schema, in.bodyRequired)
		return nil
	}

	in.addBodyProperties(&schema)
	return nil
}

func (in *input) addBodyProperties(body *jsontree.Value) {
	required := body.Get("required").Children()
	isRequired := map[string]bool{}
	for _, name := range required {
		isRequired[name.Text] = true
		if body.Get("properties").Get(name.Text) == nil {
			body.Get("properties").Set(name.Text, jsontree.Obj())
		}
	}
	properties := body.Get("properties").Items
	renamed := map[string]string{}
	for _, property := range properties {
		renamed[property.Key] = in.addField(field{location: inBody, name: property.Key}, property, in.bodyRequired && isRequired[property.Key])
	}

	// An optional body needs its required properties only if it is sent. To keep the schema's size
	// linear, each property depends on the first required one, and that one on the others.
	dependencies := jsontree.Obj()
	for _, property := range properties {
		others := body.Get("dependentRequired").Get(property.Key).Children()
		switch {
		case in.bodyRequired || len(required) == 0:
		case property.Key == required[0].Text:
			others = slices.Concat(others, required)
		default:
			others = slices.Concat(others, required[:1])
		}
		names, isListed := jsontree.List(), map[string]bool{property.Key: true}
		for _, other := range others {
			if renamed[other.Text] != "" && !isListed[other.Text] {
				names.Items = append(names.Items, jsontree.Str(renamed[other.Text]))
			}
			isListed[other.Text] = true
		}
		if names.Items != nil {
			dependencies.Items = append(dependencies.Items, names.As(renamed[property.Key]))
		}
	}
	if dependencies.Items != nil {
		in.schema.Set("dependentRequired", dependencies)
	}
	if additional := body.Get("additionalProperties"); additional != nil {
		in.schema.Set("additionalProperties", *additional)
	}
}

// isFlattenable reports whether schema is an object with named properties, and has no constraint on the object as a whole.
func isFlattenable(schema *jsontree.Value) bool {
	flatKeywords := []string{"type", "format", "properties", "required", "dependentRequired", "additionalProperties"}
	for _, member := range schema.Items {
		if schematree.IsConstraint(member.Key) && !slices.Contains(flatKeywords, member.Key) {
			return false
		}
	}
	hasProperties := len(schema.Get("properties").Children()) > 0 || schema.Get("additionalProperties").False()
	return hasProperties && schema.Get("properties") != nil && schematree.TypesOf(schema).Has(schematree.Object)
}

// removeFileFields removes the optional file fields of a form, and fails if the form needs one.
func removeFileFields(form *jsontree.Value) error {
	isFile := func(schema *jsontree.Value) bool {
		return schema.Get("format").Content() == "binary" || schema.Get("contentMediaType").Content() == "application/octet-stream"
	}
	if types := schematree.TypesOf(form); types != 0 && !types.Has(schematree.Object) {
		return errors.New("the request body is a form, but its schema is not an object")
	}
	if form.Kind == jsontree.Object {
		form.Set("type", jsontree.Str("object"))
	}
	for _, property := range slices.Clone(form.Get("properties").Children()) {
		if !isFile(&property) && !isFile(property.Get("items")) {
			continue
		}
		form.Get("properties").Delete(property.Key)
		if form.Get("required").ContainsString(property.Key) || len(form.Get("properties").Items) == 0 {
			return fmt.Errorf("the form field %q is a file upload, which is not supported", property.Key)
		}
	}
	return nil
}
