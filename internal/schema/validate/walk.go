package validate

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A walker validates one value against one schema.
type walker struct {
	mode      Mode
	budget    *budget
	baseDepth int  // the depth at which it started
	quiet     bool // record only whether validation failed, with no messages
	failed    bool
	errors    diagnostic.List
}

// anything is the schema true.
var anything = &node{}

func (w *walker) hasMode(modes Mode) bool { return w.mode&modes != 0 }

func (w *walker) depth() int { return w.baseDepth + w.errors.Depth() }

// shouldStop reports whether further validation cannot change the result.
func (w *walker) shouldStop() bool {
	if w.budget.steps < 0 || w.budget.memory < 0 {
		w.failed = true
		return true
	}
	return w.quiet && w.failed || w.errors.Full()
}

func (w *walker) fail(message ...string) {
	w.failed = true
	if !w.quiet {
		w.errors.Add(strings.Join(message, ""))
	}
}

// failAt reports an error in a member or element of the current value.
func (w *walker) failAt(step diagnostic.Step, message ...string) {
	w.errors.Enter(step)
	w.fail(message...)
	w.errors.Leave()
}

// failWithValue fails with a message that ends in the value that was sent.
func (w *walker) failWithValue(v jsontree.Node, message ...string) {
	w.failed = true
	if !w.quiet {
		w.fail(strings.Join(message, ""), ", got ", diagnostic.Show(v))
	}
}

func (w *walker) walk(n *node, v jsontree.Node) {
	w.budget.steps--
	if w.shouldStop() {
		return
	}
	if n.never {
		w.fail("is not allowed")
		return
	}
	if !n.acceptsTypeOf(v) && !w.coerce(n, v) {
		return
	}
	switch v.Kind() {
	case jsontree.Number:
		if !w.checkNumber(n, v) {
			return
		}
	case jsontree.Array:
		w.checkArray(n, v)
	case jsontree.Object:
		w.checkObject(n, v)
	}
	if !w.hasMode(ShapeOnly) {
		w.checkConstraints(n, v)
	}
	if n.combines {
		w.checkCombinators(n, v)
	}
}

// checkUnconstrained visits a value that no subschema of n describes, to check
// that its integers are safe.
func (w *walker) checkUnconstrained(n *node, v jsontree.Node) {
	if w.hasMode(safeIntegers) && !n.combines {
		w.walk(anything, v)
	}
}

// checkNumber rejects what JavaScript would round or turn into Infinity. A schema
// that asks for a number expects rounding; others may be carrying an ID.
func (w *walker) checkNumber(n *node, v jsontree.Node) bool {
	if !w.hasMode(safeIntegers) {
		return true
	}
	if _, isPlain := jsontree.SmallInteger(v.Text()); isPlain {
		return true
	}
	f := v.Float()
	switch {
	case math.Abs(f) <= jsontree.MaxSafeInteger:
		if w.hasMode(changing) && n.types&schematree.Numeric == schematree.Integer {
			v.Set(jsontree.Number, integerText(v)) // encoding/json reads neither 5.0 nor 1e2 as one
		}
		return true
	case math.IsInf(f, 0):
		w.failWithValue(v, "must be a number that fits in 64 bits")
		return false
	case n.types.Has(schematree.Number), n.types == 0 && (n.combines || !v.IsUnsafeInteger()):
		return true
	}
	w.fail(diagnostic.UnsafeInteger)
	return false
}

func integerText(v jsontree.Node) string { return strconv.FormatInt(int64(v.Float()), 10) }

func (w *walker) checkConstraints(n *node, v jsontree.Node) {
	for i := range n.sets {
		if set := &n.sets[i]; !set.has(v) && !w.repairCase(set, v) {
			w.failEnum(set.values, v)
			return
		}
	}
	for i := range n.bounds {
		if b := &n.bounds[i]; b.For.Has(schematree.TypeOf(v.Kind())) && !b.accepts(measure(v)) {
			w.fail(b.requirement(), ", got ", jsontree.Num(measure(v)).Text)
		}
	}
	switch v.Kind() {
	case jsontree.Number:
		if n.multipleOf != nil && !isMultiple(v.Float(), n.multipleOf.Float()) {
			w.failWithValue(v, "must be a multiple of ", n.multipleOf.Text)
		}
	case jsontree.String:
		if n.format != nil && w.hasMode(Formats) && !n.format.valid(v.Text()) {
			w.failWithValue(v, "must be ", n.format.example)
		} else if n.pattern != nil && !n.pattern(v.Text()) {
			w.failWithValue(v, "must match the pattern ", n.source.Get("pattern").Text, n.patternHint())
		}
	}
}

// patternHint returns the schema's description of its pattern or else its first example, for an error message.
func (n *node) patternHint() string {
	if description := n.source.Get("patternDescription").Content(); description != "" {
		return " (" + description + ")"
	}
	examples := n.source.Get("examples").Children()
	if len(examples) == 0 {
		return ""
	}
	return ", like " + string(examples[0].JSON())
}

func measure(v jsontree.Node) float64 {
	switch v.Kind() {
	case jsontree.Number:
		return v.Float()
	case jsontree.String:
		return float64(utf8.RuneCountInString(v.Text()))
	}
	return float64(v.Len())
}

func (w *walker) failEnum(values []jsontree.Value, v jsontree.Node) {
	w.failed = true
	if w.quiet {
		return
	}
	choices := make([]string, len(values))
	for i := range values {
		choices[i] = string(values[i].JSON())
	}
	if len(choices) == 1 {
		w.failWithValue(v, "must be ", choices[0])
		return
	}
	w.failWithValue(v, "must be one of ", joinTruncated(choices))
}

// joinTruncated joins names, and omits those after the first maxNames.
func joinTruncated(names []string) string {
	const maxNames = 30
	if len(names) <= maxNames {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:maxNames], ", ") + " and " + strconv.Itoa(len(names)-maxNames) + " more in the schema"
}
