// Package prebuild reflects a program's schemas at build time, so that its module
// can leave the reflector out. Package probe is the other half.
package prebuild

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/reflector/probe"
)

// ProbeTag is the build tag that makes a program report its schemas, and end.
const ProbeTag = "webmcp_probe"

// probeTimeout bounds a probe, which runs the initialization of some of the program's packages.
const probeTimeout = 2 * time.Minute

// Ask runs a module that was built with [ProbeTag], and returns its report. If
// the module gives none, the report states that the reflector is needed, and why.
func Ask(ctx context.Context, module []byte) (*probe.Report, error) {
	limited, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	output, err := run(limited, module)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	_, text, reported := strings.Cut(output, probe.Banner)
	if !reported {
		return &probe.Report{NeedsReflector: "the program cannot start without a browser (" + explainMissingReport(output, err) + ")"}, nil
	}
	report := &probe.Report{}
	if err := json.NewDecoder(strings.NewReader(text)).Decode(report); err != nil {
		return nil, fmt.Errorf("cannot read the program's schemas: %w", err)
	}
	return report, nil
}

func explainMissingReport(output string, err error) string {
	if _, crash, found := strings.Cut(output, "panic: "); found {
		return "panic: " + firstLine(crash)
	}
	if err == nil {
		err = errors.New("a package's initialization waits for the page")
	}
	return firstLine(err.Error())
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// Overlay writes into tempDir what gives a report's table to the package of
// that name in dir. It returns the file for the go command's -overlay flag.
func Overlay(report *probe.Report, name, dir, tempDir string) (string, error) {
	const source = "package %s\n\nimport _ \"unsafe\"\n\n//go:linkname webmcpPrebuiltSchemas %s\nvar webmcpPrebuiltSchemas = %q\n"
	table := filepath.Join(tempDir, "table.go")
	if err := os.WriteFile(table, fmt.Appendf(nil, source, name, report.Symbol, report.Table), 0o666); err != nil {
		return "", err
	}
	replacements, _ := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(dir, "webmcp_prebuilt_schemas.go"): table}})
	overlay := filepath.Join(tempDir, "overlay.json")
	return overlay, os.WriteFile(overlay, replacements, 0o666)
}
