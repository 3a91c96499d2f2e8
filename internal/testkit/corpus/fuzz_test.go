//go:build !js

package corpus_test

import (
	"reflect"
	"testing"

	"github.com/go-playground/validator/v10"
	"github.com/stretchr/testify/require"
)

// FuzzValidatorTags looks for arguments that we accept and the validator rejects, under rules that lint does not name.
func FuzzValidatorTags(f *testing.F) {
	var types []reflect.Type
	for _, testCase := range validatorCases {
		for _, value := range testCase.types {
			for i, rules := range prefixed(testCase.rules) {
				if i%7 == 0 {
					f.Add(uint8(len(types)), rules, testCase.values[i%len(testCase.values)])
				}
			}
			types = append(types, reflect.TypeOf(value))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, rules, value string) {
		typ := withRules(types[int(which)%len(types)], "validate", rules)
		h := handlerFor(typ, nothing)
		if h.Err != nil {
			require.NotContains(t, h.Err.Error(), "panic while")
			return
		}
		if len(h.Notes) > 0 {
			return
		}
		for _, arguments := range []string{`{}`, `{"v":` + value + `}`} {
			if accepted, err := h.Accept([]byte(arguments), nil); err == nil {
				require.NoError(t, verdictOn(accepted.Value), "%v with %s under %s", typ, arguments, h.InputSchema)
			}
		}
	})
}

// verdictOn is the validator's, or nil if it panics, as it does on a tag that it cannot read.
func verdictOn(value any) error {
	defer func() { _ = recover() }()
	return validator.New().Struct(value)
}
