//go:build !js

package main

import (
	"fmt"
	"net/http"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

func serveWorkerPage(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><script src="webmcp.js" data-worker></script>`)
}

// worker compares a call of the search tool in a worker with the same call in the page.
func (s *session) worker() {
	url := s.site("ours").url
	var pages [2]*browser.Tab
	for i, path := range []string{"/", "/worker"} {
		pages[i] = s.open(&site{url: url + path}, "")
		defer pages[i].Close()
		verify(path, eval[string](pages[i], `bench.listed(1).then(() => bench.direct("search", bench.query(20))())`), 20)
	}
	heading("A call, µs", "In the page", "In a worker", "Difference")
	const warmUp, rounds = 20, 21
	for _, limit := range []int{1, 20, 1000} {
		var inPage, inWorker, differences samples
		call := fmt.Sprintf(`bench.direct("search", bench.query(%d))`, limit)
		for round := range warmUp + rounds {
			pageTime, workerTime := timed(pages[0], call), timed(pages[1], call)
			if round >= warmUp {
				inPage, inWorker, differences = append(inPage, pageTime), append(inWorker, workerTime), append(differences, workerTime-pageTime)
			}
		}
		row(fmt.Sprint("Products: ", limit), inPage, inWorker, differences)
	}
}
