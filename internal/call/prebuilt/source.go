package prebuilt

import (
	"errors"
	"math"
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/verify"
)

// table is given its text by a file that the build adds to the main package.
// That is static data, and so is there before any package is initialized.
//
//go:linkname table
var table string

// TableSymbol is the name by which that file refers to the table.
const TableSymbol = "github.com/webmcpgo/webmcp-go/internal/call/prebuilt.table"

var (
	readOnce sync.Once // sync.OnceValue would add an instantiation to the download
	entries  map[string]Entry
)

func loadEntries() map[string]Entry {
	readOnce.Do(func() { entries = readTable() })
	return entries
}

// Source looks schemas up in the table.
var Source = &handler.Source{Schema: lookUpSchema}

func lookUpSchema(root *typeinfo.Shape, sets handler.Sets, opts *handler.Options) (*handler.Schema, error) {
	entry, err := findEntry(root, Finished)
	if isFinal := opts.Edits[root.Set.Dir] == nil && entry.Text != ""; isFinal || !feature.Verification {
		return &handler.Schema{JSON: []byte(entry.Text), Shape: root, Wrapped: entry.Wrapped, NeedsRecheck: entry.NeedsRecheck}, err
	}
	entry, err = findEntry(root, Drafted)
	if err != nil {
		return nil, err
	}
	draft := verify.Draft{NeedsRecheck: entry.NeedsRecheck, Reports: findReports(root), Element: findElement}
	draft.Tree, _ = jsontree.Parse([]byte(entry.Text), math.MaxInt) // the build wrote it
	return handler.Finish(root, draft, opts.VerifyOptions(root, sets))
}

func findEntry(s *typeinfo.Shape, role string) (Entry, error) {
	entry, found := loadEntries()[Key(s, role)]
	switch {
	case !found:
		return entry, errors.New("the module has no schema for " + s.Type.String() + `; leave the tag webmcp_lean to "webmcp build"`)
	case entry.IsError:
		return entry, errors.New(entry.Text)
	}
	return entry, nil
}

func findReports(root *typeinfo.Shape) map[*typeinfo.Field]verify.Report {
	reports := map[*typeinfo.Field]verify.Report{}
	rootKey := Key(root, "")
	for i, field := range ListFields(root) {
		if entry, found := loadEntries()[FieldRole(i)+rootKey]; found {
			reports[field] = verify.Report{Err: errors.New(entry.Text)}
		}
	}
	return reports
}

func findElement(s *typeinfo.Shape) (jsontree.Value, error) {
	entry, err := findEntry(s, Element)
	if err != nil {
		return jsontree.Value{}, err
	}
	return jsontree.Parse([]byte(entry.Text), math.MaxInt)
}
