// Package probe reflects, at build time, all the schemas that a program can ask for.
//
// "webmcp build" compiles the program with the tag webmcp_probe, and runs it.
// Package webmcp then calls [Run] as it is initialized, before any code that
// imports it. The answers come from package reflector, as they would at run time.
package probe

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/call/prebuilt"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// Banner comes before the report, on standard error.
const Banner = "\nwebmcp probe: "

// A Report is what the probe found.
type Report struct {
	// NeedsReflector, if set, says why the module cannot be lean.
	NeedsReflector string
	// Tags are the build tags of the lean module.
	Tags []string
	// Table is the text to give to the variable named Symbol.
	Symbol, Table string
	// Errors are definition errors that no option of the program can fix. PossibleErrors are those that one may.
	Errors, PossibleErrors []string
	// Notes are warnings, for lint.
	Notes []string
	// Published lists the schemas that the program can publish.
	Published Published
}

// Run prints the report, and ends the program.
func Run() {
	text, _ := json.Marshal(buildReport(linkedUses())) // it has only strings
	print(Banner, string(text), "\n")                  // which needs no JavaScript
	os.Exit(0)
}

func buildReport(program *uses) *Report {
	t := newTableBuilder(program)
	for dir, roots := range program.roots {
		for _, root := range roots {
			t.addType(root, typeinfo.Direction(dir))
		}
	}
	t.report.Symbol = prebuilt.TableSymbol
	t.report.Tags = t.features.tags()
	t.report.Published = Published{Inputs: t.published[typeinfo.Input], Outputs: t.published[typeinfo.Output]}
	for _, list := range []*[]string{&t.report.Errors, &t.report.PossibleErrors, &t.report.Notes} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return &t.report
}
