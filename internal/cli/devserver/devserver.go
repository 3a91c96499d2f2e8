//go:build !js

// Package devserver serves a package's site, and rebuilds it when its files change.
package devserver

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

// Options say how to serve a package.
type Options struct {
	// Addr is where to listen. The default is a free port on loopback.
	Addr string
	// Proxy, if not nil, is the origin of a back end, which gets what the build does not have.
	Proxy *url.URL
	// Reload reloads open pages after each build of [Server.Watch].
	Reload bool
	// NoEarlyList is as in [build.Options].
	NoEarlyList bool
	// Log gets a line for each rebuild, and for each request that the back end fails. It may be nil.
	Log func(line string)
}

// A Server serves an uncompressed build, since compressing takes seconds.
type Server struct {
	URL string

	pkg         *build.Package
	opts        Options
	dir         string
	http        *http.Server
	backend     http.Handler // nil without a proxy
	broadcaster *statusBroadcaster

	buildLock    sync.RWMutex    // a reload waits for the build in progress
	programFiles map[string]bool // the names of the loader, and of the hashed files of every build
}

// Start builds the package and serves it.
func Start(ctx context.Context, pkg *build.Package, opts Options) (*Server, error) {
	if opts.Log == nil {
		opts.Log = func(string) {}
	}
	listener, err := net.Listen("tcp", cmp.Or(opts.Addr, "127.0.0.1:0"))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr", err)
	}
	addr := listener.Addr().(*net.TCPAddr)
	s := &Server{URL: formatURL(addr), pkg: pkg, opts: opts, broadcaster: newStatusBroadcaster()}
	s.programFiles = map[string]bool{build.LoaderName: true}
	s.http = &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(s.serve)}
	if err := s.prepare(ctx, addr); err != nil {
		_ = listener.Close()
		s.Close()
		return nil, err
	}
	go s.http.Serve(listener) //nolint:errcheck // it ends with Close
	return s, nil
}

func formatURL(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/", addr.Port) // which is a secure context
	}
	return "http://" + addr.String() + "/"
}

func (s *Server) prepare(ctx context.Context, addr *net.TCPAddr) (err error) {
	if s.opts.Proxy != nil {
		if isThisServer(s.opts.Proxy, addr) {
			return fmt.Errorf("--proxy names this server's own address, %s; choose another with --addr", addr)
		}
		s.backend = newProxy(s.opts.Proxy, s.opts.Log)
	}
	s.dir, err = os.MkdirTemp("", "webmcp-site-")
	if err != nil {
		return err
	}
	return s.rebuild(ctx)
}

// Close stops the server and removes the build.
func (s *Server) Close() {
	_ = s.http.Close()
	s.broadcaster.close()
	_ = os.RemoveAll(s.dir)
}

func (s *Server) rebuild(ctx context.Context) error {
	s.buildLock.Lock()
	defer s.buildLock.Unlock()
	site, err := s.pkg.Site(ctx, build.Options{Mode: build.Dev, NoEarlyList: s.opts.NoEarlyList, NoPlainPage: s.backend != nil})
	if err != nil {
		return err
	}
	id := ""
	if s.opts.Reload {
		id = addReloadScript(site)
	}
	if err := site.Write(s.dir); err != nil {
		return err
	}
	for _, f := range site.Files {
		if f.Hashed {
			s.programFiles[f.Name] = true
		}
	}
	s.broadcaster.publish(status{Build: id})
	return nil
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if s.opts.Reload && r.URL.Path == statusPath {
		s.broadcaster.ServeHTTP(w, r)
		return
	}
	s.route(r).ServeHTTP(w, r)
}

// route holds the lock only to choose, so that a slow reader blocks no build.
func (s *Server) route(r *http.Request) http.Handler {
	s.buildLock.RLock()
	defer s.buildLock.RUnlock()
	site := wasm_exec.Handler{FS: os.DirFS(s.dir)}
	if s.backend == nil {
		return site
	}
	dir, name := path.Split(r.URL.Path)
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		return s.backend
	case hasFile(site.FS, r.URL.Path):
		return site
	case s.programFiles[name]:
		// The app's pages load the program from wherever the app serves it, such
		// as /static/webmcp.js, where the back end has only an older build.
		return http.StripPrefix(strings.TrimSuffix(dir, "/"), site)
	}
	return s.backend
}

func hasFile(site fs.FS, urlPath string) bool {
	name := path.Join(".", path.Clean("/"+urlPath))
	info, err := fs.Stat(site, name)
	if err == nil && info.IsDir() {
		_, err = fs.Stat(site, path.Join(name, "index.html"))
	}
	return err == nil
}
