package convert

import (
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// duration makes a time.Duration a string. As a number, an agent's 5 would be five nanoseconds.
func duration() typeinfo.Special {
	const schema = `{"type":"string","pattern":"^(0|-?([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+)$","examples":["1h30m"]}`
	codec := &typeinfo.Codec{Wire: reflect.TypeFor[string](), Encode: encodeDuration, Decode: decodeDuration}
	return typeinfo.Special{Codec: codec, Form: &typeinfo.Form{Schema: schema}}
}

func encodeDuration(value reflect.Value) (wire reflect.Value, err error) {
	return reflect.ValueOf(durationText(time.Duration(value.Int()))), nil
}

func decodeDuration(wire, dst reflect.Value) error {
	d, err := time.ParseDuration(wire.String())
	if err != nil {
		return errors.New(`a duration has its unit, like "1h30m", and is under 290 years`)
	}
	dst.SetInt(int64(d))
	return nil
}

// durationText is d.String(), in ASCII and without the parts at its end that are zero.
func durationText(d time.Duration) string {
	text := strings.Replace(d.String(), "\u00b5", "u", 1)
	text = strings.Replace(text, "m0s", "m", 1)
	if hours, ok := strings.CutSuffix(text, "h0m"); ok {
		return hours + "h"
	}
	return text
}

// sampleTime has no zero in it, so that each part shows in its JSON.
func sampleTime() reflect.Value { return reflect.ValueOf(time.Date(2027, 1, 2, 15, 4, 5, 0, time.UTC)) }

func isTime(t reflect.Type) bool { return typeinfo.Is(t, "time", "Time") }

// isDefinedAsTime is true of "type Date time.Time", which has none of the methods of time.Time.
func isDefinedAsTime(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.ConvertibleTo(sampleTime().Type())
}

// asTime makes a type that is defined as time.Time convert to a time.Time. encoding/json would write {}.
func asTime() *typeinfo.Codec {
	wire := sampleTime().Type()
	return &typeinfo.Codec{
		Wire:   wire,
		Encode: func(value reflect.Value) (reflect.Value, error) { return value.Convert(wire), nil },
		Decode: func(wire, dst reflect.Value) error {
			dst.Set(wire.Convert(dst.Type()))
			return nil
		},
	}
}

// timeIndex returns the path to the time.Time that a struct embeds, or nil.
func timeIndex(t reflect.Type) []int {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		switch f := t.Field(i); {
		case !f.Anonymous || !f.IsExported():
		case isTime(f.Type):
			return []int{i}
		case timeIndex(f.Type) != nil:
			return append([]int{i}, timeIndex(f.Type)...)
		}
	}
	return nil
}

// guessTime guesses that t's own methods write the time that t embeds, or that t is defined as.
func guessTime(t reflect.Type) *typeinfo.Form {
	index := timeIndex(t) // nil selects the value itself
	return &typeinfo.Form{Schema: anyString, IsTime: true, Sample: func() any {
		sample := reflect.New(t)
		field := sample.Elem().FieldByIndex(index)
		field.Set(sampleTime().Convert(field.Type()))
		return sample.Interface()
	}}
}
