//go:build !js

package corpus_test

import (
	"encoding/json"
	"testing"

	oracle "github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"
)

// compileOracle gives a schema to a validator that shares no code with ours.
func compileOracle(t testing.TB, schema []byte) *oracle.Schema {
	t.Helper()
	compiler := oracle.NewCompiler()
	compiler.AssertFormat()
	require.NoError(t, compiler.AddResource("urn:schema", parsed(t, schema)))
	compiled, err := compiler.Compile("urn:schema")
	require.NoError(t, err)
	return compiled
}

func parsed(t testing.TB, text []byte) (value any) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &value), "%s", text)
	return value
}
