//go:build !js

package main

import (
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// A heavyCase is arguments for shapes.Heavy, and part of the result that they must get.
type heavyCase struct{ title, arguments, expected string }

func heavyCases() []heavyCase {
	const size, accepted, tooMany = 4_000_000, `{"n":0}`, "48 MiB"
	same := func(item string) func(int) string { return func(int) string { return item } }
	branch := func(i int) string { return fmt.Sprintf(`{"n":%d}`, i) }
	member := func(i int) string { return fmt.Sprintf(`"%s":0`, strconv.FormatInt(int64(i), 36)) }
	tree := strings.Repeat(`{"tree":[{},`, 30) + items(889_000, branch) + strings.Repeat("]}", 30)
	return []heavyCase{
		{"Zeros, past `maxItems=100` (rejected)", `{"few":[` + items(size, same("0")) + `]}`, "at most 100"},
		{"Zeros", `{"ints":[` + items(size, same("0")) + `]}`, accepted},
		{"Integers with `uniqueItems`", `{"unique":[` + items(size, strconv.Itoa) + `]}`, accepted},
		{"`uniqueItems` at each of 30 levels", tree, accepted},
		{"A map's keys, into `any`", `{"any":{` + items(size, member) + `}}`, accepted},
		{"Small maps, into `any` (rejected)", `{"any":[` + items(size, same(`{"":0}`)) + `]}`, tooMany},
		{"Empty objects that get defaults (rejected)", `{"filled":[` + items(size, same("{}")) + `]}`, tooMany},
	}
}

// items returns about size bytes of them, with commas between.
func items(size int, item func(i int) string) string {
	var text strings.Builder
	text.WriteString(item(0))
	for i := 1; text.Len() < size; i++ {
		text.WriteString("," + item(i))
	}
	return text.String()
}

// memory measures how far the worst arguments make a module and a server grow.
func (s *session) memory() {
	server := filepath.Join(s.dir, "ours-memory.exe")
	must(gocmd.Output(s.ctx, "", nil, "build", "-o", server, "./peers/ours-memory"))
	at := s.site("ours-wide")
	heading("Peak memory", "Arguments, MB", "Module, MB", "Over their size", "Server, MB a call", "Over their size")
	for _, c := range heavyCases() {
		size, inModule, onServer := float64(len(c.arguments)), s.moduleGrowth(at, c), s.serverGrowth(server, c)
		row(c.title, size/1e6, inModule/1e6, fmt.Sprintf("%.0fx", inModule/size), onServer/1e6, fmt.Sprintf("%.0fx", onServer/size))
	}
}

func (s *session) moduleGrowth(at *site, c heavyCase) float64 {
	page := s.open(at, inputs)
	defer page.Close()
	eval[float64](page, "bench.defined(6)")
	outcome := eval[struct {
		Growth float64
		Result string
	}](page, `bench.growth(bench.direct("heavy", JSON.parse(%s)), 2)`, c.arguments)
	if !strings.Contains(outcome.Result, c.expected) {
		log.Panicf("%s: the result lacks %s: %.300s", c.title, c.expected, outcome.Result)
	}
	return outcome.Growth
}

func (s *session) serverGrowth(server string, c heavyCase) float64 {
	cmd := exec.CommandContext(s.ctx, server)
	cmd.Stdin = strings.NewReader(c.arguments)
	return must(strconv.ParseFloat(string(must(cmd.Output())), 64))
}
