// Package reflector builds the draft JSON Schema of a Go type, with invopop/jsonschema.
//
// It walks a type by its typeinfo.Shape, since invopop handles embedding and json tags
// differently from encoding/json. It calls invopop's hooks, validates each field's tags,
// and passes them to invopop (invopop.go). Package verify then checks the draft against the type.
//
// A lean module does not link this package: "webmcp build" runs it at build time.
package reflector

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/verify"
)

const (
	maxSubschemas = 20_000
	// An output with more than maxInlineSubschemas defines each repeated struct once, under $defs.
	maxInlineSubschemas = 200
)

// errTooLarge fails the whole draft. Any other error fails only the field in which it occurs.
var errTooLarge = errors.New("the schema would have over " + strconv.Itoa(maxSubschemas) + " subschemas; use a smaller type")

// Given holds the schemas that WithTypeSchema gives, which replace reflection for their types.
type Given = map[reflect.Type]jsontree.Value

// Draft builds the draft schema of root. A field's definition error is returned in
// the draft's Reports, since an edit may still remove the field.
func Draft(root *typeinfo.Shape, given Given) verify.Draft {
	r := newReflector(root, given)
	if r.dir == typeinfo.Output {
		r.remaining = maxInlineSubschemas
	}
	tree, err := r.buildTree()
	if errors.Is(err, errTooLarge) && r.dir == typeinfo.Output {
		r = newReflector(root, given)
		r.shared = findRepeatedStructs(root.Target())
		tree, err = r.buildTree()
	}
	r.report(nil, verify.Report{Err: err})
	draftElement := func(s *typeinfo.Shape) (jsontree.Value, error) {
		element := newReflector(s, given)
		element.reports, element.described = r.reports, r.described
		tree, err := element.buildTree()
		if len(element.refs) > 0 {
			err = errors.New("the schema does not describe the elements, which are recursive; describe them, or use JSONSchemaExtend")
		}
		return tree, err
	}
	return verify.Draft{Tree: tree, NeedsRecheck: r.needsRecheck, Reports: r.reports, Described: r.described, Element: draftElement}
}

// A reflector builds the schema of one root type.
type reflector struct {
	root  *typeinfo.Shape
	dir   typeinfo.Direction
	given Given

	stack        []*typeinfo.Shape // the types being reflected, outermost first
	remaining    int               // the number of subschemas that may still be built
	needsRecheck bool
	reports      map[*typeinfo.Field]verify.Report
	described    map[*typeinfo.Shape]*typeinfo.Shape
	rejectsZero  map[*typeinfo.Shape]bool // the structs whose zero value the validator rejects

	shared   map[*typeinfo.Shape]bool   // non-recursive types to define under $defs
	refs     map[*typeinfo.Shape]string // the $ref of each type that is defined once
	defNames map[string]bool            // the names generated under $defs
	defs     jsonschema.Definitions
}

// A scope is what a subschema inherits from the fields that enclose it.
type scope struct {
	comments comments
	// skipsValidator is true inside a field that go-playground/validator does not descend into.
	skipsValidator bool
	// field is the innermost field of the real type. It gets the reports on an alias, whose fields package verify never visits.
	field   *typeinfo.Field
	isAlias bool
}

func newReflector(root *typeinfo.Shape, given Given) *reflector {
	return &reflector{
		root:        root,
		dir:         root.Set.Dir,
		given:       given,
		remaining:   maxSubschemas,
		reports:     map[*typeinfo.Field]verify.Report{},
		described:   map[*typeinfo.Shape]*typeinfo.Shape{},
		rejectsZero: map[*typeinfo.Shape]bool{},
		refs:        map[*typeinfo.Shape]string{},
		defNames:    map[string]bool{},
		defs:        jsonschema.Definitions{},
	}
}

func (r *reflector) buildTree() (_ jsontree.Value, err error) {
	defer recoverHookPanic(&err)
	schema, err := r.reflectType(r.root, scope{skipsValidator: r.dir == typeinfo.Output})
	if err != nil {
		return jsontree.Value{}, err
	}
	if len(r.defs) > 0 {
		schema.Definitions = r.defs
	}
	return toTree(schema)
}

// recoverHookPanic, when deferred, stores the panic of a user's hook in *err.
func recoverHookPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = errors.New("panic while building the schema: " + diagnostic.PanicValue(cause) + "; fix the type's JSONSchema methods")
	}
}

// newError concatenates the parts of a message. Package fmt would add to the size of a full module.
func newError(parts ...string) error { return errors.New(strings.Join(parts, "")) }

// report adds to what is known of a field, or of the root if f is nil.
func (r *reflector) report(f *typeinfo.Field, added verify.Report) {
	report := r.reports[f]
	report.Err = cmp.Or(report.Err, added.Err)
	report.IsAliased = report.IsAliased || added.IsAliased
	for _, warning := range added.Warnings {
		if !slices.Contains(report.Warnings, warning) { // a struct is reflected once for each use
			report.Warnings = append(report.Warnings, warning)
		}
	}
	r.reports[f] = report
}

// reflectType returns the schema of a type, or a reference to it. The caller may modify the result.
func (r *reflector) reflectType(declared *typeinfo.Shape, in scope) (*jsonschema.Schema, error) {
	r.remaining--
	if r.remaining < 0 {
		return nil, errTooLarge
	}
	s := declared.Target()
	if s.Rejection != "" {
		return nil, errors.New(s.Rejection)
	}
	// An option or a conversion may give the schema of a type that is encoded as another.
	for wrapper := declared; wrapper.Wraps(); wrapper = wrapper.Elem {
		if _, isGiven := r.given[wrapper.Type]; isGiven {
			return r.copyGiven(wrapper)
		}
		if wrapper.Form != nil {
			return fromForm(wrapper.Form), nil
		}
	}
	if r.refs[s] != "" || slices.Contains(r.stack, s) {
		return r.newReference(s), nil
	}
	if r.shared[s] {
		r.newReference(s)
	}
	schema, err := r.reflectOnStack(s, in)
	if name, isDefinition := strings.CutPrefix(r.refs[s], schematree.DefsPrefix); isDefinition {
		r.defs[name] = schema
		return r.newReference(s), nil
	}
	return schema, err
}

// reflectOnStack reflects s while it is on r.stack, so that a recursive use of s becomes a reference.
func (r *reflector) reflectOnStack(s *typeinfo.Shape, in scope) (schema *jsonschema.Schema, err error) {
	r.stack = append(r.stack, s)
	defer func() {
		r.stack = r.stack[:len(r.stack)-1]
		if err != nil { // s has no definition to refer to, so its next use must fail too
			delete(r.refs, s)
		}
	}()
	defer recoverHookPanic(&err)
	return r.reflectWithHooks(s, in)
}
