//go:build !js

package main

import (
	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/scaffold"
)

const created = `Created %s. In that directory, try:
  webmcp call . greet '{"name":"Gopher"}'
  webmcp serve --open
  go test
`

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init DIR",
		Short:   "Write a working app with one tool",
		Long:    "Write a Go module with one tool, its page, its test and its tools.json.\nIf DIR has any of those files, nothing is written.",
		Example: "  webmcp init app",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := scaffold.Init(cmd.Context(), args[0], cmd.ErrOrStderr()); err != nil {
				return err
			}
			cmd.Printf(created, args[0])
			return nil
		},
	}
}
