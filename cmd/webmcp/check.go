//go:build !js

package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/contract/lint"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
)

// expiryWarningPeriod is how long before a site's origin-trial token expires check starts to warn.
const expiryWarningPeriod = 30 * 24 * time.Hour

// A report is the outcome of check, and its JSON.
type report struct {
	OK       bool           `json:"ok"`
	Tools    int            `json:"tools"`
	Drift    string         `json:"drift,omitempty"`
	Findings []lint.Finding `json:"findings"`
}

type checkFlags struct {
	manifest               string
	update, strict, asJSON bool
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [TARGET]",
		Short: "Check tools against tools.json and the limits of hosts",
		Long: `Check a package or a page, as CI would. It fails if the tools differ from
tools.json, if there are none, or if they pass a limit at which a host disables
them. Chrome's budgets give warnings.

A URL is also visited without the WebMCP flag. It fails if an ordinary visitor
gets no tools, and warns 30 days before its origin-trial token expires. It is
compared with a tools.json only if --manifest names one.`,
		Example: "  webmcp check .\n  webmcp check --update .\n  webmcp check --manifest tools.json https://shop.example/",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: rejectStale,
	}
	f := &checkFlags{}
	cmd.Flags().StringVar(&f.manifest, "manifest", "", "the tools.json `file` (default: the one beside the package)")
	cmd.Flags().BoolVar(&f.update, "update", false, "write tools.json instead of comparing it")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the report as JSON")
	v := newSessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return v.withSession(cmd, getTargetArgument(args), func(session *pageSession) error { return f.check(cmd, session) })
	}
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, session *pageSession) error {
	tools, err := session.listManifestTools()
	if err != nil {
		return err
	}
	path := f.manifest
	if path == "" && session.pkg != nil {
		path = session.pkg.ManifestPath()
	}
	if f.update {
		if err := writeManifest(path, tools); err != nil {
			return err
		}
		cmd.PrintErrln("Wrote", path)
	}

	r := &report{Tools: len(tools), Findings: lintTools(tools)}
	if path != "" {
		r.Drift, err = manifest.Drift(path, tools)
		if err != nil {
			return err
		}
	}
	findings, err := lintTarget(cmd.Context(), session)
	if err != nil {
		return err
	}
	r.Findings = append(r.Findings, findings...)
	fails := func(finding lint.Finding) bool { return finding.Error || f.strict }
	r.OK = r.Drift == "" && !slices.ContainsFunc(r.Findings, fails)

	if err := r.print(cmd, f.asJSON); err != nil {
		return err
	}
	if !r.OK {
		return errReported
	}
	return nil
}

func writeManifest(path string, tools []descriptor.Descriptor) error {
	switch {
	case path == "":
		return errors.New("--update on a URL needs --manifest, to say which file to write")
	case len(tools) == 0:
		return errors.New("the page lists no tools, so " + path + " was left as it is")
	}
	return os.WriteFile(path, descriptor.WriteList(tools), 0o666)
}

// lintTools is never nil, so that the JSON has a list.
func lintTools(tools []descriptor.Descriptor) []lint.Finding {
	if len(tools) == 0 {
		return []lint.Finding{{
			Error:   true,
			Problem: "the page lists no tools, even with WebMCP on",
			Fix:     "register them at start-up, or raise --wait",
		}}
	}
	return append([]lint.Finding{}, lint.Tools(tools)...)
}

// lintTarget returns the findings that the list of tools does not show: in a package's Go types, or on a site.
func lintTarget(ctx context.Context, session *pageSession) ([]lint.Finding, error) {
	if session.pkg == nil {
		return lintVisit(session)
	}
	notes, err := session.pkg.Notes(ctx)
	return lint.Notes("", notes), err
}

func lintVisit(session *pageSession) ([]lint.Finding, error) {
	visit, err := session.page.OpenAsVisitor(session.ctx)
	switch {
	case err != nil:
		return nil, err
	case visit.Problem != "":
		return []lint.Finding{{Error: true, Problem: "an ordinary visitor gets no tools: " + visit.Problem}}, nil
	case !visit.Until.IsZero() && time.Until(visit.Until) < expiryWarningPeriod:
		return []lint.Finding{{
			Problem: "the origin-trial token expires on " + visit.Until.UTC().Format(time.DateOnly) + ", and visitors then get no tools",
			Fix:     "renew it and serve the new one",
		}}, nil
	}
	return nil, nil
}

func (r *report) print(cmd *cobra.Command, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, r)
	}
	if r.Drift != "" {
		cmd.Println(sanitizeText(r.Drift))
		cmd.Println("error: the tools differ from tools.json; if that is intended, run again with --update")
	}
	for _, finding := range r.Findings {
		cmd.Println(sanitizeText(finding.String()))
	}
	if r.OK {
		cmd.Printf("ok: tools checked: %d\n", r.Tools)
	}
	return nil
}
