package convert

import (
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// scanner is sql.Scanner.
type scanner interface{ Scan(src any) error }

// valuerOf returns the method of driver.Valuer of *t. It is found by reflection,
// because importing database/sql/driver would link crypto/rand, which is 68 kB.
func valuerOf(t reflect.Type) (method reflect.Value, ok bool) {
	found, ok := reflect.PointerTo(t).MethodByName("Value")
	if !ok || found.Type.NumIn() != 1 || found.Type.NumOut() != 2 {
		return method, false
	}
	return found.Func, typeinfo.Is(found.Type.Out(0), "database/sql/driver", "Value") && found.Type.Out(1) == typeinfo.ErrorType
}

// isNullable reports whether t is a database's value with a flag for NULL, as sql.NullString is.
func isNullable(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || !typeinfo.Implements[scanner](t) {
		return false
	}
	_, isValuer := valuerOf(t)
	_, isPair := partsOf(t)
	// A row's JSON column may be a struct with a field named Valid too.
	holder := innermost(t)
	return isValuer && isPair && (strings.Contains(holder.Name(), "Null") || isPgtype(holder) || typeinfo.HasJSONMethod(t, typeinfo.Output))
}

func isPgtype(t reflect.Type) bool { return strings.HasSuffix(t.PkgPath(), "/pgtype") }

// pgtypeName returns the name of the type of pgx that t is or embeds, or "".
func pgtypeName(t reflect.Type) string {
	if holder := innermost(t); isPgtype(holder) {
		return holder.Name()
	}
	return ""
}

// innermost looks through structs that only embed another.
func innermost(t reflect.Type) reflect.Type {
	for t.NumField() == 1 && t.Field(0).Anonymous && t.Field(0).IsExported() && t.Field(0).Type.Kind() == reflect.Struct {
		t = t.Field(0).Type
	}
	return t
}

// parts are the fields of a nullable type, with Index from the outermost struct.
type parts struct {
	valid, value reflect.StructField // value is the first
	alone        bool                // there are no others
}

func partsOf(t reflect.Type) (p parts, ok bool) {
	var path []int
	holder := innermost(t)
	for ; t != holder; t = t.Field(0).Type {
		path = append(path, 0)
	}
	last := holder.NumField() - 1
	if last < 1 {
		return p, false
	}
	p.value, p.valid, p.alone = holder.Field(0), holder.Field(last), last == 1
	p.value.Index = append(append([]int{}, path...), 0)
	p.valid.Index = append(path, last)
	return p, p.valid.Name == "Valid" && p.valid.Type.Kind() == reflect.Bool && p.value.IsExported()
}

func nullable(t reflect.Type, dir typeinfo.Direction) typeinfo.Special {
	p, _ := partsOf(t)
	switch {
	case typeinfo.HasJSONMethod(t, typeinfo.Output) && typeinfo.HasJSONMethod(t, dir):
		return typeinfo.Special{Form: ownForm(t, p)}
	case typeinfo.HasJSONMethod(t, dir):
		return typeinfo.Special{}
	case typeinfo.HasTextMethod(t, dir):
		return typeinfo.Special{Form: &typeinfo.Form{Schema: anyString, Nullable: true}}
	case p.alone && pgtypeName(t) != "Time":
		return typeinfo.Special{Codec: asPointer(p)}
	}
	return asDatabaseText(t)
}

// asPointer makes the type convert to a pointer to its value.
func asPointer(p parts) *typeinfo.Codec {
	wire := reflect.PointerTo(p.value.Type)
	return &typeinfo.Codec{
		Wire: wire,
		Encode: func(value reflect.Value) (reflect.Value, error) {
			if !value.FieldByIndex(p.valid.Index).Bool() {
				return reflect.Zero(wire), nil
			}
			return value.FieldByIndex(p.value.Index).Addr(), nil
		},
		Decode: func(wire, dst reflect.Value) error {
			dst.FieldByIndex(p.value.Index).Set(wire.Elem())
			dst.FieldByIndex(p.valid.Index).SetBool(true)
			return nil
		},
	}
}

// asDatabaseText makes a value of several parts, such as a time of day or an
// interval, convert to the text that it gives to a database.
func asDatabaseText(t reflect.Type) typeinfo.Special {
	form := &typeinfo.Form{Schema: anyString}
	switch pgtypeName(t) {
	case "Time":
		form.Schema = `{"type":"string","pattern":"^(([01][0-9]|2[0-3])(:[0-5][0-9]){2}|24:00:00)(\\.[0-9]{1,6})?$","examples":["15:04:05"]}`
	case "Interval":
		form.Schema = `{"type":"string","examples":["1 mon 2 day 03:04:05"]}`
	}
	valuer, _ := valuerOf(t)
	return typeinfo.Special{Form: form, Codec: &typeinfo.Codec{
		Wire: reflect.TypeFor[*string](),
		Encode: func(value reflect.Value) (reflect.Value, error) {
			results := valuer.Call([]reflect.Value{value.Addr()})
			stored := results[0].Interface()
			err, _ := results[1].Interface().(error)
			text, isText := stored.(string)
			switch {
			case err != nil || stored == nil:
				return reflect.ValueOf((*string)(nil)), err
			case !isText:
				return reflect.Value{}, errors.New("has no form as text; pass webmcp.WithCodec for " + t.String())
			}
			return reflect.ValueOf(&text), nil
		},
		Decode: func(wire, dst reflect.Value) error {
			return dst.Addr().Interface().(scanner).Scan(wire.Elem().String())
		},
	}}
}

// ownForm guesses that the type's JSON methods write its plain value.
func ownForm(t reflect.Type, p parts) *typeinfo.Form {
	value := p.value.Type
	form := &typeinfo.Form{Schema: plainSchema(value), IsTime: isTime(value), Nullable: true}
	form.Sample = func() any {
		sample := reflect.New(t)
		sample.Elem().FieldByIndex(p.valid.Index).SetBool(true)
		if isTime(value) {
			sample.Elem().FieldByIndex(p.value.Index).Set(sampleTime())
		}
		return sample.Interface()
	}
	return form
}

// plainSchema describes the value inside a nullable type.
func plainSchema(t reflect.Type) string {
	zero := reflect.Zero(t)
	switch {
	case isDecimal(t):
		return decimalString
	case t.Kind() == reflect.Array && t.Len() == 16:
		return uuidString
	case t.Kind() == reflect.Bool:
		return `{"type":"boolean"}`
	case zero.CanFloat(), t.Kind() == reflect.Pointer && typeinfo.Is(t.Elem(), "math/big", "Int"): // the digits of a numeric
		return `{"type":"number"}`
	case zero.CanInt() && t.Bits() < 64:
		limit := int64(1) << (t.Bits() - 1)
		return integerSchema(-limit, limit-1)
	case zero.CanUint() && t.Bits() < 64:
		return integerSchema(0, int64(1)<<t.Bits()-1)
	case zero.CanInt(), zero.CanUint():
		return `{"type":"integer"}`
	}
	return anyString
}

func integerSchema(low, high int64) string {
	return `{"type":"integer","minimum":` + strconv.FormatInt(low, 10) + `,"maximum":` + strconv.FormatInt(high, 10) + `}`
}
