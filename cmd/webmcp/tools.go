//go:build !js

package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

func toolsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "tools [TARGET]",
		Short:   "List the tools of a package or a page",
		Long:    "List the tools that a new visitor has after start-up. Optional arguments are marked with \"?\".",
		Example: "  webmcp tools .\n  webmcp tools --json https://shop.example/",
		Args:    cobra.MaximumNArgs(1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print tools.json")
	v := newSessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return v.withSession(cmd, getTargetArgument(args), func(session *pageSession) error {
			tools, err := session.listManifestTools()
			if err != nil {
				return err
			}
			if *asJSON {
				_, err := cmd.OutOrStdout().Write(descriptor.WriteList(tools))
				return err
			}
			return printTools(cmd, tools)
		})
	}
	return cmd
}

func printTools(cmd *cobra.Command, tools []descriptor.Descriptor) error {
	if len(tools) == 0 {
		cmd.PrintErrln("The page lists no tools.")
		return nil
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tARGUMENTS\tHINTS\tDESCRIPTION")
	for _, tool := range tools {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n",
			tool.Name, formatCell(formatArguments(tool), 44), formatCell(formatHints(tool), 60), formatCell(tool.Description, 60))
	}
	return table.Flush()
}

func formatCell(text string, width int) string {
	oneLine := strings.Join(strings.Fields(text), " ")
	return cmp.Or(sanitizeText(diagnostic.Clip(oneLine, width)), "-")
}

func formatArguments(tool descriptor.Descriptor) string {
	schema, _ := jsontree.Parse(tool.InputSchema, jsontree.DocumentDepth)
	var names []string
	for _, p := range schema.Get("properties").Children() {
		if schema.Get("required").ContainsString(p.Key) {
			names = append(names, p.Key)
		} else {
			names = append(names, p.Key+"?")
		}
	}
	return strings.Join(names, " ")
}

func formatHints(tool descriptor.Descriptor) string {
	return strings.ReplaceAll(strings.Join(tool.Hints.Names(), " "), "Hint", "")
}
