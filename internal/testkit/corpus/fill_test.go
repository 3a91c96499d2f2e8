//go:build corpus && !js

package corpus_test

import (
	"cmp"
	"encoding"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A filler makes seeded values of Go types, and of schemas.
type filler struct {
	*rand.Rand
	// concrete are the types to put into interfaces that have methods.
	concrete []reflect.Type
	left     int // bounds the parts of one value
}

func pick[T any](f *filler, choices ...T) T { return choices[f.IntN(len(choices))] }

// texts are tried on a type that reads itself.
var texts = []string{
	"word", "12", "1.5", "1h30m", "2027-01-02", "2027-01-02T15:04:05Z", "10.0.0.1", "10.0.0.0/8", "80/tcp", "02:42:ac:11:00:02",
	"123e4567-e89b-42d3-a456-426614174000", "a@example.com", "https://example.com/a",
}

// filled returns a pointer to a value of t.
func (f *filler) filled(t reflect.Type) reflect.Value {
	value := reflect.New(t)
	f.left = 400
	f.fill(value.Elem(), 5)
	return value
}

func (f *filler) fill(v reflect.Value, depth int) {
	f.left--
	if !v.CanAddr() || !v.CanInterface() {
		if v.Kind() == reflect.Struct { // an unexported one that is embedded has fields that can be set
			f.fillFields(v, depth)
		}
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(f.Int64N(2e9), 0).UTC()
	case *json.RawMessage:
		*p = json.RawMessage(pick(f, `{"a":[1]}`, `"a"`))
	case *json.Number:
		*p = "1.5"
	case *any:
		*p = pick[any](f, "a", 1.5, true, map[string]any{"a": []any{1.0}})
	default:
		if !f.fillByMethod(v) {
			f.fillKind(v, depth)
		}
	}
}

// fillByMethod has a type that writes and reads itself make a value that it finds valid.
func (f *filler) fillByMethod(v reflect.Value) (filled bool) {
	_, writesJSON := v.Addr().Interface().(json.Marshaler)
	_, writesText := v.Addr().Interface().(encoding.TextMarshaler)
	if !writesJSON && !writesText {
		return false
	}
	for _, i := range f.Perm(len(texts)) {
		candidate := reflect.New(v.Type())
		if unmarshal([]byte(`"`+texts[i]+`"`), candidate.Interface()) == nil {
			v.Set(candidate.Elem())
			return true
		}
	}
	return false
}

func (f *filler) fillKind(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(f.IntN(3) > 0)
	case kind == reflect.String:
		v.SetString(pick(f, "word", "12", "é \"<\n"))
	case v.CanInt():
		v.SetInt(pick[int64](f, 1, 2, -7, 100))
	case v.CanUint():
		v.SetUint(pick[uint64](f, 1, 200))
	case v.CanFloat():
		v.SetFloat(pick(f, 1.5, -0.25, 3))
	case kind == reflect.Struct:
		f.fillFields(v, depth)
	case depth > 0 && f.left > 0 && f.IntN(8) > 0:
		f.fillContainer(v, depth-1)
	}
}

func (f *filler) fillFields(v reflect.Value, depth int) {
	for _, i := range f.Perm(v.NumField()) {
		if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("json") != "-" || field.Anonymous {
			f.fill(v.Field(i), depth)
		}
	}
}

func (f *filler) fillContainer(v reflect.Value, depth int) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		f.fill(v.Elem(), depth)
	case reflect.Slice, reflect.Array:
		if t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, 2, 2))
		}
		for i := range v.Len() {
			f.fill(v.Index(i), depth)
		}
	case reflect.Map:
		key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		f.fill(key, depth)
		f.fill(element, depth)
		v.Set(reflect.MakeMap(t))
		if key.Comparable() {
			v.SetMapIndex(key, element)
		}
	case reflect.Interface:
		f.fillInterface(v, depth)
	}
}

func (f *filler) fillInterface(v reflect.Value, depth int) {
	for _, i := range f.Perm(len(f.concrete)) {
		if reflect.PointerTo(f.concrete[i]).Implements(v.Type()) {
			value := reflect.New(f.concrete[i])
			f.fill(value.Elem(), depth)
			v.Set(value)
			return
		}
	}
}

// schemaObject is a schema as encoding/json reads it.
type schemaObject = map[string]any

// generateValid returns arguments that an agent might make from an input schema alone.
func (f *filler) generateValid(root schemaObject) any {
	f.left = 400
	return f.generateValue(root, root, 6)
}

func (f *filler) generateValue(root, schema schemaObject, depth int) any {
	f.left--
	if ref, ok := schema["$ref"].(string); ok {
		schema = resolve(root, ref)
	}
	for _, keyword := range []string{"enum", "examples"} {
		if choices, ok := schema[keyword].([]any); ok {
			return pick(f, choices...)
		}
	}
	switch schema["type"] {
	case "object":
		return f.generateObject(root, schema, depth)
	case "array":
		length, _ := schema["minItems"].(float64)
		if depth > 0 && f.left > 0 {
			length = max(length, 1)
		}
		items := []any{}
		for range int(length) {
			items = append(items, f.generateValue(root, schema["items"].(schemaObject), depth-1))
		}
		return items
	case "boolean":
		return true
	case "integer":
		return pick(f, 1, 2)
	case "number":
		return 1.5
	}
	return stringFor(schema)
}

func (f *filler) generateObject(root, schema schemaObject, depth int) map[string]any {
	object := map[string]any{}
	hasRoom := func() bool { return depth > 0 && f.left > 0 && f.IntN(4) > 0 }
	required, _ := schema["required"].([]any)
	properties, _ := schema["properties"].(schemaObject)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if slices.Contains(required, any(name)) || hasRoom() {
			object[name] = f.generateValue(root, properties[name].(schemaObject), depth-1)
		}
	}
	if values, ok := schema["additionalProperties"].(schemaObject); ok && hasRoom() {
		object["12"] = f.generateValue(root, values, depth-1)
	}
	return object
}

func resolve(root schemaObject, ref string) schemaObject {
	for _, step := range strings.Split(ref, "/")[1:] {
		root = root[step].(schemaObject)
	}
	return root
}

func stringFor(schema schemaObject) string {
	if schema["contentEncoding"] == "base64" {
		return "aGk="
	}
	format, _ := schema["format"].(string)
	byFormat := map[string]string{
		"date-time": "2027-01-02T15:04:05Z", "date": "2027-01-02", "uuid": "123e4567-e89b-42d3-a456-426614174000",
		"email": "a@example.com", "uri": "https://example.com/a",
	}
	return cmp.Or(byFormat[format], "12")
}
