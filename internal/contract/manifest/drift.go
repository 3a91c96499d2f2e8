package manifest

import (
	"encoding/json/jsontext"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// Drift returns how the file differs from the actual tools, as a unified diff
// for each tool. It returns "" if they agree, in whatever order and layout.
func Drift(path string, actual []descriptor.Descriptor) (string, error) {
	saved, err := Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path + " does not exist\n", nil
	}
	if err != nil {
		return "", err
	}
	before, after := formatEach(saved), formatEach(actual)
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	var diff strings.Builder
	for _, name := range slices.Compact(names) {
		diff.WriteString(udiff.Unified(path+": "+name, "actual: "+name, before[name], after[name]))
	}
	return diff.String(), nil
}

// formatEach returns each tool's JSON by name, in a layout in which equal definitions are equal texts.
func formatEach(tools []descriptor.Descriptor) map[string]string {
	texts := map[string]string{}
	for _, tool := range tools {
		text := jsontext.Value(tool.JSON())
		_ = text.Canonicalize(jsontext.WithIndent("  "), jsontext.SpaceAfterColon(true)) // the descriptor wrote valid JSON
		texts[tool.Name] = string(text) + "\n"
	}
	return texts
}
