//go:build !js

package devtools

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAToolIsInvokedByIDWhereTheBrowserSendsOne(t *testing.T) {
	var ids toolIDs
	ids.readProtocolLog("<- %s", []byte(`{"method":"WebMCP.toolsAdded","params":{"tools":[
		{"name":"new","frameId":"F","toolId":"7"},{"name":"old","frameId":"F"}]},"sessionId":"S"}`))
	for name, expected := range map[string]string{
		"new": `{"frameId":"F","toolId":"7","input":{"a":1}}`,
		"old": `{"frameId":"F","toolName":"old","input":{"a":1}}`,
	} {
		params, err := json.Marshal(ids.newInvokeParams(frameTool{"F", name}, `{"a":1}`))
		require.NoError(t, err)
		assert.JSONEq(t, expected, string(params))
	}
}
