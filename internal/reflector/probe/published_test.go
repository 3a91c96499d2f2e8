package probe

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/feature"
)

type sizeFromServer string

func (sizeFromServer) Enum() []any { return []any{"S", "M"} }

func TestSchemasMadeAtRunTimeLeaveTheirSetIncomplete(t *testing.T) {
	t.Parallel()
	type plain struct{ Name string }
	type withEnum struct{ Size sizeFromServer }
	for name, c := range map[string]struct {
		use      reflect.Type
		expected [2]bool // whether the inputs and the outputs are complete
	}{
		"only Func":      {reflect.TypeFor[feature.UsesFunc[plain, string]](), [2]bool{true, true}},
		"an Enum method": {reflect.TypeFor[feature.UsesFunc[withEnum, string]](), [2]bool{false, true}},
		"WithInput":      {reflect.TypeFor[feature.UsesInputEdits](), [2]bool{false, true}},
		"WithOutput":     {reflect.TypeFor[feature.UsesOutputEdits](), [2]bool{true, false}},
		"WithTypeSchema": {reflect.TypeFor[feature.UsesTypeSchema[plain]](), [2]bool{false, false}},
		"RawFunc":        {reflect.TypeFor[feature.UsesRawSchemas](), [2]bool{false, false}},
	} {
		published := buildReport(usesOf([]reflect.Type{reflect.TypeFor[feature.UsesFunc[plain, int]](), c.use})).Published
		assert.Equal(t, c.expected, [2]bool{published.Inputs.IsComplete, published.Outputs.IsComplete}, name)
		assert.NotEmpty(t, published.Inputs.Schemas, name)
	}
}
