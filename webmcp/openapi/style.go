package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// A style is the way in which a parameter or a form field is serialized.
type style struct {
	name      string // OpenAPI's name for it, or "json"
	explode   bool
	delimiter string // between the items of a list that is not exploded
}

var delimiters = map[string]string{"spaceDelimited": " ", "ssv": " ", "pipeDelimited": "|", "pipes": "|", "tsv": "\t"}

// parseStyle reads a Parameter Object, or an Encoding Object, which may be nil.
func parseStyle(source *jsontree.Value, isSwagger bool) style {
	if isSwagger {
		format := source.Get("collectionFormat").Content()
		return style{explode: format == "multi", delimiter: cmp.Or(delimiters[format], ",")}
	}
	contentType := source.Get("contentType").Content()
	if content := source.Get("content").Children(); len(content) > 0 {
		contentType = content[0].Key
	}
	s := style{name: source.Get("style").Content()}
	if s.name == "" && contentType != "" && anyJSONType.MatchString(stripParameters(contentType)) {
		s.name = "json"
	}
	s.delimiter = cmp.Or(delimiters[s.name], ",")
	s.explode = source.Get("in").Content() != "path" && (s.name == "" || s.name == "form")
	if explode := source.Get("explode"); explode != nil {
		s.explode = explode.True()
	}
	return s
}

// formatScalar returns the text of a scalar, or the JSON of a container.
func formatScalar(v *jsontree.Value) string {
	if v.Kind.IsContainer() {
		return string(v.JSON())
	}
	return v.Text
}

// join serializes v as one text. It fails if an item contains the delimiter, since the API would split that item.
func (s style) join(v *jsontree.Value, delimiter string) (string, error) {
	if s.name == "json" {
		return string(v.JSON()), nil
	}
	if !v.Kind.IsContainer() {
		return v.Text, nil
	}
	var parts []string
	for i := range v.Items {
		item := &v.Items[i]
		text := formatScalar(item)
		switch {
		case strings.Contains(item.Key+text, delimiter):
			return "", fmt.Errorf("an item must not contain %q, which separates the items in the request", delimiter)
		case v.Kind == jsontree.Array:
			parts = append(parts, text)
		case s.explode && strings.Contains(item.Key+text, "="):
			return "", errors.New(`a member must not contain "=", which separates its key from its value in the request`)
		case s.explode:
			parts = append(parts, item.Key+"="+text)
		default:
			parts = append(parts, item.Key, text)
		}
	}
	return strings.Join(parts, delimiter), nil
}

// formatPathValue returns the unescaped text that replaces the variable name in a path.
func (s style) formatPathValue(name string, v *jsontree.Value) (string, error) {
	var prefix string
	switch {
	case s.name == "label":
		prefix = "."
	case s.name == "matrix" && s.explode && v.Kind == jsontree.Object:
		prefix = ";"
	case s.name == "matrix":
		prefix = ";" + name + "="
	}
	delimiter := s.delimiter
	if s.explode && prefix != "" {
		delimiter = prefix
	}
	text, err := s.join(v, delimiter)
	if err == nil && text == "" {
		err = errors.New("must not be empty")
	}
	return prefix + text, err
}

// addTo adds v to a query or a form, under name. A null is omitted.
func (s style) addTo(values url.Values, name string, v *jsontree.Value) error {
	switch {
	case v.Kind == jsontree.Null:
	case s.name == "deepObject":
		return addBracketed(values, name, v)
	case s.explode && s.name != "json" && v.Kind.IsContainer():
		for i := range v.Items {
			if item := &v.Items[i]; item.Kind != jsontree.Null {
				values.Add(cmp.Or(item.Key, name), formatScalar(item))
			}
		}
	case len(v.Items) > 0 || !v.Kind.IsContainer() || s.name == "json":
		text, err := s.join(v, s.delimiter)
		values.Add(name, text)
		return err
	}
	return nil
}

// addBracketed adds each scalar inside v under a key such as "items[0][price]".
func addBracketed(values url.Values, name string, v *jsontree.Value) error {
	switch {
	case v.Kind.IsContainer() && len(v.Items) == 0:
		return fmt.Errorf("%s is empty, which a query or a form cannot express; fill it in or omit it", name)
	case !v.Kind.IsContainer() && v.Kind != jsontree.Null:
		values.Add(name, v.Text)
	}
	for i := range v.Items {
		key := v.Items[i].Key
		if v.Kind == jsontree.Array {
			key = strconv.Itoa(i)
		}
		if key == "" || strings.ContainsAny(key, "[]") {
			return fmt.Errorf("the key %q must not be empty or contain brackets", key)
		}
		if err := addBracketed(values, name+"["+key+"]", &v.Items[i]); err != nil {
			return err
		}
	}
	return nil
}
