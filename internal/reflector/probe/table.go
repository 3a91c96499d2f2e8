package probe

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/call/prebuilt"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/reflector"
	"github.com/webmcpgo/webmcp-go/internal/schema/verify"
)

// A tableBuilder gathers a program's table.
type tableBuilder struct {
	program   *uses
	report    Report
	features  features
	entries   map[string]prebuilt.Entry
	published [2]SchemaSet // by typeinfo.Direction
}

func newTableBuilder(program *uses) *tableBuilder {
	isComplete := SchemaSet{IsComplete: !program.rawSchemas}
	t := &tableBuilder{program: program, entries: map[string]prebuilt.Entry{}, published: [2]SchemaSet{isComplete, isComplete}}
	t.features.addOptions(program)
	if len(program.given) > 0 {
		t.needsReflector("WithTypeSchema gives the schema of " + program.given[0].String() + " only at run time")
	}
	return t
}

func (t *tableBuilder) needsReflector(reason string) {
	t.report.NeedsReflector = cmp.Or(t.report.NeedsReflector, reason)
	t.published[typeinfo.Input].IsComplete, t.published[typeinfo.Output].IsComplete = false, false
}

func (t *tableBuilder) addType(root reflect.Type, dir typeinfo.Direction) {
	variants := t.program.variants(root, dir)
	if len(variants) > maxVariants {
		t.needsReflector("so many of WithCodec's types are in " + root.String() + " that its schemas would outweigh the reflector")
		return
	}
	var notes []string
	var err error
	for i, v := range variants {
		// The last valid variant has the most codecs, and so is the likeliest.
		if variantNotes, variantErr := t.addVariant(v); variantErr == nil || err != nil || i == 0 {
			notes, err = variantNotes, variantErr
		}
	}
	t.report.Notes = append(t.report.Notes, notes...)
	switch {
	case err == nil:
	case t.program.edits[dir] || t.program.given != nil:
		t.report.PossibleErrors = append(t.report.PossibleErrors, err.Error())
	default:
		t.report.Errors = append(t.report.Errors, err.Error())
	}
}

// addVariant returns the warnings or the definition error that a handler with no edits is certain to get.
func (t *tableBuilder) addVariant(v variant) (notes []string, err error) {
	draft := reflector.Draft(v.root, t.program.options(nil).Given)
	finish := func(atBuildTime bool) (*handler.Schema, error) {
		copied := draft
		copied.Tree = draft.Tree.Clone()
		return handler.Finish(v.root, copied, verify.Options{Outputs: v.sets[typeinfo.Output], AtBuildTime: atBuildTime})
	}
	hooked := reflector.Hooked(v.root)
	if hooked != nil {
		t.needsReflector(hooked.String() + " has one of invopop's hooks, which may answer differently at run time")
	}
	t.features.addShape(v.root)
	schema, err := finish(hooked == nil)
	isDeferred := errors.Is(err, verify.ErrAtRunTime)
	switch {
	case isDeferred:
		t.add(v.root, prebuilt.Finished, prebuilt.Entry{}, nil)
		schema, err = finish(false)
	case err != nil:
		t.add(v.root, prebuilt.Finished, prebuilt.Entry{}, err)
	default:
		t.addFinished(v.root, schema)
	}
	// The program is not initialized, so its own code may fail for no good reason.
	hasError := slices.ContainsFunc(slices.Collect(maps.Values(draft.Reports)), func(report verify.Report) bool { return report.Err != nil })
	isCertain := hooked == nil && (!isDeferred || hasError)
	if isDeferred || t.program.edits[v.root.Set.Dir] {
		t.addDraft(v.root, draft)
	}
	switch {
	case err == nil:
		return schema.Notes, nil
	case isCertain:
		return nil, err
	}
	return nil, nil
}

func (t *tableBuilder) addFinished(root *typeinfo.Shape, schema *handler.Schema) {
	t.add(root, prebuilt.Finished, prebuilt.Entry{Text: string(schema.JSON), Wrapped: schema.Wrapped, NeedsRecheck: schema.NeedsRecheck}, nil)
	t.features.addFinished(root, schema.JSON)
	published := &t.published[root.Set.Dir]
	published.Schemas = append(published.Schemas, string(schema.JSON))
}

func (t *tableBuilder) addDraft(root *typeinfo.Shape, draft verify.Draft) {
	t.published[root.Set.Dir].IsComplete = false
	t.add(root, prebuilt.Drafted, prebuilt.Entry{Text: string(draft.Tree.JSON()), NeedsRecheck: draft.NeedsRecheck}, nil)
	t.features.addDraft(root, &draft.Tree)
	root.Walk(func(s *typeinfo.Shape) {
		// Only an edit or a tag that gives a type can leave elements undescribed.
		if s.Elem != nil && !s.Wraps() && (t.program.edits[root.Set.Dir] || draft.NeedsRecheck) {
			element, err := draft.Element(s.Elem)
			t.add(s.Elem, prebuilt.Element, prebuilt.Entry{Text: string(element.JSON())}, err)
		}
	})
	for i, field := range prebuilt.ListFields(root) {
		if err := draft.Reports[field].Err; err != nil {
			t.add(root, prebuilt.FieldRole(i), prebuilt.Entry{}, err)
		}
	}
}

// add puts entry in the table, or err if it is not nil. Shapes with one fingerprint must agree on each entry.
func (t *tableBuilder) add(s *typeinfo.Shape, role string, entry prebuilt.Entry, err error) {
	if err != nil {
		entry = prebuilt.Entry{IsError: true, Text: err.Error()}
	}
	key := prebuilt.Key(s, role)
	switch known, found := t.entries[key]; {
	case !found:
		t.entries[key] = entry
		t.report.Table += prebuilt.Record(key, entry)
	case known != entry:
		t.needsReflector("two types that are both " + s.Type.String() + " cannot be told apart; rename one")
	}
}
