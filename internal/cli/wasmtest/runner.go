//go:build !js

package wasmtest

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// The runner is built in a module of its own, so that it adds nothing to the
// user's. Its stock chromedp floods the output, and later ones do not build.
const (
	runnerModule  = "github.com/agnivade/wasmbrowsertest"
	runnerVersion = "v0.11.0"
	driver        = "github.com/chromedp/chromedp@v0.16.0"
)

//go:embed setup/setup.go
var setupFiles embed.FS

// callSetup is added to the runner's main package.
const callSetup = `package main

import "` + runnerModule + `/setup"

func init() { setup.Apply() }
`

// getCachedRunner returns the path of this machine's runner, which it builds once.
func getCachedRunner(ctx context.Context, progress io.Writer) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "webmcp")
	setupSource, err := setupFiles.ReadFile("setup/setup.go")
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256(append(setupSource, callSetup+driver...))
	runner := filepath.Join(cache, fmt.Sprintf("wasmbrowsertest-%s-%x", runnerVersion, digest[:4]))
	if runtime.GOOS == "windows" {
		runner += ".exe"
	}
	if _, err := os.Stat(runner); err == nil {
		return runner, nil
	}

	fmt.Fprintf(progress, "Building wasmbrowsertest %s, once...\n", runnerVersion)
	if err := os.MkdirAll(cache, 0o777); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(cache, "build-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	built, err := buildRunner(ctx, dir, runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return "", err
	}
	return runner, os.Rename(built, runner)
}

// buildRunner builds wasmbrowsertest's source, with package setup added, in an empty directory.
func buildRunner(ctx context.Context, dir, goos, goarch string) (path string, err error) {
	env := []string{"GOOS=" + goos, "GOARCH=" + goarch, "GOWORK=off", "GOFLAGS=-mod=mod -buildvcs=false"}
	moduleJSON, err := gocmd.Output(ctx, dir, env, "mod", "download", "-json", runnerModule+"@"+runnerVersion)
	if err != nil {
		return "", err
	}
	var module struct{ Dir string }
	if err := json.Unmarshal([]byte(moduleJSON), &module); err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, os.DirFS(module.Dir)); err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, setupFiles); err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(dir, "call_setup.go"), []byte(callSetup), 0o666); err != nil {
		return "", err
	}
	if _, err := gocmd.Output(ctx, dir, env, "get", driver); err != nil {
		return "", err
	}
	path = filepath.Join(dir, "runner")
	_, err = gocmd.Output(ctx, dir, env, "build", "-o", path, ".")
	return path, err
}
