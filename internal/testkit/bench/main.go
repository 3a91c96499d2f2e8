//go:build !js

// Bench measures webmcp-go beside its alternatives, in one run of real Chromium.
// Its arguments pick sections: see sections. The default is all.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/testkit/devtools"
)

//go:embed harness.js
var harness string

// A session is one run. Its helpers panic on failure, since no figure is worth having after one.
type session struct {
	ctx     context.Context
	chrome  *browser.Tab
	dir     string // for builds; kept, so that unchanged modules are not compressed again
	command string
	sites   map[string]*site
}

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir := must(filepath.Abs(filepath.Join("../../../.cache/bench", runtime.Version())))
	s := &session{ctx: ctx, dir: dir, sites: map[string]*site{}}
	s.command = filepath.Join(s.dir, "webmcp")
	must(gocmd.Output(ctx, "../../..", nil, "build", "-o", s.command, "./cmd/webmcp"))
	s.chrome = must(browser.Launch(ctx, browser.Options{}))
	defer s.chrome.Close()
	fmt.Printf("%s, %s, %s/%s, %d cores. Medians.\n", runtime.Version(), s.chromeVersion(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, section := range s.sections() {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], section.name) {
			start := time.Now()
			section.run()
			log.Printf("(%s took %.0f s)", section.name, time.Since(start).Seconds())
		}
	}
}

type section struct {
	name string
	run  func()
}

func (s *session) sections() []section {
	return []section{
		{"start", s.start},
		{"storefront", s.storefront},
		{"deploys", s.deploys},
		{"calls", s.calls},
		{"define", s.define},
		{"shapes", s.shapes},
		{"callers", s.callers},
		{"memory", s.memory},
		{"worker", s.worker},
		{"spreadsheet", s.spreadsheet},
		{"server", s.server},
		{"commands", s.commands},
	}
}

func (s *session) chromeVersion() string {
	page := s.open(s.site("js"), "")
	defer page.Close()
	return eval[string](page, `navigator.userAgentData.getHighEntropyValues(["uaFullVersion"]).then((v) => "Chromium " + v.uaFullVersion)`)
}

// open loads a site with a cold cache, after a script and any other actions.
func (s *session) open(at *site, script string, first ...chromedp.Action) *browser.Tab {
	tab := must(devtools.NewTab(s.chrome))
	check(tab.Inject(harness + script))
	check(chromedp.Run(tab, append(first, chromedp.Navigate(at.url))...))
	return tab
}

func eval[T any](tab *browser.Tab, format string, args ...any) (result T) {
	check(tab.Eval(&result, format, args...))
	return result
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
