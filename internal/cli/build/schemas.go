package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/internal/cli/prebuild"
	"github.com/webmcpgo/webmcp-go/internal/reflector/probe"
)

// Notes returns the warnings that reflection reports for the program's Go types, or
// the definition errors that would fail a release build.
func (p *Package) Notes(ctx context.Context) ([]string, error) {
	c, err := p.newCompiler(ctx)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(c.tempDir)
	report, err := c.probe(ctx)
	return report.Notes, err
}

// probe collects the program's schemas, and fails for their definition errors. The
// report is never nil. It has no tags if the program does not use package webmcp.
func (c *compiler) probe(ctx context.Context) (*probe.Report, error) {
	usesLibrary, err := c.imports(ctx, gocmd.Library+"/internal/reflector/probe", prebuild.ProbeTag)
	if !usesLibrary {
		return &probe.Report{}, err
	}
	wasm, err := c.compile(ctx, prebuild.ProbeTag)
	if err != nil {
		return &probe.Report{}, err
	}
	report, err := prebuild.Ask(ctx, wasm)
	if err != nil {
		return &probe.Report{}, err
	}
	if len(report.Errors) > 0 {
		err = errors.New("a tool's type has no true schema:\n" + strings.Join(report.Errors, "\n"))
	}
	return report, err
}

// configureLean sets c.tags and c.flags for a lean module, or remarks why the module cannot be lean.
func (c *compiler) configureLean(ctx context.Context, report *probe.Report) error {
	for _, possibleError := range report.PossibleErrors {
		c.remarks = append(c.remarks, "Unless its handler's options fix it, this is a definition error: "+possibleError)
	}
	if reason := c.getFullBuildReason(report); reason != "" {
		c.remarks = append(c.remarks, "The module links the reflector, and is larger for it: "+reason+".")
		return nil
	}
	if report.Tags == nil {
		return nil
	}
	c.tags = report.Tags
	if slices.Contains(c.tags, probe.StreamingTag) {
		// Streaming methods inherit the options of encoding/json, if the program links that engine anyway.
		linksEngine, err := c.imports(ctx, "encoding/json/v2", c.tags...)
		if err != nil {
			return err
		}
		if linksEngine {
			c.tags = append(c.tags, "webmcp_json_engine")
		}
	}
	overlay, err := prebuild.Overlay(report, "main", c.Dir, c.tempDir)
	c.flags = []string{"-overlay=" + overlay}
	return err
}

func (c *compiler) getFullBuildReason(report *probe.Report) string {
	switch {
	case report.NeedsReflector != "":
		return report.NeedsReflector
	case c.hasFlag("overlay"):
		return "GOFLAGS has an -overlay, and the schemas need that flag"
	case strings.HasPrefix(c.Dir, c.GOMODCACHE+string(filepath.Separator)):
		return "the main package is in the module cache, where the schemas cannot be added to it"
	}
	return ""
}
