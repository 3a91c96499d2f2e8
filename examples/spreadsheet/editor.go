package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json/jsontext"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// An editor holds the open workbook.
type editor struct {
	mu       sync.Mutex
	file     *excelize.File
	name     string
	rowCache map[view][][]string
	unsaved  bool
}

// A view is a sheet with its values either raw (0.5) or formatted (50%).
type view struct {
	sheet string
	raw   bool
}

// runExclusively runs one call at a time. A handler that yields would otherwise see the workbook change under it.
func (e *editor) runExclusively(ctx context.Context, req webmcp.Request, next webmcp.Next) (jsontext.Value, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.file == nil && req.Tool != "open_workbook" {
		return nil, &webmcp.Error{Code: "no_workbook", Message: "No workbook is open. Ask the user to open one in the page."}
	}
	return next(ctx, req)
}

type fileArgument struct {
	File webmcp.File `json:"file" doc:"The workbook."`
}

type workbook struct {
	Name   string   `json:"name"`
	Sheets []string `json:"sheets"`
}

func (e *editor) openWorkbook(ctx context.Context, in fileArgument) (workbook, error) {
	if e.unsaved {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Discard the unsaved edits?", Message: e.name, Approve: "Discard"}); err != nil {
			return workbook{}, err
		}
	}
	// With equal limits, excelize keeps each sheet in memory. A browser has no temporary directory.
	const unzipLimit = 512 << 20
	options := excelize.Options{UnzipSizeLimit: unzipLimit, UnzipXMLSizeLimit: unzipLimit}
	file, err := excelize.OpenReader(bytes.NewReader(in.File.Data), options)
	if err != nil {
		message := fmt.Sprintf("%s cannot be opened as an .xlsx workbook: %v", in.File.Name, err)
		return workbook{}, &webmcp.Error{Code: "invalid_file", Message: message}
	}
	if err := webmcp.Yielding(ctx).Err(); err != nil {
		return workbook{}, err
	}
	e.file, e.name, e.rowCache, e.unsaved = file, in.File.Name, map[view][][]string{}, false
	return e.listSheets(ctx, struct{}{})
}

func (e *editor) listSheets(context.Context, struct{}) (workbook, error) {
	return workbook{Name: e.name, Sheets: e.file.GetSheetList()}, nil
}

func (e *editor) checkSheet(sheet string) error {
	if sheets := e.file.GetSheetList(); !slices.Contains(sheets, sheet) {
		return &webmcp.Error{Code: "no_sheet", Message: fmt.Sprintf("There is no sheet %q. The sheets are %q.", sheet, sheets)}
	}
	return nil
}

// loadRows parses a sheet once. That takes seconds for a large one, so it reports progress and can be canceled.
func (e *editor) loadRows(ctx context.Context, v view) ([][]string, error) {
	if rows, isCached := e.rowCache[v]; isCached {
		return rows, nil
	}
	if err := e.checkSheet(v.sheet); err != nil {
		return nil, err
	}
	iterator, err := e.file.Rows(v.sheet)
	if err != nil {
		return nil, err
	}
	defer iterator.Close()
	ctx = webmcp.Yielding(ctx)
	var rows [][]string
	for iterator.Next() {
		cells, err := iterator.Columns(excelize.Options{RawCellValue: v.raw})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		rows = append(rows, cells)
		webmcp.ReportProgress(ctx, float64(len(rows)), 0, "rows read")
	}
	if err := iterator.Error(); err != nil {
		return nil, err
	}
	e.rowCache[v] = rows
	return rows, nil
}

type readInput struct {
	Sheet    string `json:"sheet" doc:"A name from list_sheets."`
	StartRow int    `json:"start_row" minimum:"1" default:"1" doc:"The first row to look at."`
	Limit    int    `json:"limit" minimum:"1" maximum:"100" default:"20" doc:"The most rows to return."`
	Contains string `json:"contains,omitempty" doc:"Return only the rows in which a cell contains this text, in any case."`
}

type row struct {
	Number int      `json:"number"`
	Cells  []string `json:"cells" doc:"From column A on."`
}

type readOutput struct {
	Rows     []row `json:"rows"`
	RowCount int   `json:"row_count" doc:"Of the whole sheet."`
	NextRow  int   `json:"next_row,omitempty" doc:"The start_row of the next page, if there is one."`
}

