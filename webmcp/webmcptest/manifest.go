package webmcptest

import (
	"os"
	"testing"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/contract/lint"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// CheckManifest fails the test, with a diff, if the tools differ from the
// tools.json at path. With WEBMCP_UPDATE=1 in the environment it rewrites the
// file instead.
func CheckManifest(t testing.TB, path string, tools ...webmcp.Tool) {
	t.Helper()
	actual := mustDescribe(t, tools)
	if os.Getenv("WEBMCP_UPDATE") == "1" {
		if err := os.WriteFile(path, descriptor.WriteList(actual), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	diff, err := manifest.Drift(path, actual)
	switch {
	case err != nil:
		t.Errorf("%v\nFix the file, or rewrite it with: WEBMCP_UPDATE=1 go test", err)
	case diff != "":
		t.Errorf("the tools differ from %s:\n%s\nIf that is intended, run: WEBMCP_UPDATE=1 go test", path, diff)
	}
}

// Lint fails the test if the tools pass a limit at which some agents get none
// of them. It logs and returns the warnings, such as an undescribed parameter
// or a validate rule that is not enforced, for tests that expect none.
func Lint(t testing.TB, tools ...webmcp.Tool) (warnings []string) {
	t.Helper()
	findings := lint.Tools(mustDescribe(t, tools))
	for _, tool := range tools {
		findings = append(findings, lint.Notes(tool.Name, handler.Of(tool.Handler).Notes)...)
	}
	for _, finding := range findings {
		if finding.Error {
			t.Error(finding)
		} else {
			t.Log(finding)
			warnings = append(warnings, finding.String())
		}
	}
	return warnings
}

// mustDescribe returns what a page would publish of the tools, sorted by name. A definition error fails the test.
func mustDescribe(t testing.TB, tools []webmcp.Tool) []descriptor.Descriptor {
	t.Helper()
	published, err := webmcp.Manifest(tools...)
	if err != nil {
		t.Fatal(err)
	}
	descriptors, err := manifest.Parse(published)
	if err != nil {
		t.Fatal(err)
	}
	return descriptors
}
