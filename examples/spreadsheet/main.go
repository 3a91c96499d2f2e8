// Spreadsheet lets an agent query and edit a workbook that never leaves the device.
// It runs excelize in a worker, so the page stays responsive. In the clone:
//
//	go run -C examples/spreadsheet ./sample 120000 > orders.xlsx
//	go run ./cmd/webmcp serve --open ./examples/spreadsheet
package main

import (
	"context"
	"log"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func newTools(e *editor) []webmcp.Tool {
	reads := webmcp.Annotations{ReadOnlyHint: true, UntrustedContentHint: true}
	modifies := webmcp.Annotations{ModifiesHint: true, UntrustedContentHint: true}
	return webmcp.Use(e.runExclusively,
		webmcp.Tool{
			Name: "open_workbook", Handler: webmcp.Func(e.openWorkbook), Annotations: modifies,
			Description: "Open an .xlsx file in place of the current workbook. The user usually does this in the page.",
		},
		webmcp.Tool{
			Name: "list_sheets", Handler: webmcp.Func(e.listSheets), Annotations: reads,
			Description: "List the sheets of the workbook that the user has opened.",
		},
		webmcp.Tool{
			Name: "read_rows", Handler: webmcp.Func(e.readRows), Annotations: reads,
			Description: "Read a sheet's rows as they are displayed, or search for the rows that contain a text.",
		},
		webmcp.Tool{
			Name: "sum_column", Handler: webmcp.Func(e.sumColumn), Annotations: reads,
			Description: "Add up the numbers in one column of a sheet, over all rows.",
		},
		webmcp.Tool{
			Name: "set_cells", Handler: webmcp.Func(e.setCells), Annotations: modifies,
			Description: "Write texts or numbers into cells. Formulas are recalculated when the saved file is opened.",
		},
		webmcp.Tool{
			Name: "save_workbook", Handler: webmcp.Func(e.saveWorkbook), Annotations: modifies,
			Description: "Offer the edited workbook to the user as a download.",
		},
	)
}

func main() {
	log.Fatal(webmcp.Serve(context.Background(), newTools(&editor{})...))
}
