//go:build e2e && !js

package typescript_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/cli/typescript"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

type node struct {
	Name     string `json:"name"`
	Children []node `json:"children,omitempty"`
}

type order struct {
	Item     string         `json:"item" jsonschema_description:"A comment */ with an end."`
	Size     string         `json:"size,omitempty" jsonschema:"enum=S,enum=L"`
	Quantity int            `json:"quantity,omitempty"`
	Note     *string        `json:"gift-note,omitempty" jsonschema:"nullable"`
	Counts   map[string]int `json:"counts,omitempty"`
	Extra    any            `json:"extra,omitempty"`
	Due      time.Time      `json:"due,omitzero"`
}

type upload struct {
	File   webmcp.File   `json:"file" jsonschema_description:"The workbook."`
	Others []webmcp.File `json:"others,omitempty"`
}

func newTool[In, Out any](name string) webmcp.Tool {
	handler := webmcp.Func(func(context.Context, In) (out Out, err error) { return out, nil })
	return webmcp.Tool{Name: name, Description: "Under\ntest */.", Handler: handler}
}

// assertCompiles type-checks sources against the declarations of tools, with TypeScript's strictest settings.
func assertCompiles(t *testing.T, tools []descriptor.Descriptor, sources ...string) {
	declarations := typescript.Generate(tools)
	path := filepath.Join(t.TempDir(), "webmcp.d.ts")
	require.NoError(t, os.WriteFile(path, []byte(declarations), 0o600))
	args := []string{"../../../.ci/node_modules/typescript/bin/tsc", "--ignoreConfig", "--strict", "--noEmit", "--target", "es2022", path}
	output, err := exec.CommandContext(t.Context(), "node", append(args, sources...)...).CombinedOutput()
	assert.NoError(t, err, "%s\n%s", output, declarations)
}

func TestCallsAreTypeChecked(t *testing.T) {
	t.Parallel()
	data, err := webmcp.Manifest(
		newTool[order, order]("shop.order"),
		newTool[struct{}, []string]("list"),
		newTool[node, node]("tree"),
		newTool[upload, upload]("convert"),
		newTool[struct{}, webmcp.File]("export"),
	)
	require.NoError(t, err)
	tools, err := manifest.Parse(data)
	require.NoError(t, err)
	tools = append(tools, descriptor.Descriptor{Name: "raw", InputSchema: []byte(`{"type":"object","properties":{
		"pair":{"type":"array","prefixItems":[{"type":"string"},{"type":["integer","null"]}],"items":false,"minItems":1},
		"shape":{"type":"object","oneOf":[{"$ref":"#/$defs/circle"},{"type":"object","properties":{"kind":{"const":"dot"}}}]},
		"open":{"type":"object","properties":{"a":{"type":"string"}},"additionalProperties":{"type":"number"}},
		"directories":{"$ref":"#/$defs/directories"},"unresolved":{"$ref":"#/nowhere"},"forbidden":false},
		"$defs":{"directories":{"type":"object","additionalProperties":{"$ref":"#/$defs/directories"}},
		"circle":{"type":"object","properties":{"kind":{"const":"circle"},"radius":{"type":"number"}},"required":["kind","radius"]}}}`)})
	assertCompiles(t, tools, "testdata/calls.ts")
}

func TestTheStorefrontsDeclarationsCompile(t *testing.T) {
	t.Parallel()
	tools, err := manifest.Load("../../../examples/storefront/tools.json")
	require.NoError(t, err)
	assertCompiles(t, tools)
}
