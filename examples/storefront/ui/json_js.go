package ui

import (
	"cmp"
	"reflect"
	"strings"
	"syscall/js"
	"time"
)

// toJS and fromJS convert the saved state for the browser's own JSON,
// which keeps encoding/json and fmt out of the download. They support only the
// kinds that shop.State has.

func toJS(v reflect.Value) any {
	if t, ok := reflect.TypeAssert[time.Time](v); ok {
		return t.Format(time.RFC3339)
	}
	object := map[string]any{}
	switch v.Kind() {
	case reflect.Bool:
		return v.Bool()
	case reflect.Int:
		return v.Int()
	case reflect.String:
		return v.String()
	case reflect.Pointer:
		if v.IsNil() {
			return nil
		}
		return toJS(v.Elem())
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = toJS(v.Index(i))
		}
		return list
	case reflect.Map:
		for _, key := range v.MapKeys() {
			object[key.String()] = toJS(v.MapIndex(key))
		}
	default:
		for name, field := range fieldsByJSONName(v) {
			object[name] = toJS(field)
		}
	}
	return object
}

// fromJS leaves v as it is for a missing value, and panics for one of another type.
func fromJS(value js.Value, v reflect.Value) {
	if !value.Truthy() {
		return
	}
	if t, ok := reflect.TypeAssert[*time.Time](v.Addr()); ok {
		*t, _ = time.Parse(time.RFC3339, value.String())
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(value.Bool())
	case reflect.Int:
		v.SetInt(int64(value.Int()))
	case reflect.String:
		v.SetString(value.String())
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fromJS(value, v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), value.Length(), value.Length()))
		for i := range v.Len() {
			fromJS(value.Index(i), v.Index(i))
		}
	case reflect.Map:
		texts := map[string]string{}
		keys := window.Get("Object").Call("keys", value)
		for i := range keys.Length() {
			key := keys.Index(i).String()
			texts[key] = value.Get(key).String()
		}
		v.Set(reflect.ValueOf(texts))
	default:
		for name, field := range fieldsByJSONName(v) {
			fromJS(value.Get(name), field)
		}
	}
}

// fieldsByJSONName returns a struct's fields by their JSON names.
func fieldsByJSONName(v reflect.Value) map[string]reflect.Value {
	byName := map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if !field.Anonymous {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			byName[cmp.Or(name, field.Name)] = v.FieldByIndex(field.Index)
		}
	}
	return byName
}