func (e *editor) readRows(ctx context.Context, in readInput) (readOutput, error) {
	rows, err := e.loadRows(ctx, view{sheet: in.Sheet})
	out := readOutput{RowCount: len(rows)}
	query := strings.ToLower(in.Contains)
	matches := func(cell string) bool { return strings.Contains(strings.ToLower(cell), query) }
	for number := in.StartRow; number <= len(rows) && out.NextRow == 0; number++ {
		switch cells := rows[number-1]; {
		case query != "" && !slices.ContainsFunc(cells, matches):
		case len(out.Rows) == in.Limit:
			out.NextRow = number
		default:
			out.Rows = append(out.Rows, row{number, slices.Clone(cells)})
		}
	}
	return out, err
}

type sumInput struct {
	Sheet  string `json:"sheet" doc:"A name from list_sheets."`
	Column string `json:"column" pattern:"^[A-Za-z]{1,3}$" doc:"The column's letter, such as C."`
}

type sumOutput struct {
	Total       float64 `json:"total"`
	NumberCount int     `json:"number_count" doc:"How many cells held a number."`
}

func (e *editor) sumColumn(ctx context.Context, in sumInput) (out sumOutput, err error) {
	column, err := excelize.ColumnNameToNumber(in.Column)
	if err != nil {
		return out, err
	}
	rows, err := e.loadRows(ctx, view{sheet: in.Sheet, raw: true})
	for _, cells := range rows {
		if column > len(cells) {
			continue
		}
		if number, isNumber := parseNumber(cells[column-1]); isNumber {
			out.Total += number
			out.NumberCount++
		}
	}
	return out, err
}

// parseNumber accepts JSON's syntax, so texts such as "007" and "NaN" are not numbers.
func parseNumber(text string) (number float64, isNumber bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && jsontext.Value(text).IsValid()
}

type edit struct {
	Cell  string `json:"cell" pattern:"^[A-Za-z]{1,3}[1-9][0-9]*$" doc:"Such as B7."`
	Value string `json:"value" maxLength:"32767" doc:"A text, or a number of up to 15 digits, such as 12.5."`
}

type setInput struct {
	Sheet string `json:"sheet" doc:"A name from list_sheets."`
	Edits []edit `json:"edits" minItems:"1" maxItems:"1000" doc:"The cells to overwrite."`
}

type setOutput struct {
	Sheet     string `json:"sheet"`
	CellCount int    `json:"cell_count"`
}

func (e *editor) setCells(_ context.Context, in setInput) (setOutput, error) {
	err := e.checkSheet(in.Sheet)
	for _, change := range in.Edits { // so that an invalid edit leaves the workbook unchanged
		_, _, cellErr := excelize.CellNameToCoordinates(change.Cell)
		err = cmp.Or(err, cellErr)
	}
	for i := 0; i < len(in.Edits) && err == nil; i++ {
		e.unsaved = true
		err = e.setCell(in.Sheet, in.Edits[i])
	}
	return setOutput{in.Sheet, len(in.Edits)}, err
}

// setCell writes one cell, in the workbook and in the cached rows.
func (e *editor) setCell(sheet string, change edit) error {
	var value any = change.Value
	if number, isNumber := parseNumber(change.Value); isNumber && len(strings.NewReplacer("-", "", ".", "").Replace(change.Value)) <= 15 {
		value = number // a longer one, such as an ID, would be rounded
	}
	if err := e.file.SetCellValue(sheet, change.Cell, value); err != nil {
		return err
	}
	column, number, _ := excelize.CellNameToCoordinates(change.Cell) // setCells has validated it
	for v, rows := range e.rowCache {
		if v.sheet != sheet {
			continue
		}
		text, err := e.file.GetCellValue(sheet, change.Cell, excelize.Options{RawCellValue: v.raw})
		if err != nil {
			return err
		}
		rows = extend(rows, number)
		rows[number-1] = extend(rows[number-1], column)
		rows[number-1][column-1] = text
		e.rowCache[v] = rows
	}
	return nil
}

func extend[T any](items []T, minLength int) []T {
	return append(items, make([]T, max(0, minLength-len(items)))...)
}

func (e *editor) saveWorkbook(ctx context.Context, _ struct{}) (fileArgument, error) {
	if err := e.file.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}); err != nil {
		return fileArgument{}, err
	}
	buffer, err := e.file.WriteToBuffer()
	if err := cmp.Or(err, webmcp.Yielding(ctx).Err()); err != nil {
		return fileArgument{}, err
	}
	e.unsaved = false
	const mediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	return fileArgument{webmcp.File{Name: cmp.Or(e.name, "workbook.xlsx"), MediaType: mediaType, Data: buffer.Bytes()}}, nil
}
