package probe

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// uses are those that the program can reach: see feature.Mention.
type uses struct {
	roots      [2][]reflect.Type               // by typeinfo.Direction
	edits      [2]bool                         // likewise
	wires      map[reflect.Type][]reflect.Type // what each type may be encoded as
	given      []reflect.Type
	rawSchemas bool
	files      bool // webmcp.File is linked
	streaming  bool // a linked type has MarshalJSONTo or UnmarshalJSONFrom
}

// typelinks lists the unnamed types, pointers among them, that the linker kept.
// Go promises that it stays available to go:linkname.
//
//go:linkname typelinks reflect.typelinks
func typelinks() (sections []unsafe.Pointer, offsets [][]int32)

// linkedTypes returns those types.
func linkedTypes() (types []reflect.Type) {
	sections, offsets := typelinks()
	for i, section := range sections {
		for _, offset := range offsets[i] {
			// An interface's first word is its type, and TypeOf reads nothing else.
			words := [2]unsafe.Pointer{unsafe.Add(section, offset)}
			types = append(types, reflect.TypeOf(*(*any)(unsafe.Pointer(&words))))
		}
	}
	return types
}

func linkedUses() *uses {
	const featurePath = "github.com/webmcpgo/webmcp-go/internal/feature" // to mention a marker here would link it
	var markers []reflect.Type
	types := linkedTypes()
	for _, t := range types {
		// The compiler's stand-ins for type arguments are in package go.shape.
		if t.Kind() == reflect.Pointer && t.Elem().PkgPath() == featurePath && !strings.Contains(t.String(), "go.shape.") {
			markers = append(markers, t.Elem())
		}
	}
	u := usesOf(markers)
	u.streaming = slices.ContainsFunc(types, pointsToStreamingType)
	u.files = slices.ContainsFunc(types, func(t reflect.Type) bool { return t.Kind() == reflect.Pointer && typeinfo.IsFile(t.Elem()) })
	return u
}

// pointsToStreamingType is asked of every linked type, since any of them can
// reach the codec inside an interface, or through package fetch.
func pointsToStreamingType(t reflect.Type) bool {
	// The probe itself links json.Number, and an unnamed struct that embeds json.MarshalerTo.
	// An unnamed type only has the methods of a named one, which is linked too.
	if t.Kind() != reflect.Pointer || t.Elem().Name() == "" || t.Elem().PkgPath() == "encoding/json" {
		return false
	}
	return typeinfo.HasStreamingMethod(t.Elem(), typeinfo.Input) || typeinfo.HasStreamingMethod(t.Elem(), typeinfo.Output)
}

func usesOf(markers []reflect.Type) *uses {
	u := &uses{wires: map[reflect.Type][]reflect.Type{}}
	for _, marker := range markers {
		argument := func(i int) reflect.Type { return marker.Field(i).Type.Elem() }
		switch marker.Field(0).Name {
		case "FuncIn":
			u.roots[typeinfo.Input] = addOnce(u.roots[typeinfo.Input], argument(0))
			u.roots[typeinfo.Output] = addOnce(u.roots[typeinfo.Output], argument(1))
		case "CodecType":
			u.wires[argument(0)] = addOnce(u.wires[argument(0)], argument(1))
		case "GivenType":
			u.given = append(u.given, typeinfo.Indirect(argument(0)))
		case "InputEdits":
			u.edits[typeinfo.Input] = true
		case "OutputEdits":
			u.edits[typeinfo.Output] = true
		case "RawSchemas":
			u.rawSchemas = true
		}
	}
	return u
}

func addOnce(types []reflect.Type, t reflect.Type) []reflect.Type {
	if slices.Contains(types, t) {
		return types
	}
	return append(types, t)
}
