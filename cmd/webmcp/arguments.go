//go:build !js

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

// A toolCall is one NAME [JSON] of the command line.
type toolCall struct {
	name      string
	arguments []byte
}

var toolName = regexp.MustCompile(`^[A-Za-z0-9_.-]+$`)

// parseCalls splits the command line after TARGET. No JSON object is a valid tool name.
func parseCalls(args []string, stdin io.Reader) (calls []toolCall, err error) {
	if first := slices.Index(args, "-"); slices.Contains(args[first+1:], "-") {
		return nil, errors.New("only one call can read its arguments from standard input")
	}
	for len(args) > 0 {
		name, argumentText := args[0], ""
		args = args[1:]
		if !toolName.MatchString(name) {
			return nil, fmt.Errorf("expected a tool's name, got %q", name)
		}
		if len(args) > 0 && (args[0] == "-" || !toolName.MatchString(args[0])) {
			argumentText = args[0]
			args = args[1:]
		}
		arguments, err := readArguments(argumentText, stdin)
		if err != nil {
			return nil, err
		}
		calls = append(calls, toolCall{name, arguments})
	}
	return calls, nil
}

// readArguments returns the JSON object in argumentText, or that "-" stands for.
func readArguments(argumentText string, stdin io.Reader) ([]byte, error) {
	text := []byte(argumentText)
	hint := `write a JSON object in single quotes, like '{"name":"Gopher"}', or pass - to read it from standard input`
	if argumentText == "-" {
		var err error
		text, err = io.ReadAll(stdin)
		if err != nil {
			return nil, err
		}
		if len(text) == 0 { // as a failed command before the pipe leaves it
			return nil, errors.New("standard input is empty; for no arguments, leave out the -")
		}
		hint = `standard input must hold one JSON object, like {"name":"Gopher"}`
	}
	text, err := toUTF8(text)
	if err != nil {
		return nil, err
	}
	input, err := envelope.Arguments(json.RawMessage(text))
	if err != nil {
		return nil, fmt.Errorf("cannot send the arguments: %w; %s", err, hint)
	}
	return input, nil
}

// toUTF8 follows a byte order mark, as PowerShell writes one. It rejects what
// would otherwise reach the tool with U+FFFD in place of a character.
func toUTF8(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	damagedUTF16 := !utf8.Valid(raw) && bytes.ContainsRune(text, utf8.RuneError)
	if err != nil || !utf8.Valid(text) || damagedUTF16 || bytes.Contains(text, []byte{0}) {
		return nil, errors.New("the arguments are not valid UTF-8, nor UTF-16 with a byte order mark; save them as UTF-8")
	}
	return text, nil
}
