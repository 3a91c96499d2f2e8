//go:build !js

package main

import (
	"errors"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/wasmtest"
)

func testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test [go test arguments]",
		Short: "Run go test in Chrome, with WebMCP on",
		Long: `Run go test in headless Chrome through wasmbrowsertest, with WebMCP on. The
runner is built once, apart from your module. Of the environment, tests see only
the variables that start with WEBMCP_.`,
		Example:               "  webmcp test ./...\n  webmcp test -run TestCart -v .",
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && (args[0] == "-h" || args[0] == "--help") {
				return cmd.Help()
			}
			err := wasmtest.Run(cmd.Context(), true, args, cmd.OutOrStdout(), cmd.ErrOrStderr())
			if _, failed := errors.AsType[*exec.ExitError](err); failed {
				return errReported
			}
			return err
		},
	}
}
