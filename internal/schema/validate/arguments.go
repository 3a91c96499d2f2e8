package validate

import (
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// Arguments parses a call's arguments, repairs them, fills in defaults and
// validates the result. Empty text and null stand for no arguments. memoryBudget is the
// unused part of [MaxMemory], in bytes.
func (s *Schema) Arguments(text []byte) (v jsontree.Node, memoryBudget int, err error) {
	v, err = readArguments(text)
	if err != nil {
		return v, 0, err
	}
	remaining := budget{memory: MaxMemory - v.Memory()}
	pass := func(mode Mode) error {
		remaining.steps = s.stepLimit(len(text))
		return s.runPass(v, strict|mode, &remaining)
	}
	if s.relatesValues {
		err = runInStages(pass)
	} else {
		err = pass(repair | defaults)
	}
	return v, remaining.memory, err
}

// runInStages repairs the arguments only if they are invalid, then fills in
// defaults, and validates again after each change.
func runInStages(pass func(Mode) error) error {
	changeAndCheck := func(change Mode) error {
		if err := pass(change); err != nil {
			return err
		}
		return pass(0)
	}
	if pass(0) != nil {
		if err := changeAndCheck(repair); err != nil {
			return err
		}
	}
	if err := changeAndCheck(defaults); err != nil {
		return diagnostic.Wrap("once the defaults are filled in:\n", err)
	}
	return nil
}

func readArguments(text []byte) (jsontree.Node, error) {
	if err := Size(len(text)); err != nil {
		return jsontree.Node{}, err
	}
	if len(text) == 0 {
		text = []byte("{}")
	}
	v, err := jsontree.Read(string(text), MaxDepth)
	switch {
	case errors.Is(err, jsontree.ErrTooDeep):
		return v, errors.New("the arguments are " + tooDeep)
	case err != nil:
		return v, diagnostic.Wrap("the arguments are not valid JSON: ", err)
	case v.Kind() == jsontree.Null:
		return readArguments(nil)
	}
	return v, nil
}
