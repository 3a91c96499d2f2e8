//go:build !js

package main

import (
	"encoding/json"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// peerPage starts the download before the script that needs it.
const peerPage = `<!doctype html>
<link rel="icon" href="data:,">
<script>const module = fetch("main.wasm")</script>
<script src="wasm_exec.js"></script>
<script>const go = new Go(); WebAssembly.instantiateStreaming(module, go.importObject).then(({instance}) => go.run(instance))</script>
`

// A site is a contestant, built and served.
type site struct {
	url  string
	sent atomic.Int64 // bytes of files
}

// site builds a directory of peers, or the storefront. Every file goes as brotli level 11.
func (s *session) site(name string) *site {
	if s.sites[name] != nil {
		return s.sites[name]
	}
	log.Printf("(building %s)", name)
	out := filepath.Join(s.dir, name)
	switch {
	case name == "storefront":
		s.webmcp("../../..", "build", "-o", out, "examples/storefront")
	case strings.HasPrefix(name, "ours"):
		s.webmcp(".", "build", "-o", out, "peers/"+name)
	default:
		files := s.peerFiles("", name)
		check(files.Compress(s.ctx, out))
		check(files.Write(out))
	}
	at := &site{}
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		wasm_exec.Handler{FS: os.DirFS(out)}.ServeHTTP(counter{w, &at.sent}, r)
	})
	mux.HandleFunc("/worker", serveWorkerPage)
	mux.HandleFunc("POST /api/search", func(w http.ResponseWriter, r *http.Request) {
		var in catalog.Input
		check(json.NewDecoder(r.Body).Decode(&in))
		check(json.NewEncoder(w).Encode(must(catalog.Search(r.Context(), in))))
	})
	at.url, s.sites[name] = httptest.NewServer(mux).URL, at
	return at
}

func (s *session) peerFiles(dir, name string) *build.Site {
	file := func(name string, path ...string) build.File {
		return build.File{Name: name, Content: must(os.ReadFile(filepath.Join(path...)))}
	}
	if name == "js" {
		return &build.Site{Files: []build.File{file("index.html", "peers/js/index.html"), file("tool.js", "peers/js/tool.js")}}
	}
	module := filepath.Join(s.dir, name+".wasm")
	must(gocmd.Output(s.ctx, dir, gocmd.Wasm, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", module, "./peers/"+name))
	goroot := must(gocmd.Output(s.ctx, "", nil, "env", "GOROOT"))
	return &build.Site{Files: []build.File{
		file("main.wasm", module), file("wasm_exec.js", goroot, "lib/wasm/wasm_exec.js"), {Name: "index.html", Content: []byte(peerPage)},
	}}
}

// webmcp runs the command.
func (s *session) webmcp(dir string, args ...string) {
	cmd := exec.CommandContext(s.ctx, s.command, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		log.Panicf("webmcp %v on %s: %v\n%s", args, runtime.Version(), err, out)
	}
}

type counter struct {
	http.ResponseWriter
	bytes *atomic.Int64
}

func (c counter) Write(data []byte) (int, error) {
	c.bytes.Add(int64(len(data)))
	return c.ResponseWriter.Write(data)
}
