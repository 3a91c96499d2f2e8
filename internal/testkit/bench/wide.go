//go:build !js

package main

import (
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

const inputs = `globalThis.toolsToDefine ??= 0;
const lines = (n, qty) => ({lines: Array.from({length: n}, (_, i) => ({sku: "SKU-" + i, qty, price: 19.99, gift: true, notes: ["a"]}))});
const keys = (n) => ({data: Object.fromEntries(Array.from({length: n}, (_, i) => ["key" + i, i]))});
const nest = (n) => n ? {a: nest(n - 1), b: [1, "x"]} : {};
const prose = (n) => ({body: 'She said "café", then left.\n'.repeat(n / 32)});`

// shapeCases are a tool, its input, and part of the result that ours must give.
var shapeCases = []struct{ title, tool, input, expected string }{
	{"10 order lines", "order", "lines(10, 2)", `{"n":10}`},
	{"6,000 order lines, 0.4 MiB", "order", "lines(6000, 2)", `{"n":6000}`},
	{"60,000 order lines, 4 MiB", "order", "lines(60000, 2)", `{"n":60000}`},
	{"10 lines, each repaired (hand-written rejects)", "order", `lines(10, "2")`, `{"n":10}`},
	{"10 lines, each rejected (hand-written reports one error)", "order", "lines(10, 0)", "lines[9].qty"},
	{"A map of 10,000 keys", "loose", "keys(10000)", `{"n":10000}`},
	{"64 levels", "loose", "({data: nest(62)})", `{"n":2}`},
	{"Text in and out, 1 KiB", "echo", "prose(1 << 10)", "café"},
	{"Text in and out, 0.4 MiB", "echo", "prose(419000)", "café"},
	{"Text in and out, 4 MiB", "echo", "prose(4190000)", "café"},
	{"8 MiB, rejected (hand-written has no limit)", "echo", "prose(8 << 20)", "4 MiB"},
	{"1 row of nils out", "nils", "({n: 1})", `"tags":[]`},
	{"1,000 rows of nils out", "nils", "({n: 1000})", `"tags":[]`},
	{"1,000 rows of maps, interfaces and times out", "mixed", "({n: 1000})", `"y":"999"`},
	{"A handler that watches its context", "watchful", "({n: 1})", `{"n":1}`},
}

// widePair is webmcp-go, side 0, and the hand-written code.
func (s *session) widePair() []*site { return []*site{s.site("ours-wide"), s.site("handwritten-wide")} }

func (s *session) define() {
	pair := s.widePair()
	heading("Start-up, ms", "webmcp-go", "Hand-written", "Ratio")
	for _, count := range []int{1, 100} {
		ours, other := inTurn(func(side int) float64 {
			page := s.open(pair[side], fmt.Sprint("globalThis.toolsToDefine = ", count))
			defer page.Close()
			return eval[float64](page, "bench.defined(%s)", count)
		})
		row(fmt.Sprint("Start Go and define ", count), ours, other, ratio(ours, other))
	}
}

func (s *session) shapes() {
	pair := s.widePair()
	heading("Other shapes, µs", "webmcp-go", "Hand-written", "Ratio")
	var pages []*browser.Tab
	for _, at := range pair {
		page := s.open(at, inputs)
		defer page.Close()
		eval[float64](page, "bench.defined(6)")
		pages = append(pages, page)
	}
	for _, c := range shapeCases {
		call := fmt.Sprintf("bench.direct(%q, %s)", c.tool, c.input)
		if !eval[bool](pages[0], call+"().then((text) => text.includes(%s))", c.expected) {
			log.Panicf("%s: the result lacks %s", c.title, c.expected)
		}
		ours, other := inTurn(func(side int) float64 { return timed(pages[side], call) })
		row(c.title, ours, other, ratio(ours, other))
	}
}

// inTurn measures sides 0 and 1 in turn, and leaves out the first quarter of the
// rounds, which warm up. Where a round is slow there are fewer.
func inTurn(measure func(side int) float64) (first, second samples) {
	const fewest, most, enough = 6, 24, 2 * time.Second
	start := time.Now()
	for len(first) < fewest || len(first) < most && time.Since(start) < enough {
		first = append(first, measure(0))
		second = append(second, measure(1))
	}
	warmUp := len(first) / 4
	return first[warmUp:], second[warmUp:]
}

func (s *session) callers() {
	at := s.site("ours-wide")
	heading("Calling tools, µs", "From Go", "From JavaScript", "Time over JavaScript's")
	for _, c := range []struct{ listed, products int }{{1, 1}, {100, 1000}} {
		page := s.open(at, fmt.Sprint("globalThis.toolsToDefine = ", c.listed))
		defer page.Close()
		eval[float64](page, "bench.defined(%s)", c.listed)
		either := func(title string, calls ...string) {
			fromGo, fromScript := inTurn(func(side int) float64 { return timed(page, calls[side]) })
			row(title, fromGo, fromScript, ratio(fromScript, fromGo))
		}
		either(fmt.Sprint("`GetTools`, ", c.listed, " listed"), "() => goGetTools(0)", "() => document.modelContext.getTools()")
		either(fmt.Sprint("`ExecuteTool`, ", c.products, " out"), fmt.Sprintf("() => goExecuteTool(%d)", c.products),
			fmt.Sprintf("((call) => () => call().then(JSON.parse))(await bench.roundTrip(bench.query(%d)))", c.products))
	}
}

func (s *session) storefront() {
	f := figures{}
	for range 3 {
		v := s.visit("storefront", `"browse_store", {}`)
		if !strings.Contains(v.Result, "Kitchen") {
			log.Panicf("the storefront gave %s", v.Result)
		}
		f.add("ours", v.kB, v.Listed, v.First, v.Memory/1e6)
	}
	heading("The storefront", "Download, kB", "Listed, ms", "First result, ms", "Memory, MB")
	f.rows("ours")
}
