// Package verify checks a draft schema against its Go type. Whatever tags, hooks and
// edits did, a schema that would be false of the type is corrected or rejected.
//
// Package reflector builds the draft, and runs none of a type's code but invopop's
// hooks. Everything else that needs a running program happens here, so a lean
// module can start from a draft that was built at build time.
package verify

import (
	"errors"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/pattern"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// A Draft is the result of reflecting a type.
type Draft struct {
	Tree jsontree.Value
	// NeedsRecheck is set when the author supplied part of the schema, so
	// that the Go type alone does not prove that a value matches it.
	NeedsRecheck bool
	// Reports are by field. The root's is under nil.
	Reports map[*typeinfo.Field]Report
	// Described maps each type whose schema comes from its author to itself, or to the type that JSONSchemaAlias names.
	Described map[*typeinfo.Shape]*typeinfo.Shape
	// Element drafts the elements of a list or map, if a hook or an edit left them undescribed.
	Element func(*typeinfo.Shape) (jsontree.Value, error)
}

// A Report holds what reflection found in a field. It is ignored if an edit removes the field.
type Report struct {
	Err      error // a definition error
	Warnings []string
	// IsAliased says that JSONSchemaProperty gave the field the schema of another type.
	IsAliased bool
}

// Options say how to finish a draft.
type Options struct {
	Edits []schematree.Edit
	// Outputs writes the choices of an Enum method.
	Outputs *typeinfo.Set
	// AtBuildTime forbids running the program's code, which is not initialized yet.
	AtBuildTime bool
}

// ErrAtRunTime says that only the running program can finish the schema.
var ErrAtRunTime = errors.New("the schema depends on the program's own code")

// A Result is a schema that is true of its type.
type Result struct {
	Tree jsontree.Value
	// Shape is the type's, without the fields that edits removed.
	Shape        *typeinfo.Shape
	NeedsRecheck bool
	// RanUserCode says that the program's own code had a say, and may answer differently another time.
	RanUserCode bool
	// Notes are warnings, for lint.
	Notes []string
}

// Finish takes ownership of a draft of root. An error names the Go field and the fix.
func Finish(root *typeinfo.Shape, draft Draft, opts Options) (_ *Result, err error) {
	f := &verifier{Draft: draft, Options: opts, root: root, dir: root.Set.Dir, followed: map[reference]location{}}
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New(f.formatLocation() + ": panic while building the schema: " + diagnostic.PanicValue(cause) + "; fix the type's methods")
		}
	}()
	f.applyReport(nil)
	if f.err != nil {
		return nil, f.err
	}
	editErr := f.applyEdits()
	f.followed[reference{"#", root.Target()}] = location{}
	f.verifySchema(root, &f.Tree)
	if root.Kind != typeinfo.Pointer { // a handler that returns a nil pointer has failed
		f.allowNull(root, &f.Tree)
	}
	if editErr != nil { // the path may lead into a field that has a definition error
		return nil, errors.Join(editErr, f.err)
	}
	shape := f.dropRemoved(root)
	pattern.MakePortable(&f.Tree, nil)
	schematree.Normalize(&f.Tree)
	f.checkEnforceable()
	if f.err != nil {
		return nil, f.err
	}
	if f.dir == typeinfo.Output {
		f.truncate()
	}
	needsRecheck := f.NeedsRecheck || len(opts.Edits) > 0
	return &Result{Tree: f.Tree, Shape: shape, NeedsRecheck: needsRecheck, RanUserCode: f.ranUserCode, Notes: f.notes}, nil
}

// A verifier finishes one draft.
type verifier struct {
	Draft
	Options
	root *typeinfo.Shape
	dir  typeinfo.Direction

	at          location // of the current subschema
	followed    map[reference]location
	notes       []string
	ranUserCode bool
	err         error // the first; once it is set, no further subschema is visited
}

// A reference is a $ref that was followed for a type.
type reference struct {
	ref string
	to  *typeinfo.Shape
}

func (f *verifier) applyEdits() error {
	for _, edit := range f.Edits {
		if err := edit.Apply(&f.Tree); err != nil {
			return diagnostic.Wrap(f.formatLocation()+": ", err)
		}
	}
	if len(f.Edits) > 0 {
		schematree.DropUnusedDefs(&f.Tree)
	}
	return nil
}

// applyReport passes on the definition error and the warnings of field, or of the root if field is nil.
func (f *verifier) applyReport(field *typeinfo.Field) {
	report := f.Reports[field]
	if report.Err != nil {
		f.failType(report.Err.Error())
	}
	for _, warning := range report.Warnings {
		f.warn(warning)
	}
}

// checkEnforceable rejects a schema that package validate could not enforce.
func (f *verifier) checkEnforceable() {
	compile := validate.Compile
	if f.dir == typeinfo.Input {
		compile = validate.CompileInput
	}
	_, err := compile(&f.Tree)
	if problem, failed := errors.AsType[*validate.SchemaError](err); failed {
		f.locate(problem.Pointer)
		f.fail(problem.Reason)
	}
}

// fail records a definition error at the current location, unless there is one already.
func (f *verifier) fail(reason ...string) {
	if f.err == nil {
		f.err = errors.New(f.formatLocation() + ": " + strings.Join(reason, ""))
	}
}

// mayRunUserCode precedes every call of the program's code. At build time it fails with [ErrAtRunTime].
func (f *verifier) mayRunUserCode() bool {
	if f.AtBuildTime && f.err == nil {
		f.err = ErrAtRunTime
	}
	f.ranUserCode = true
	return f.err == nil
}
