//go:build !js

package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/cli/typescript"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
)

func typesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "types [TARGET]",
		Short: "Print TypeScript declarations for webmcpGo.callTool",
		Long: `Print a .d.ts file that types webmcpGo.callTool for each of this library's tools
that the page lists after start-up. TARGET may also be the path of a tools.json,
which needs no browser.`,
		Example: "  webmcp types . > webmcp.d.ts\n  webmcp types tools.json > webmcp.d.ts",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := newSessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tools, err := listCallableTools(cmd, flags, getTargetArgument(args))
		if err != nil {
			return err
		}
		if len(tools) == 0 {
			return errors.New("the target has no tools that webmcpGo.callTool can call")
		}
		_, err = io.WriteString(cmd.OutOrStdout(), typescript.Generate(tools))
		return err
	}
	return cmd
}

// listCallableTools omits the tools of other scripts and of frames.
func listCallableTools(cmd *cobra.Command, flags *sessionFlags, target string) (tools []descriptor.Descriptor, err error) {
	if strings.HasSuffix(target, ".json") && !isURL(target) {
		return manifest.Load(target)
	}
	err = flags.withSession(cmd, target, func(session *pageSession) error {
		for _, tool := range session.tools {
			if tool.IsPageCallable {
				tools = append(tools, tool.Descriptor)
			}
		}
		return nil
	})
	return tools, err
}
