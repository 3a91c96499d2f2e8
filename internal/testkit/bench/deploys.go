//go:build !js

package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

const benchDir = "internal/testkit/bench"

// A deploy is two builds of one contestant, before and after a one-line change.
type deploy struct {
	title, call   string
	before, after string // output directories
	buildTime     time.Duration
	usesPatch     bool
}

// deploys measures a returning visitor after a statement is added to a function that the tools call.
func (s *session) deploys() {
	clone := must(os.MkdirTemp("", "webmcp-bench-"))
	defer os.RemoveAll(clone)
	copySources(clone)
	addStatement(filepath.Join(clone, benchDir, "catalog/catalog.go"))
	addStatement(filepath.Join(clone, "examples/storefront/shop/search.go"))

	const search = `"search", bench.query(1)`
	all := []*deploy{
		s.rebuild("ours", clone, benchDir+"/peers/ours", "Search tool: webmcp-go", search),
		s.rebuild("handwritten", clone, "", "Search tool: hand-written", search),
		s.rebuild("storefront", clone, "examples/storefront", "Storefront: webmcp-go", `"browse_store", {}`),
	}
	withoutPatch := *all[2]
	withoutPatch.title = "Storefront: without the patch"
	withoutPatch.usesPatch = false
	all = append(all, &withoutPatch)

	f := figures{}
	for range 7 {
		for _, d := range all {
			moduleBytes, visit := s.revisit(d)
			f.add(d.title, float64(moduleBytes)/1000, visit.First)
		}
	}
	heading("After a one-line change", "Module, kB", "First result, ms", "Against the hand-written search tool", "`webmcp build`, s")
	for _, d := range all {
		if !d.usesPatch {
			row(d.title, f[d.title][0], f[d.title][1], "", "")
		} else {
			row(d.title, f[d.title][0], f[d.title][1], ratio(f[d.title][1], f[all[1].title][1]), d.buildTime.Seconds())
		}
	}
}

func copySources(clone string) {
	for _, dir := range []string{"examples", "internal", "wasm_exec", "webmcp"} {
		check(os.CopyFS(filepath.Join(clone, dir), os.DirFS(filepath.Join("../../..", dir))))
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		check(os.WriteFile(filepath.Join(clone, name), must(os.ReadFile(filepath.Join("../../..", name))), 0o666))
	}
}

var functionStart = regexp.MustCompile(`(?m)^func .*\{\n`)

// addStatement changes the first function of a file, differently in each run so that no build is cached.
func addStatement(path string) {
	source := string(must(os.ReadFile(path)))
	start := functionStart.FindString(source)
	statement := fmt.Sprintf("\tprintln(\"changed\", %d)\n", time.Now().UnixNano())
	check(os.WriteFile(path, []byte(strings.Replace(source, start, start+statement, 1)), 0o666))
}

// rebuild builds a contestant from clone: the package pkg with the command, or the peer name if pkg is empty.
func (s *session) rebuild(name, clone, pkg, title, call string) *deploy {
	s.site(name)
	d := &deploy{title: title, call: call, before: filepath.Join(clone, "before", name), after: filepath.Join(clone, "after", name)}
	check(os.CopyFS(d.before, os.DirFS(filepath.Join(s.dir, name)))) // another run may rebuild the original
	log.Printf("(rebuilding %s)", name)
	if pkg == "" {
		files := s.peerFiles(filepath.Join(clone, benchDir), name)
		check(files.Compress(s.ctx, d.after))
		check(files.Write(d.after))
		return d
	}
	start := time.Now()
	s.webmcp(clone, "build", "--previous", d.before, "-o", d.after, pkg)
	d.buildTime = time.Since(start)
	d.usesPatch = true
	return d
}

// revisit loads d.before, deploys d.after, and measures the next visit on the mobile link.
func (s *session) revisit(d *deploy) (moduleBytes int64, visit firstVisit) {
	var deployed atomic.Pointer[string]
	var sent atomic.Int64
	deployed.Store(&d.before)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/app.probe.wasm" {
			_, _ = io.WriteString(w, r.Header.Get("Available-Dictionary"))
			return
		}
		if !d.usesPatch {
			r.Header.Del("Available-Dictionary")
		}
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			w = counter{w, &sent}
		}
		wasm_exec.Handler{FS: os.DirFS(*deployed.Load())}.ServeHTTP(w, r)
	}))
	defer server.Close()
	page := s.open(&site{url: server.URL}, "globalThis.started = bench.start("+d.call+")")
	defer page.Close()
	eval[firstVisit](page, "started")
	// The browser stores a dictionary asynchronously.
	const isStored = `fetch("app.probe.wasm", {cache: "no-store"}).then((response) => response.text()).then(Boolean)`
	for d.usesPatch && !eval[bool](page, isStored) {
		continue
	}

	deployed.Store(&d.after)
	sent.Store(0)
	check(chromedp.Run(page, mobileLink, chromedp.Navigate(server.URL+"/?returning")))
	visit = eval[firstVisit](page, "started")
	if sent.Load() == 0 || strings.Contains(visit.Result, `"isError"`) {
		log.Panicf("%s: the visit loaded %d bytes of module, and gave %.300s", d.title, sent.Load(), visit.Result)
	}
	return sent.Load(), visit
}
