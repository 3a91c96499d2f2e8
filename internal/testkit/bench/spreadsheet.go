//go:build !js

package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// observeLongTasks records the longest main-thread task from before the page's first script. Chromium reports those over 50 ms.
const observeLongTasks = `
globalThis.longestTask = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longestTask = Math.max(longestTask, task.duration);
}).observe({ type: "longtask", buffered: true });`

// useSpreadsheet opens the workbook, and cancels an edit 200 ms after its start. excelize then parses the
// whole sheet, and takes no context. The latency runs from the time for which the cancellation was scheduled.
const useSpreadsheet = `(async () => {
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const file = new File([await (await fetch("orders.xlsx")).blob()], "orders.xlsx");
  await webmcpGo.callTool("open_workbook", { file });
  while (!document.getElementById("status").textContent.startsWith("Rows")) await sleep(100);

  const cancelAt = performance.now() + 200;
  const edit = { sheet: "Orders", edits: [{ cell: "B2", value: "Vase" }] };
  await webmcpGo.callTool("set_cells", edit, { signal: AbortSignal.timeout(200) }).catch((error) => {
    if (error.code !== "canceled") throw error;
  });
  const latency = performance.now() - cancelAt;

  await webmcpGo.callTool("save_workbook");
  await sleep(100);
  return { longestTask, latency };
})()`

// spreadsheet measures examples/spreadsheet with 120,000 rows, in a worker and in the page.
func (s *session) spreadsheet() {
	const example = "../../../examples/spreadsheet"
	out := filepath.Join(s.dir, "spreadsheet")
	s.webmcp(example, "build", "-o", out, ".")
	sample := exec.CommandContext(s.ctx, "go", "run", "-C", example, "./sample", "120000")
	workbook := must(sample.Output())
	workerPage := must(os.ReadFile(filepath.Join(out, "index.html")))

	mux := http.NewServeMux()
	mux.Handle("/", wasm_exec.Handler{FS: os.DirFS(out)})
	serveBytes := func(path string, content []byte) {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { must(w.Write(content)) })
	}
	serveBytes("/orders.xlsx", workbook)
	serveBytes("/in-page", bytes.Replace(workerPage, []byte(" data-worker"), nil, 1))
	server := httptest.NewServer(mux)
	defer server.Close()

	var longestTasks, latencies []any
	for _, path := range []string{"/", "/in-page"} {
		tab := s.open(&site{url: server.URL + path}, observeLongTasks)
		result := eval[struct{ LongestTask, Latency float64 }](tab, useSpreadsheet)
		tab.Close()
		var longestTask any = result.LongestTask
		if result.LongestTask == 0 {
			longestTask = "under 50"
		}
		longestTasks, latencies = append(longestTasks, longestTask), append(latencies, result.Latency)
	}
	heading("The spreadsheet example with 120,000 rows, one run", "In a worker", "In the page")
	row("Longest main-thread task, start-up included, ms", longestTasks...)
	row("A cancellation is answered after, ms", latencies...)
}
