// Package validate validates JSON values against a JSON Schema (draft 2020-12), and repairs
// the mistakes in an agent's arguments that have only one interpretation.
package validate

import "github.com/webmcpgo/webmcp-go/internal/json/jsontree"

// Mode says what a walk does beyond the rules of JSON Schema.
type Mode uint8

// The modes, which combine.
const (
	Formats   Mode = 1 << iota // check the formats that the package knows
	ShapeOnly                  // check types and members, and no constraint on a value
	safeIntegers
	repair
	defaults

	strict   = Formats | safeIntegers
	changing = repair | defaults
)

// A Schema is a compiled schema. It is safe for concurrent use.
type Schema struct {
	root  *node
	nodes int
	// relatesValues is set when a change to one value can break a rule on
	// another, so that a repair or a default needs a second validation pass.
	relatesValues bool
}

// Validate reports the validation errors of v, which it does not modify.
func (s *Schema) Validate(v jsontree.Node, mode Mode) error {
	return s.runPass(v, mode, &budget{steps: s.stepLimit(2 * v.Count())})
}

// Recheck reports the validation errors of arguments that have been changed since [Schema.Arguments].
func (s *Schema) Recheck(v jsontree.Node) error { return s.Validate(v, strict) }

func (s *Schema) runPass(v jsontree.Node, mode Mode, budget *budget) error {
	w := walker{mode: mode, budget: budget}
	w.walk(s.root, v)
	if err := budget.checkLimits(); err != nil {
		return err
	}
	return w.errors.Err()
}

// stepLimit bounds the steps of a walk over size values. Alternatives that refer to themselves can take time
// exponential in a value's depth, and the page must not hang.
func (s *Schema) stepLimit(size int) int { return 100_000 + size*min(16+s.nodes, 64) }
