//go:build !js

package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestArgumentsAreReadInEveryMarkedEncoding(t *testing.T) {
	const arguments = `{"name":"Zoë 😀"}`
	for _, e := range []encoding.Encoding{
		unicode.UTF8,
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		encoded, err := e.NewEncoder().String(arguments + "\r\n")
		require.NoError(t, err)
		read, err := readArguments("-", strings.NewReader(encoded))
		require.NoError(t, err, e)
		assert.JSONEq(t, arguments, string(read), e)
	}
}

func TestMalformedArgumentsAreRejected(t *testing.T) {
	for name, damaged := range map[string]string{
		"Latin-1":                 "{\"a\":\"\xe9\"}",
		"Latin-1 after a BOM":     "\ufeff{\"a\":\"\xe9\"}",
		"UTF-16 with no BOM":      "{\x00}\x00",
		"half a UTF-16 character": "\xff\xfe{\x00\"\x00\x3d\xd8\"\x00:\x001\x00}\x00",
	} {
		_, err := readArguments("-", strings.NewReader(damaged))
		assert.ErrorContains(t, err, "not valid UTF-8", name)
		_, err = readArguments(damaged, nil)
		assert.ErrorContains(t, err, "not valid UTF-8", name)
	}
}

func TestEmptyInputIsNotTakenForNoArguments(t *testing.T) {
	_, err := readArguments("-", strings.NewReader(""))
	assert.ErrorContains(t, err, "standard input is empty")
}
