// Package gocmd runs the go command.
package gocmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Library is this module's path.
const Library = "github.com/webmcpgo/webmcp-go"

// Wasm is the environment that selects the browser as the target.
var Wasm = []string{"GOOS=js", "GOARCH=wasm"}

// Command returns a go command, with env added to this process's environment.
// When ctx ends, so does everything that the command has started.
func Command(ctx context.Context, dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	killAsGroup(cmd)
	return cmd
}

// Output runs a go command and returns its output. An error contains the
// whole output of the command.
func Output(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := Command(ctx, dir, env, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, os.ErrNotExist):
		return "", fmt.Errorf("cannot run the go command: %w", err)
	case err != nil:
		output := append(stderr.Bytes(), out...) // with -json, an error is part of the output
		return "", fmt.Errorf("go %s failed:\n%s", args[0], bytes.TrimSpace(output))
	}
	return strings.TrimSpace(string(out)), nil
}
