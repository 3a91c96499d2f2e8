package fetch

import (
	"errors"
	"io"
	"net/url"
	"reflect"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
)

const (
	jsonType = "application/json"
	formType = "application/x-www-form-urlencoded"
)

// A Form is a body that is sent as an HTML form sends its fields, URL-encoded.
type Form url.Values

// encodeForm is reached through an interface, so only a program that uses Form links it.
func (f Form) encodeForm() []byte { return []byte(url.Values(f).Encode()) }

// setBody encodes a body, under the caller's Content-Type if that matches the encoding.
func setBody(req *transport.Request, body any) error {
	if req.Method == "GET" || req.Method == "HEAD" {
		return transport.Rejection("a " + req.Method + " has no body; use fetch.Query")
	}
	encoded, encodedType, err := encodeBody(body)
	if err != nil {
		return err
	}
	req.Body = encoded
	declared := getContentType(req.Header)
	if declared == "" {
		req.Header = append(req.Header, [2]string{"Content-Type", encodedType})
		return nil
	}
	if !matchesContentType(declared, encodedType, encoded) {
		return transport.Rejection("the body is " + encodedType + ", but its Content-Type says otherwise; a form goes in a fetch.Form")
	}
	return nil
}

func encodeBody(body any) (encoded []byte, mediaType string, err error) {
	switch body := body.(type) {
	case interface{ encodeForm() []byte }:
		return body.encodeForm(), formType, nil
	case url.Values, *url.Values:
		return nil, "", transport.Rejection("the form's values would be sent as JSON; pass fetch.Form(values)")
	case []byte, io.Reader:
		return nil, "", transport.Rejection("bytes and readers are not sent as they are; pass a json.RawMessage or a fetch.Form")
	}
	encoded, err = codec.MarshalStandard(body)
	if err != nil {
		return nil, "", errors.Join(transport.Rejection("the body cannot be written as JSON"), err)
	}
	if string(encoded) == "{}" && hasOnlyUnexportedFields(reflect.TypeOf(body)) {
		return nil, "", transport.Rejection("the body has no exported field, so it would be sent as {}")
	}
	return encoded, jsonType, nil
}

// hasOnlyUnexportedFields reports whether t is a struct that has fields, and JSON sees none.
func hasOnlyUnexportedFields(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return false
	}
	for i := range t.NumField() {
		if field := t.Field(i); field.IsExported() || field.Anonymous {
			return false
		}
	}
	return t.NumField() > 0
}

// getContentType returns the last Content-Type in header, in lower case.
func getContentType(header [][2]string) (value string) {
	for _, field := range header {
		if strings.EqualFold(field[0], "Content-Type") {
			value = strings.ToLower(field[1])
		}
	}
	return value
}

// matchesContentType reports whether a server that trusts the declared type parses the body correctly.
func matchesContentType(declared, encodedType string, encoded []byte) bool {
	if encodedType == formType {
		return strings.HasPrefix(declared, formType)
	}
	// JSON may be sent as text/plain to avoid a CORS preflight. A string would gain quotes.
	return strings.Contains(declared, "json") || strings.HasPrefix(declared, "text/plain") && encoded[0] != '"'
}
