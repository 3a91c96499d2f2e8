package manifest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
)

// saved is tools.json as the first release writes it, with every member. It
// must always open whole.
const saved = `{
  "tools": [
    {
      "name": "a",
      "title": "Café",
      "description": "First.",
      "inputSchema": {
        "type": "object",
        "maxProperties": 10
      },
      "outputSchema": {
        "type": "object"
      },
      "annotations": {
        "readOnlyHint": true,
        "untrustedContentHint": true,
        "consequentialHint": true,
        "debugging": true
      },
      "exposedTo": [
        "https://partner.example"
      ]
    },
    {
      "name": "b",
      "description": "Second."
    }
  ]
}
`

func drift(t *testing.T, text string) (string, error) {
	actual, err := manifest.Parse([]byte(saved))
	require.NoError(t, err)
	require.Equal(t, saved, string(descriptor.WriteList(actual)))
	path := filepath.Join(t.TempDir(), "tools.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return manifest.Drift(path, actual)
}

// reordered is saved in another layout, with members that say nothing.
const reordered = `{"tools":[
	{"description":"Second.","name":"b","title":"","annotations":{"debugging":false}},
	{
		"exposedTo":["https://partner.example"],
		"annotations":{"debugging":true,"consequentialHint":true,"untrustedContentHint":true,"readOnlyHint":true},
		"outputSchema":{"type":"object"},
		"inputSchema":{"maxProperties":1e1,"type":"object"},
		"description":"First.","title":"Caf\u00e9","name":"a"
	}
]}`

func TestLayoutIsNotDrift(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
	require.NoError(t, err)
	withCRLF := strings.ReplaceAll(saved, "\n", "\r\n")
	for _, text := range []string{withCRLF, "\uFEFF" + saved, utf16, reordered} {
		diff, err := drift(t, text)
		require.NoError(t, err)
		assert.Empty(t, diff)
	}
}

func TestDriftShowsOnlyWhatChanged(t *testing.T) {
	changed := strings.Replace(saved, "\"type\": \"object\",\n        \"maxProperties\": 10", `"maxProperties":9,"type":"object"`, 1)
	changed = strings.Replace(changed, `"b"`, `"c"`, 1)
	diff, err := drift(t, changed)
	require.NoError(t, err)
	assert.Contains(t, diff, "tools.json: a\n")
	assert.Contains(t, diff, "-    \"maxProperties\": 9,\n+    \"maxProperties\": 10,\n     \"type\": \"object\"\n")
	assert.Contains(t, diff, `+  "name": "b"`)
	assert.Contains(t, diff, `-  "name": "c"`)
}

func TestAMissingFileIsDrift(t *testing.T) {
	diff, err := manifest.Drift(filepath.Join(t.TempDir(), manifest.FileName), nil)
	require.NoError(t, err)
	assert.Contains(t, diff, "tools.json does not exist")
}

func TestAParseErrorNamesThePosition(t *testing.T) {
	for expected, text := range map[string]string{
		"tools.json:5:22: invalid character":         strings.Replace(saved, `"Café",`, `"Café"x`, 1),
		"tools.json:5:20: the text is not UTF-8":     strings.Replace(saved, "é", "\xe9", 1),
		"tools.json:1:1: unexpected end":             "",
		`tools.json: (root): must be an object`:      "[]",
		`tools[0].titel: unknown key`:                strings.Replace(saved, "title", "titel", 1),
		`tools[1].name: must be a string`:            strings.Replace(saved, `"b"`, "5", 1),
		`tools[1].name: "a" is listed twice`:         strings.Replace(saved, `"b"`, `"a"`, 1),
		`tools[0].title: must be null or a string`:   strings.Replace(saved, `"Café"`, "5", 1),
		`tools[0].exposedTo[0]: must be a string`:    strings.Replace(saved, `"https://partner.example"`, "5", 1),
		`tools[0].annotations.readOnly: unknown key`: strings.Replace(saved, "readOnlyHint", "readOnly", 1),
	} {
		_, err := drift(t, text)
		assert.ErrorContains(t, err, expected)
	}
}
