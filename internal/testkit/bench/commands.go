//go:build !js

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// commands times the webmcp command on a new app, with Go's caches warm.
func (s *session) commands() {
	dir := must(os.MkdirTemp("", "webmcp-bench-"))
	defer os.RemoveAll(dir)
	app, turn := filepath.Join(dir, "app"), 0
	s.webmcp(dir, "init", "app")
	edit := func() {
		turn++
		source := fmt.Sprintf("package main\n\nfunc init() { println(%d) }\n", time.Now().UnixNano())
		check(os.WriteFile(filepath.Join(app, "edited.go"), []byte(source), 0o666))
	}
	heading("Command", "ms")
	measure := func(title string, run func()) {
		var readings samples
		for range 4 {
			start := time.Now()
			run()
			readings = append(readings, float64(time.Since(start).Milliseconds()))
		}
		row(title, readings[1:])
	}
	measure("`init`", func() {
		turn++
		s.webmcp(dir, "init", fmt.Sprint("app", turn))
	})
	measure("`build`, after a change", func() {
		edit()
		s.webmcp(app, "build")
	})
	measure("`build`, unchanged", func() { s.webmcp(app, "build") })
	for _, args := range [][]string{{"tools"}, {"call", ".", "greet", `{"name":"a"}`}, {"check"}, {"test"}} {
		measure("`"+args[0]+"`", func() { s.webmcp(app, args...) })
	}

	serve := exec.CommandContext(s.ctx, s.command, "serve", "--addr", "127.0.0.1:0", app)
	lines := bufio.NewScanner(must(serve.StdoutPipe()))
	serve.Stderr = serve.Stdout
	until := func(word string) {
		for lines.Scan() && !strings.HasPrefix(lines.Text(), word) {
			continue
		}
	}
	check(serve.Start())
	until("Serving")
	measure("`serve`, from a save to the new build", func() {
		edit()
		until("Rebuilt")
	})
	check(serve.Process.Signal(os.Interrupt))
	check(serve.Wait())
}
