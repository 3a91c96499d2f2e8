//go:build suite

package validate_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

var suite = flag.String("suite", "", "the `directory` of the JSON Schema Test Suite")

func TestSuite(t *testing.T) {
	var dir string
	for _, below := range []string{".", "draft2020-12", "tests/draft2020-12"} {
		if _, err := os.Stat(filepath.Join(*suite, below, "type.json")); err == nil {
			dir = filepath.Join(*suite, below)
		}
	}
	require.NotEmpty(t, dir, "no draft2020-12 cases under %q", *suite)

	main, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	assert.GreaterOrEqual(t, runSuite(t, "main cases", main, 0), 950)

	var formats []string
	for _, name := range []string{"date-time", "date", "time", "email", "uri", "uuid"} {
		for _, below := range []string{"format", "optional/format"} {
			found, _ := filepath.Glob(filepath.Join(dir, below, name+".json"))
			formats = append(formats, found...)
		}
	}
	require.Len(t, formats, 6)
	runSuite(t, "format cases", formats, validate.Formats)
}

func runSuite(t *testing.T, name string, files []string, mode validate.Mode) (agreed int) {
	rejected, wrong := 0, 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		var groups []struct {
			Description string
			Schema      json.RawMessage
			Tests       []struct {
				Description string
				Data        json.RawMessage
				Valid       bool
			}
		}
		require.NoError(t, json.Unmarshal(data, &groups))
		rejectedInFile := 0
		for _, group := range groups {
			schema, err := validate.Compile(tree(t, string(group.Schema)))
			if err != nil {
				rejectedInFile += len(group.Tests)
				continue
			}
			for _, test := range group.Tests {
				err := schema.Validate(tree(t, string(test.Data)).Node(), mode)
				if assert.Equal(t, test.Valid, err == nil, "%s: %s: %s: %s: %v", filepath.Base(file), group.Description, test.Description,
					test.Data, err) {
					agreed++
				} else {
					wrong++
				}
			}
		}
		rejected += rejectedInFile
		if rejectedInFile > 0 {
			t.Logf("%4d rejected in %s", rejectedInFile, filepath.Base(file))
		}
	}
	t.Logf("%s: %d agree, %d rejected, %d wrong", name, agreed, rejected, wrong)
	return agreed
}
