//go:build !js

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/cli/inspect"
	"github.com/webmcpgo/webmcp-go/internal/contract/lint"
)

func callCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call TARGET NAME [JSON] [NAME [JSON]]...",
		Short: "Call tools and print their results",
		Long: `Call tools in headless Chrome, and print each result as JSON. The arguments
are a JSON object; "-" reads it from standard input. Several calls run in order,
in one page load. The first failed call ends the command with status 1.

The page's console goes to standard error. A dialog that asks for approval is
shown there too, and declined unless --approve is set.`,
		Example: `  webmcp call . greet '{"name":"Gopher"}'
  webmcp call --file workbook=sales.xlsx . open_workbook sum_column '{"column":"C"}'
  webmcp call --cookie session=abc --approve localhost:3000/orders cancel_order '{"id":7}'`,
		Args: cobra.MinimumNArgs(2),
	}
	v := newSessionFlags(cmd)
	v.showConsole = true
	var files fileArguments
	cmd.Flags().BoolVar(&v.approve, "approve", false, "approve the page's dialogs, with a real click")
	cmd.Flags().Func("file", "pass a file as the argument at a path, as `PATH=FILE`; may be repeated", files.add)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		calls, err := parseCalls(args[1:], cmd.InOrStdin())
		if err != nil {
			return err
		}
		paths, err := files.listPaths()
		if err != nil {
			return err
		}
		return v.withSession(cmd, args[0], func(session *pageSession) error {
			return runCalls(cmd, session, calls, files, paths, v.firstToolTimeout)
		})
	}
	return cmd
}

func runCalls(
	cmd *cobra.Command, session *pageSession, calls []toolCall, files fileArguments, paths []string, timeout time.Duration,
) error {
	for i, c := range calls {
		tools := session.tools
		if i > 0 { // an earlier call may have changed the list
			tools = waitForTool(session, c.name, timeout)
		}
		tool, err := findTool(tools, c.name)
		if err != nil {
			return err
		}
		arguments, err := files.addTo(c.arguments, tool.InputSchema, len(calls) == 1)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		if err := runCall(cmd, session, tool, arguments, paths); err != nil {
			return err
		}
	}
	return files.checkUsed()
}

// waitForTool returns the page's tools once they include name, or after timeout.
func waitForTool(session *pageSession, name string, timeout time.Duration) []inspect.Tool {
	deadline, cancel := context.WithTimeout(session.ctx, timeout)
	defer cancel()
	for {
		tools, _ := session.page.ListTools(session.ctx) // a page that may not list its tools has none
		if _, err := findTool(tools, name); err == nil || deadline.Err() != nil {
			return tools
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func findTool(tools []inspect.Tool, name string) (inspect.Tool, error) {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	index := slices.Index(names, name)
	if index < 0 {
		return inspect.Tool{}, fmt.Errorf("no tool %q; the page has: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
	}
	return tools[index], nil
}

func runCall(cmd *cobra.Command, session *pageSession, tool inspect.Tool, arguments []byte, paths []string) error {
	name := tool.Name
	outcome, failure := session.page.Call(session.ctx, tool, arguments, paths...)
	if failure != nil {
		return errors.New(failure.Text())
	}
	var raw json.RawMessage
	result := envelope.ReadResult(outcome.Text)
	if err := result.Decode(&raw, nil); err != nil {
		return err
	}
	if err := printJSON(cmd, raw); err != nil {
		return err
	}
	for _, finding := range lint.CheckResultSize(name, raw) {
		logTo(cmd)(finding.String())
	}
	if outcome.NewURL != "" {
		logTo(cmd)("The page went to " + outcome.NewURL)
	}
	if len(outcome.Declined) > 0 {
		return fmt.Errorf("%s asked for approval, and was declined; to approve, pass --approve", name)
	}
	if failure := result.Failure(); failure != nil {
		return fmt.Errorf("%s failed: %s", name, failure.Text())
	}
	return nil
}
