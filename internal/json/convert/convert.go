// Package convert holds the rules for types that encoding/json would send in a
// form that a model cannot use, or whose own methods hide their form: durations,
// database NULLs, decimals, UUIDs and wrapped times.
//
// A new rule is a case in [Special]. It goes by a type's import path or by its
// methods, and imports no module. It runs none of the type's code, but leaves that
// to package verify, by the functions of a [typeinfo.Form].
package convert

import (
	"reflect"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

const (
	anyString     = `{"type":"string"}`
	decimalString = `{"type":"string","format":"decimal"}`
	uuidString    = `{"type":"string","format":"uuid"}`
)

// Special is for [typeinfo.Set.Special].
func Special(t reflect.Type, dir typeinfo.Direction) typeinfo.Special {
	if isTime(t) {
		return typeinfo.Special{}
	}
	special := findRule(t, dir)
	special.Loss = describeLoss(t, dir)
	if typeinfo.HasJSONMethod(t, dir) {
		special.Leak = describeLeak(t, dir)
	}
	return special
}

// findRule never replaces a method that encoding/json would call, except for the packages that it knows by import path.
func findRule(t reflect.Type, dir typeinfo.Direction) typeinfo.Special {
	hasJSON, hasText := typeinfo.HasJSONMethod(t, dir), typeinfo.HasTextMethod(t, dir)
	switch {
	case typeinfo.Is(t, "time", "Duration"):
		return duration()
	case isNullable(t):
		return nullable(t, dir)
	case hasJSON && (timeIndex(t) != nil || isDefinedAsTime(t)):
		return typeinfo.Special{Form: guessTime(t)}
	case !hasText && isDefinedAsTime(t):
		return typeinfo.Special{Codec: asTime()}
	case hasText && isDecimal(t):
		return typeinfo.Special{AsText: true, Form: &typeinfo.Form{Schema: decimalString}}
	case hasText && isUUID(t):
		return typeinfo.Special{AsText: true, Form: &typeinfo.Form{Schema: uuidString}}
	case hasText && mayBeUUID(t) && typeinfo.HasTextMethod(t, typeinfo.Output):
		return typeinfo.Special{Form: guessForm(t, uuidString)}
	case !hasJSON || !hasText || !typeinfo.HasJSONMethod(t, typeinfo.Output):
		return typeinfo.Special{}
	case t.Kind() == reflect.Struct && t.NumField() == 1 && isDecimal(t.Field(0).Type):
		return typeinfo.Special{Form: guessForm(t, decimalString)}
	}
	return typeinfo.Special{Form: guessForm(t, anyString)} // its JSON may be its text, as that of slog.Level is
}

// isDecimal reports whether t is the decimal type of a known module.
func isDecimal(t reflect.Type) bool {
	return t.Name() == "Decimal" && isInModule(t,
		"github.com/shopspring/decimal",
		"github.com/govalues/decimal",
		"github.com/cockroachdb/apd",
		"github.com/quagmt/udecimal",
		"github.com/alpacahq/alpacadecimal",
		"github.com/woodsbury/decimal128")
}

// isUUID reports whether t is the UUID type of the standard library or of a known module.
func isUUID(t reflect.Type) bool {
	return t.Name() == "UUID" && isInModule(t, "uuid", "github.com/google/uuid", "github.com/gofrs/uuid", "github.com/satori/go.uuid")
}

// mayBeUUID selects the types whose methods are worth testing for a UUID's text.
func mayBeUUID(t reflect.Type) bool {
	return t.Kind() == reflect.Array && t.Len() == 16 && strings.Contains(t.Name(), "UUID")
}

// isInModule reports whether t is declared in any major version of one of the modules.
func isInModule(t reflect.Type, modulePaths ...string) bool {
	for _, path := range modulePaths {
		if t.PkgPath() == path || strings.HasPrefix(t.PkgPath(), path+"/v") {
			return true
		}
	}
	return false
}

// guessForm returns a Form that holds only if the JSON of t's zero value matches schema.
func guessForm(t reflect.Type, schema string) *typeinfo.Form {
	return &typeinfo.Form{Schema: schema, Sample: func() any { return reflect.New(t).Interface() }}
}
