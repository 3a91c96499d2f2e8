//go:build !js

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"reflect"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
)

var contestants = []string{"js", "ours", "handwritten", "mark3labs", "gosdk"}

var titles = map[string]string{
	"js":               "Plain JavaScript, no checks",
	"ours":             "webmcp-go",
	"handwritten":      "Hand-written",
	"mark3labs":        "mark3labs/mcp-go",
	"gosdk":            "Official MCP Go SDK",
	"ours-fetch":       "webmcp-go with `fetch`",
	"handwritten-http": "Hand-written with `net/http`",
}

// figures are a table's readings, by contestant and then by column.
type figures map[string][]samples

func (f figures) add(name string, readings ...float64) {
	if f[name] == nil {
		f[name] = make([]samples, len(readings))
	}
	for i, reading := range readings {
		f[name][i] = append(f[name][i], reading)
	}
}

func (f figures) rows(names ...string) {
	for _, name := range names {
		var cells []any
		for _, column := range f[name] {
			cells = append(cells, column)
		}
		row(titles[name], cells...)
	}
}

func (f figures) against(title, ours string, others ...string) {
	var cells []any
	for i, column := range f[ours] {
		var rivals []samples
		for _, other := range others {
			rivals = append(rivals, f[other][i])
		}
		cells = append(cells, ratio(column, rivals...))
	}
	row("**Against "+title+"**", cells...)
}

func (f figures) print() {
	f.rows(contestants...)
	f.against("the better library", "ours", "mark3labs", "gosdk")
	f.against("hand-written", "ours", "handwritten")
	f.against("JavaScript", "ours", "js")
}

// mobileLink is 9 Mbit/s with 60 ms of latency.
var mobileLink = chromedp.ActionFunc(func(ctx context.Context) error {
	return cdp.Execute(ctx, "Network.emulateNetworkConditions",
		map[string]any{"offline": false, "latency": 60, "downloadThroughput": 9e6 / 8, "uploadThroughput": 9e6 / 8}, nil)
})

type firstVisit struct {
	Listed, First, Memory float64
	Result                string
	kB                    float64
}

func (s *session) visit(name, call string) firstVisit {
	at := s.site(name)
	at.sent.Store(0)
	page := s.open(at, "globalThis.started = bench.start("+call+")", mobileLink)
	defer page.Close()
	v := eval[firstVisit](page, "started")
	v.kB = float64(at.sent.Load()) / 1000
	return v
}

// visits takes the contestants in turn, and reads the download, the listing and the first result of each.
func (s *session) visits(rounds int, names []string) figures {
	for _, name := range names {
		s.site(name)
	}
	f := figures{}
	for range rounds {
		for _, name := range names {
			v := s.visit(name, `"search", bench.query(1)`)
			verify(name, v.Result, 1)
			f.add(name, v.kB, v.Listed, v.First)
		}
	}
	return f
}

func (s *session) start() {
	f := s.visits(5, append(contestants, "ours-fetch", "handwritten-http"))
	heading("First visit", "Download, kB", "Listed, ms", "First result, ms")
	f.print()
	f.rows("ours-fetch", "handwritten-http")
	f.against("`net/http`", "ours-fetch", "handwritten-http")
}

func verify(name, result string, limit int) {
	var got catalog.Output
	check(json.Unmarshal([]byte(result), &got))
	if !reflect.DeepEqual(got, must(catalog.Search(context.Background(), catalog.Input{Query: "mug", Limit: limit}))) {
		log.Panicf("%s gave a wrong result: %.300s", name, result)
	}
}

func (s *session) calls() {
	pages, f, limits := map[string]*browser.Tab{}, figures{}, []int{1, 20, 1000}
	for _, name := range contestants {
		page := s.open(s.site(name), "")
		defer page.Close()
		pages[name] = page
		for _, limit := range limits {
			verify(name, eval[string](page, `bench.listed(1).then(() => bench.direct("search", bench.query(%s))())`, limit), limit)
		}
		refusal := eval[string](page, `bench.direct("search", bench.query(0))()`)
		if name != "js" && !strings.Contains(refusal, `"isError":true`) {
			log.Panicf("%s does not check its arguments: %s", name, refusal)
		}
	}
	const warmUp, rounds = 6, 21
	for round := range warmUp + rounds {
		for _, name := range contestants {
			var readings []float64
			for _, call := range []string{`bench.direct("search", bench.query(%d))`, `await bench.roundTrip(bench.query(%d))`} {
				for _, limit := range limits {
					readings = append(readings, timed(pages[name], fmt.Sprintf(call, limit)))
				}
			}
			if round >= warmUp {
				f.add(name, readings...)
			}
		}
	}
	heading("Products, µs", "Call: 1", "20", "1,000", "Round trip: 1", "20", "1,000")
	f.print()
}

// timed returns the microseconds of each call of a JavaScript function. A round
// is short, so that the contestants meet the same noise.
func timed(page *browser.Tab, function string) float64 {
	return eval[float64](page, "(async () => bench.time("+function+", 40))()")
}
