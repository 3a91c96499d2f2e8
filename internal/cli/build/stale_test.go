package build

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/reflector/probe"
)

func TestOnlyAnImpossibleSchemaProvesAManifestStale(t *testing.T) {
	t.Parallel()
	const schema, reordered, other = `{"type":"object","title":"a"}`, `{"title":"a","type":"object"}`, `{"type":"object"}`
	complete := probe.SchemaSet{Schemas: []string{schema}, IsComplete: true}
	check := func(input, output []byte, inputs probe.SchemaSet) error {
		tools := []descriptor.Descriptor{{Name: "greet", InputSchema: input, OutputSchema: output}}
		return checkManifest("tools.json", tools, probe.Published{Inputs: inputs, Outputs: complete})
	}
	assert.NoError(t, check([]byte(reordered), []byte(schema), complete))
	assert.NoError(t, check(nil, nil, complete), "a tool may be listed without schemas")
	assert.NoError(t, check([]byte(other), []byte(schema), probe.SchemaSet{}), "the program makes input schemas at run time")
	assert.EqualError(t, check([]byte(other), []byte(schema), complete),
		`tools.json is stale: no handler has the input schema of "greet"; run "webmcp check --update"`)
	assert.ErrorContains(t, check([]byte(schema), []byte(other), complete), `the output schema of "greet"`)
}
