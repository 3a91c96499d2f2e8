package webmcp_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/contract/manifest"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestContradictoryHintsAreDefinitionErrors(t *testing.T) {
	for expected, hints := range map[string]webmcp.Annotations{
		"ModifiesHint contradicts ReadOnlyHint":               {ModifiesHint: true, ReadOnlyHint: true},
		"contradicts ConsequentialHint":                       {ModifiesHint: true, ConsequentialHint: true},
		"TrustedContentHint contradicts UntrustedContentHint": {TrustedContentHint: true, UntrustedContentHint: true},
	} {
		tool := returning("a", "")
		tool.Annotations = hints
		_, err := webmcp.Manifest(tool)
		require.ErrorContains(t, err, `tool "a"`)
		assert.ErrorContains(t, err, expected)
	}
}

func TestComposedUnderTakesOriginsOrAWildcardAlone(t *testing.T) {
	for expected, origins := range map[string][]string{
		`ComposedUnder has "*" among other entries`:  {"https://a.example", "*"},
		`ComposedUnder has "https://*.example"`:      {"https://*.example"},
		`ComposedUnder has "https://a.example/shop"`: {"https://a.example/shop"},
	} {
		tool := returning("a", "")
		tool.ComposedUnder = origins
		_, err := webmcp.Manifest(tool)
		assert.ErrorContains(t, err, expected)
	}
}

func TestTheManifestCarriesHintsAndComposedUnder(t *testing.T) {
	for _, origins := range [][]string{{"*"}, {"https://a.example", "http://localhost:1"}} {
		tool := returning("a", "")
		tool.Annotations = webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true}
		tool.ComposedUnder = origins
		data, err := webmcp.Manifest(tool)
		require.NoError(t, err)

		var file struct {
			Tools []struct {
				Annotations   map[string]bool `json:"annotations"`
				ComposedUnder []string        `json:"composedUnder"`
			} `json:"tools"`
		}
		require.NoError(t, json.Unmarshal(data, &file))
		assert.Equal(t, map[string]bool{"modifiesHint": true, "trustedContentHint": true}, file.Tools[0].Annotations)
		assert.Equal(t, origins, file.Tools[0].ComposedUnder)

		parsed, err := manifest.Parse(data)
		require.NoError(t, err)
		assert.Equal(t, string(data), string(descriptor.WriteList(parsed)))
	}
}
