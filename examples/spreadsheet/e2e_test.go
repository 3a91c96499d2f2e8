//go:build e2e && !js

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

var screenshots = flag.String("screenshots", "", "a `directory` in which to save screenshots")

func TestMain(m *testing.M) { e2e.Main(m) }

// checkScreen asserts that the page fits a desktop and a phone.
func checkScreen(t *testing.T, p *e2e.Page, name string) {
	t.Helper()
	for device, size := range map[string][2]int64{"phone": {360, 740}, "desktop": {1200, 740}} {
		scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: map[string]string{"phone": "dark", "desktop": "light"}[device]}
		p.Do(chromedp.EmulateViewport(size[0], size[1]), emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{scheme}))
		assert.Equal(t, "true", p.JS(`document.documentElement.scrollWidth <= innerWidth`), "%s on a %s", name, device)
		if *screenshots != "" {
			var png []byte
			p.Do(chromedp.CaptureScreenshot(&png))
			require.NoError(t, os.WriteFile(filepath.Join(*screenshots, name+"-"+device+".png"), png, 0o666))
		}
	}
}

func writeSample(t *testing.T, rowCount string) string {
	t.Helper()
	data, err := exec.CommandContext(t.Context(), "go", "run", "./sample", rowCount).Output()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "orders.xlsx")
	require.NoError(t, os.WriteFile(path, data, 0o666))
	return path
}

func TestAUserOpensAnAgentEditsAndTheUserSaves(t *testing.T) {
	t.Parallel()
	p := e2e.NewPage(t).Open(e2e.Serve(t, wasm_exec.Handler{FS: e2e.Files(e2e.Build(t, "."))}))
	waitForStatus := func(text string) { p.Until(`document.getElementById("status").textContent.includes(%s)`, text) }
	chooseFile := func(path string) { p.Do(chromedp.SetUploadFiles("#file", []string{path}, chromedp.ByQuery)) }
	checkScreen(t, p, "empty")
	code, _ := e2e.Failure(t, p.JS(`run("list_sheets")`))
	assert.Equal(t, "no_workbook", code)

	notAWorkbook, err := filepath.Abs("go.mod")
	require.NoError(t, err)
	chooseFile(notAWorkbook)
	waitForStatus("go.mod cannot be opened")
	checkScreen(t, p, "error")

	chooseFile(writeSample(t, "100000"))
	waitForStatus("rows read")
	if *screenshots != "" {
		checkScreen(t, p, "progress")
	}
	p.JS(`document.getElementById("cancel").click()`)
	waitForStatus("Canceled.")
	p.Until(`!document.getElementById("reload").hidden`)
	checkScreen(t, p, "canceled")

	chooseFile(writeSample(t, "120"))
	waitForStatus("Rows 1–50 of 121")
	checkScreen(t, p, "sheet")
	p.Click("#next")
	waitForStatus("Rows 51–100 of 121")
	assert.JSONEq(t, `{"name":"orders.xlsx","sheets":["Orders"]}`, p.JS(`run("list_sheets")`))
	p.JS(`run("set_cells", %s)`, `{"sheet":"Orders","edits":[{"cell":"B51","value":"<b>Vase</b>"},{"cell":"C51","value":1025}]}`)
	p.Until(`document.getElementById("cells").textContent.includes("<b>Vase</b>1025")`)
	assert.JSONEq(t, `{"total":4630,"number_count":120}`, p.JS(`run("sum_column", '{"sheet":"Orders","column":"C"}')`))

	p.JS(`void document.getElementById("download").addEventListener("click", (event) => {
		event.preventDefault();
		globalThis.saved = fetch(event.target.href).then((response) => response.blob());
	})`)
	p.Click("#save")
	p.Until(`!!globalThis.saved`)
	checkScreen(t, p, "saved")
	p.JS(`saved.then((file) => webmcpGo.callTool("open_workbook", {file}))`)
	assert.Contains(t, p.JS(`run("read_rows", '{"sheet":"Orders","contains":"vase"}')`), `"number":51`)
	assert.Empty(t, p.Console())
}
