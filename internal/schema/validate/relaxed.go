package validate

import (
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// Relaxed compiles a schema that another party enforces, or that needs no enforcement. It omits
// what compile cannot check, if mayOmit agrees, and so rejects no value that
// the schema accepts. compile is [Compile] or [CompileInput].
func Relaxed(schema *jsontree.Value, compile func(*jsontree.Value) (*Schema, error), mayOmit func(*SchemaError) bool) (*Schema, error) {
	const maxOmissions = 1000 // each takes a compilation
	relaxed := schema.Clone()
	for range maxOmissions {
		compiled, err := compile(&relaxed)
		problem, failed := errors.AsType[*SchemaError](err)
		if !failed || !mayOmit(problem) {
			return compiled, err
		}
		schematree.Omit(problem.Schema, problem.Keyword)
		if problem.Keyword != "default" {
			schematree.Walk(&relaxed, omitNegations)
		}
	}
	return &Schema{root: anything}, nil
}

// OmitAnything is for [Relaxed], which then cannot fail.
func OmitAnything(*SchemaError) bool { return true }

// omitNegations removes the keywords under which a looser subschema makes a stricter schema.
func omitNegations(schema *jsontree.Value) {
	if schema.Kind != jsontree.Object {
		return
	}
	for _, keyword := range [...]string{"not", "if", "maxContains"} {
		schema.Delete(keyword)
	}
	if options := schema.Get("oneOf"); options != nil && schema.Get("anyOf") == nil {
		options.Key = "anyOf"
	}
	schema.Delete("oneOf")
}
