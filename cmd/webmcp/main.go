//go:build !js

// Webmcp creates, builds, serves, inspects and tests WebMCP tools written in Go.
// Run "webmcp help" for its commands.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// errReported fails a command that has already printed the reason.
var errReported = errors.New("failed")

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	hasStarted := false
	root := &cobra.Command{
		Use:   "webmcp",
		Short: "Build, serve, inspect and test WebMCP tools written in Go",
		Long: `Build, serve, inspect and test WebMCP tools written in Go.

A PKG is the directory or import path of a main package. A TARGET is a PKG or
the URL of any page. Chrome is found on PATH, in its usual places, or through
the variable CHROME.

Exit status: 0 for success, 1 for failure, 2 for wrong usage, 130 if interrupted.`,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { hasStarted = true },
	}
	root.AddCommand(initCommand(), generateCommand(), buildCommand(), serveCommand())
	root.AddCommand(toolsCommand(), callCommand(), mcpCommand(), checkCommand(), typesCommand(), testCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return 130
	case !hasStarted:
		fmt.Fprintf(stderr, "webmcp: %v\nUsage: %s\nRun \"%s --help\" for more.\n", err, cmd.UseLine(), cmd.CommandPath())
		return 2
	case !errors.Is(err, errReported):
		fmt.Fprintf(stderr, "webmcp: %s\n", sanitizeText(err.Error()))
	}
	return 1
}

// getTargetArgument returns the first argument, or the current directory.
func getTargetArgument(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// sanitizeText keeps a page's text from controlling the terminal.
func sanitizeText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// logTo returns a function that writes a line to the command's standard error.
func logTo(cmd *cobra.Command) func(line string) {
	return func(line string) { cmd.PrintErrln(sanitizeText(line)) }
}

func printJSON(cmd *cobra.Command, v any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
