//go:build !js

package main

import (
	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/generate"
)

func generateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "generate [PKG...]",
		Short: "Put doc comments and constants into schemas",
		Long: `Write webmcp_gen.go in a package, which need not be a main one. It describes the
structs that the module's tools use by their doc comments, and gives a named
type's constants as its choices. A tag or a hand-written method wins.

Commit the file: go test and go build then see the same schemas. "webmcp check"
and "webmcp build" fail while it is stale.`,
		Example: "  //go:generate webmcp generate\n  webmcp generate ./...",
		RunE: func(cmd *cobra.Command, targets []string) error {
			if len(targets) == 0 {
				targets = []string{"."}
			}
			for _, target := range targets {
				outcome, err := generate.Write(cmd.Context(), target)
				for _, path := range outcome.Changed {
					cmd.PrintErrln("Updated", path)
				}
				for _, note := range outcome.Notes {
					cmd.PrintErrln("note:", note)
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// rejectStale fails a command whose target is a package with a stale generated file.
func rejectStale(cmd *cobra.Command, args []string) error {
	target := getTargetArgument(args)
	if isURL(target) {
		return nil
	}
	return generate.Check(cmd.Context(), target)
}
