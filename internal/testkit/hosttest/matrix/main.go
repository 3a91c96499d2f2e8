//go:build !js

// Matrix runs the contract suite on the hosts named as arguments, or on all but the
// first, which "make test" covers. "make test-hosts" fetches them first.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/cli/wasmtest"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var failed []string
	for index, host := range hosttest.Hosts {
		isDefault := len(os.Args) == 1 && index > 0
		if !isDefault && !slices.Contains(os.Args[1:], host.Name) {
			continue
		}
		fmt.Println("=== host", host.Name)
		if err := run(ctx, host); err != nil {
			fmt.Println(err)
			failed = append(failed, host.Name)
		}
	}
	stop()
	if failed != nil {
		fmt.Println("FAIL on", failed)
		os.Exit(1)
	}
}

func run(ctx context.Context, host hosttest.Host) error {
	chrome := os.Getenv("CHROME")
	defer os.Setenv("CHROME", chrome)
	if host.Old {
		chrome = os.Getenv("WEBMCP_OLD_CHROME")
		if chrome == "" {
			return errors.New("WEBMCP_OLD_CHROME is not set")
		}
	}
	if err := errors.Join(os.Setenv("WEBMCP_HOST", host.Name), os.Setenv("CHROME", chrome)); err != nil {
		return err
	}
	names, err := listBrowserTests("webmcp")
	if err != nil {
		return err
	}
	pattern := "-run=^(" + strings.Join(names, "|") + ")$"
	inPageArguments := []string{"-v", "-timeout=5m", pattern, "./webmcp"}
	var output bytes.Buffer
	err = wasmtest.Run(ctx, host.Polyfill == "", inPageArguments, &output, os.Stderr)

	pages := gocmd.Command(ctx, "internal/testkit/e2e", nil, "test", "-v", "-tags=e2e", "-parallel=4", "-timeout=10m", "-run=^TestEachHost_")
	pages.Stdout, pages.Stderr = &output, os.Stderr
	err = errors.Join(err, pages.Run())
	for line := range strings.Lines(output.String()) {
		if !progressLine.MatchString(line) {
			fmt.Print(line)
		}
	}
	return err
}

var (
	testDeclaration = regexp.MustCompile(`(?m)^func ((?:Test|Example)\w*)\(`)
	// progressLine matches what go test -v prints besides failures and skips.
	progressLine = regexp.MustCompile(`^\s*(=== |--- PASS)`)
)

// listBrowserTests returns the names of the tests in dir that exist only under GOOS=js. The others use no host.
func listBrowserTests(dir string) (names []string, err error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*_js_test.go"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, match := range testDeclaration.FindAllStringSubmatch(string(source), -1) {
			names = append(names, match[1])
		}
	}
	return names, nil
}
