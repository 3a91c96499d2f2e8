package main

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestManifestIsCurrent(t *testing.T) {
	webmcptest.CheckManifest(t, "tools.json", newTools(&editor{})...)
	assert.Empty(t, webmcptest.Lint(t, newTools(&editor{})...))
}

func TestEditsReachQueriesAndTheSavedFile(t *testing.T) {
	source := excelize.NewFile()
	percent, err := source.NewStyle(&excelize.Style{NumFmt: 9})
	require.NoError(t, err)
	require.NoError(t, source.SetSheetCol("Sheet1", "A1", &[]any{"Share", 0.125, 0.25}))
	require.NoError(t, source.SetCellStyle("Sheet1", "A2", "A3", percent))
	data, err := source.WriteToBuffer()
	require.NoError(t, err)

	e, ctx := &editor{}, t.Context()
	_, err = e.openWorkbook(ctx, fileArgument{webmcp.File{Name: "notes.txt", Data: []byte("text")}})
	require.ErrorContains(t, err, "notes.txt cannot be opened")
	_, err = e.openWorkbook(ctx, fileArgument{webmcp.File{Name: "a.xlsx", Data: data.Bytes()}})
	require.NoError(t, err)
	sum, err := e.sumColumn(ctx, sumInput{"Sheet1", "A"})
	require.NoError(t, err)
	assert.Equal(t, sumOutput{Total: 0.375, NumberCount: 2}, sum, "the sum uses unrounded values")
	_, err = e.readRows(ctx, readInput{Sheet: "Missing", StartRow: 1, Limit: 1})
	require.ErrorContains(t, err, `The sheets are ["Sheet1"]`)
	page, err := e.readRows(ctx, readInput{Sheet: "Sheet1", StartRow: 1, Limit: 1, Contains: "%"})
	require.NoError(t, err)
	assert.Equal(t, readOutput{Rows: []row{{2, []string{"13%"}}}, RowCount: 3, NextRow: 3}, page)

	_, err = e.setCells(ctx, setInput{"Sheet1", []edit{{"A1", "lost"}, {"ZZZ1", "x"}}})
	require.Error(t, err)
	_, err = e.setCells(ctx, setInput{"Sheet1", []edit{{"A3", "0.5"}, {"B4", "007"}, {"C4", "12345678901234567"}}})
	require.NoError(t, err)
	sum, _ = e.sumColumn(ctx, sumInput{"Sheet1", "A"})
	assert.Equal(t, 0.625, sum.Total)
	page, _ = e.readRows(ctx, readInput{Sheet: "Sheet1", StartRow: 3, Limit: 5})
	assert.Equal(t, []row{{3, []string{"50%"}}, {4, []string{"", "007", "12345678901234567"}}}, page.Rows)

	saved, err := e.saveWorkbook(ctx, struct{}{})
	require.NoError(t, err)
	reopened, err := excelize.OpenReader(bytes.NewReader(saved.File.Data))
	require.NoError(t, err)
	rows, err := reopened.GetRows("Sheet1")
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"Share"}, {"13%"}, {"50%"}, {"", "007", "12345678901234567"}}, rows)
}
