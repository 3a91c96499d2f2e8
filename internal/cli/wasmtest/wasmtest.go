//go:build !js

// Package wasmtest runs go test in Chrome, through wasmbrowsertest.
package wasmtest

import (
	"context"
	"encoding/json"
	"io"
	"os"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/cli/wasmtest/setup"
)

// Run runs go test with the given arguments. If tests fail, the error is an
// *exec.ExitError. Of the environment, tests get the variables that start with WEBMCP_.
func Run(ctx context.Context, withWebMCP bool, args []string, stdout, stderr io.Writer) error {
	chrome, err := browser.Find()
	if err != nil {
		return err
	}
	runner, err := getCachedRunner(ctx, stderr)
	if err != nil {
		return err
	}
	goroot, err := gocmd.Output(ctx, "", nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	temp, err := os.MkdirTemp("", "webmcp-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)

	flags := []string{"--disable-component-update", "--disable-quic", "--js-flags=--expose-gc", "--enable-precise-memory-info"}
	if withWebMCP {
		flags = append(flags, browser.EnableWebMCP)
	}
	settings, err := json.Marshal(setup.Settings{Chrome: chrome, Flags: flags, TempDir: temp})
	if err != nil {
		return err
	}
	// The runner serves the wasm_exec.js of GOROOT, which must be the one that builds the tests.
	env := append([]string{setup.Variable + "=" + string(settings), "GOROOT=" + goroot}, gocmd.Wasm...)
	cmd := gocmd.Command(ctx, "", env, append([]string{"test", `-exec="` + runner + `"`}, args...)...)
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	return cmd.Run()
}
