package codec

import (
	"encoding/base64"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// storeScalar stores v at p without reflection, if s is one of the commonest types and v fits it. Otherwise it reports false.
func storeScalar(s *typeinfo.Shape, v jsontree.Node, p unsafe.Pointer) (stored bool) {
	switch kind := v.Kind(); {
	case s.Quoted:
	case kind == jsontree.String && s.Kind == typeinfo.String:
		*(*string)(p), stored = v.Text(), true
	case kind == jsontree.Bool && s.Kind == typeinfo.Bool:
		*(*bool)(p), stored = v.True(), true
	case kind != jsontree.Number || s.Size != 8:
	case s.Kind == typeinfo.Int:
		*(*int64)(p), stored = jsontree.SmallInteger(v.Text())
	case s.Kind == typeinfo.Float:
		f, err := strconv.ParseFloat(v.Text(), 64)
		*(*float64)(p), stored = f, err == nil
	}
	return stored
}

// decodeScalar decodes a value for which [isBasic] is true. It returns what is wrong, or "".
func (d *decoder) decodeScalar(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) (problem string) {
	switch {
	case storeScalar(s, v, unsafe.Pointer(dst.UnsafeAddr())):
		return ""
	case v.Kind() == jsontree.Number:
		return d.decodeNumber(s, v, dst)
	}
	return describeMismatch(v)
}

// decodeLeaf decodes a value whose parts need no paths. It returns what is wrong, or "".
func (d *decoder) decodeLeaf(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) (problem string) {
	switch kind := v.Kind(); {
	case s.Kind == typeinfo.Any && s.Type.NumMethod() == 0:
		dst.Set(reflect.ValueOf(d.decodeAny(v)))
		return ""
	case feature.Files && s.Kind == typeinfo.File:
		return d.decodeFile(v, dst)
	case s.Kind == typeinfo.Custom:
		return describeError(d.methods.unmarshalJSON(dst.Addr().Interface(), v.JSON()))
	case kind == jsontree.String:
		return d.decodeString(s, v, dst)
	case s.Quoted:
	case kind == jsontree.Number && s.Kind == typeinfo.Text && s.Form != nil: // a decimal, from a tool in JavaScript
		return d.decodeText(v.Text(), dst)
	case kind == jsontree.Number:
		return d.decodeNumber(s, v, dst)
	}
	return describeMismatch(v)
}

func describeMismatch(v jsontree.Node) (problem string) { return "cannot be " + diagnostic.Show(v) }

func describeError(err error) (problem string) {
	if err == nil {
		return ""
	}
	return "is not valid: " + diagnostic.Clip(err.Error(), 300)
}

func (d *decoder) decodeText(text string, dst reflect.Value) (problem string) {
	return describeError(d.methods.unmarshalText(dst.Addr().Interface(), []byte(text)))
}

func (d *decoder) decodeString(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) (problem string) {
	text := v.Text()
	switch {
	case s.Quoted:
		return d.decodeQuoted(s, v, dst)
	case s.Kind == typeinfo.String:
		dst.SetString(text)
	case s.Kind == typeinfo.Text:
		return d.decodeText(text, dst)
	case s.Kind == typeinfo.Time:
		return d.decodeTime(v, dst)
	case s.Kind == typeinfo.Bytes:
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return `must be standard base64 with padding, like "aGk=", got ` + diagnostic.Show(v)
		}
		dst.SetBytes(data)
	case s.Kind == typeinfo.Number && d.loose:
		return d.decodeQuoted(s, v, dst)
	default:
		return describeMismatch(v)
	}
	return ""
}

// decodeQuoted decodes the value inside a string.
func (d *decoder) decodeQuoted(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) (problem string) {
	text := v.Text()
	switch s.Kind {
	case typeinfo.Int, typeinfo.Uint, typeinfo.Float:
		return d.decodeNumber(s, v, dst)
	case typeinfo.Bool:
		if text != "true" && text != "false" {
			return describeMismatch(v)
		}
		dst.SetBool(text == "true")
		return ""
	}
	inside, err := jsontree.Read(text, 0)
	expected := jsontree.Number
	if s.Kind == typeinfo.String {
		expected = jsontree.String
	}
	if err != nil || inside.Kind() != expected {
		return describeMismatch(v)
	}
	dst.SetString(inside.Text())
	return ""
}

func (d *decoder) decodeTime(v jsontree.Node, dst reflect.Value) (problem string) {
	// RFC 3339 allows "t" and "z"; package time does not.
	text := strings.ToUpper(v.Text())
	if d.decodeText(text, dst) != "" {
		return `must be a date and time like "2027-01-02T15:04:05Z", without a leap second, got ` + diagnostic.Show(v)
	}
	if text != v.Text() && !d.loose {
		v.Set(jsontree.String, text)
	}
	return ""
}

// decodeNumber decodes v's text, whether or not it is inside a string.
func (d *decoder) decodeNumber(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) (problem string) {
	var ok bool
	switch s.Kind {
	case typeinfo.Int:
		ok = setInt(v, dst)
	case typeinfo.Uint:
		ok = setUint(v, dst)
	case typeinfo.Float:
		ok = d.setFloat(v, dst, 8*int(s.Size))
	case typeinfo.Number:
		if v.IsUnsafeInteger() && !s.Set.Standard {
			return diagnostic.UnsafeInteger
		}
		dst.SetString(v.Text())
		ok = true
	}
	if !ok {
		return "is out of range or of the wrong type, got " + diagnostic.Show(v)
	}
	return ""
}

// integerText returns v's text, with a safe integer such as 5.0 or 1e2 in plain digits.
func integerText(v jsontree.Node) string {
	if v.IsInteger() && math.Abs(v.Float()) <= jsontree.MaxSafeInteger {
		return strconv.FormatInt(int64(v.Float()), 10)
	}
	return v.Text()
}

func setInt(v jsontree.Node, dst reflect.Value) (ok bool) {
	n, ok := jsontree.SmallInteger(v.Text())
	if !ok {
		var err error
		n, err = strconv.ParseInt(integerText(v), 10, 64)
		ok = err == nil
	}
	dst.SetInt(n)
	return ok && dst.Int() == n
}

func setUint(v jsontree.Node, dst reflect.Value) (ok bool) {
	n, err := strconv.ParseUint(v.Text(), 10, 64)
	if err != nil {
		n, err = strconv.ParseUint(integerText(v), 10, 64)
	}
	dst.SetUint(n)
	return err == nil && dst.Uint() == n
}

func (d *decoder) setFloat(v jsontree.Node, dst reflect.Value, bits int) (ok bool) {
	f, err := strconv.ParseFloat(v.Text(), bits)
	if err != nil {
		return false
	}
	dst.SetFloat(f)
	if bits == 64 || d.loose || v.Kind() != jsontree.Number {
		return true
	}
	shortest := string(jsontree.AppendFloat(nil, f, bits))
	if received, _ := strconv.ParseFloat(shortest, 64); received != v.Float() {
		d.reserveMemory(1, stringSize+uintptr(len(shortest)))
		v.Set(jsontree.Number, shortest)
		d.rounded = true
	}
	return true
}
