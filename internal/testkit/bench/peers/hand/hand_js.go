// Package hand is the hand-written contestant: invopop reflects the schemas,
// google/jsonschema-go checks the arguments, and encoding/json does the rest.
package hand

import (
	"context"
	"encoding/json"

	validator "github.com/google/jsonschema-go/jsonschema"
	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/glue"
)

// Register lists a typed tool.
func Register[In, Out any](name, description string, fn func(context.Context, In) (Out, error)) {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true}
	input, err := json.Marshal(reflector.Reflect(new(In)))
	must(err)
	var schema validator.Schema
	must(json.Unmarshal(input, &schema))
	resolved, err := schema.Resolve(nil)
	must(err)
	glue.Register(name, description, json.RawMessage(input), reflector.Reflect(new(Out)),
		func(ctx context.Context, arguments []byte) ([]byte, error) {
			var loose any
			var in In
			if err := json.Unmarshal(arguments, &loose); err != nil {
				return nil, err
			}
			if err := resolved.Validate(loose); err != nil {
				return nil, err
			}
			if err := json.Unmarshal(arguments, &in); err != nil {
				return nil, err
			}
			out, err := fn(ctx, in)
			if err != nil {
				return nil, err
			}
			return json.Marshal(&out)
		})
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
