package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/reflector/probe"
)

// checkManifest fails if one of tools, from tools.json at path, has a schema that
// the program cannot publish. Names and descriptions are known only at run time.
func checkManifest(path string, tools []descriptor.Descriptor, published probe.Published) error {
	var problems []string
	for _, tool := range tools {
		switch {
		case isImpossible(tool.InputSchema, published.Inputs):
			problems = append(problems, fmt.Sprintf("no handler has the input schema of %q", tool.Name))
		case isImpossible(tool.OutputSchema, published.Outputs):
			problems = append(problems, fmt.Sprintf("no handler has the output schema of %q", tool.Name))
		}
	}
	if problems == nil {
		return nil
	}
	return fmt.Errorf(`%s is stale: %s; run "webmcp check --update"`, path, strings.Join(problems, ", and "))
}

func isImpossible(schema []byte, possible probe.SchemaSet) bool {
	if schema == nil || !possible.IsComplete {
		return false
	}
	listed := canonicalize(string(schema))
	return !slices.ContainsFunc(possible.Schemas, func(candidate string) bool { return canonicalize(candidate) == listed })
}

func canonicalize(schema string) string {
	tree, _ := jsontree.Parse([]byte(schema), jsontree.DocumentDepth) // both sources hold valid JSON
	return tree.Canonical()
}
