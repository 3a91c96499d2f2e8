package convert

import (
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// describeLeak returns a definition error if t, which has a JSON method, contains
// a hidden field. The method may pass that field to encoding/json, which ignores
// the tag. Otherwise it returns "".
func describeLeak(t reflect.Type, dir typeinfo.Direction) string {
	name := findHiddenField(t, dir, map[reflect.Type]bool{})
	switch name {
	case "":
		return ""
	case fileData:
		return t.String() + " has its own MarshalJSON, which would send a webmcp.File as base64; remove the method, or move the file"
	}
	method := [...]string{typeinfo.Input: "UnmarshalJSON, which may set", typeinfo.Output: "MarshalJSON, which may send"}[dir]
	return t.String() + " has its own " + method + " the hidden field " + name + `; tag that field json:"-"`
}

// fileData is hidden from agents without a tag.
const fileData = "webmcp.File.Data"

// findHiddenField searches every type that t contains, since a method can also reach unexported fields.
func findHiddenField(t reflect.Type, dir typeinfo.Direction, visited map[reflect.Type]bool) (name string) {
	if visited[t] {
		return ""
	}
	visited[t] = true
	if typeinfo.IsFile(t) && dir == typeinfo.Output {
		return fileData
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return findHiddenField(t.Elem(), dir, visited)
	case reflect.Struct:
		for i := 0; i < t.NumField() && name == ""; i++ {
			switch f := t.Field(i); {
			case !typeinfo.IsHidden(f.Tag, dir):
				name = findHiddenField(f.Type, dir, visited)
			case f.Tag.Get("json") != "-" && (f.IsExported() || f.Anonymous):
				name = t.String() + "." + f.Name
			}
		}
	}
	return name
}
