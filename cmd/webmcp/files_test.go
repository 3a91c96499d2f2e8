//go:build !js

package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// addFiles returns arguments with one file at each of paths.
func addFiles(arguments string, paths ...string) (string, error) {
	var files fileArguments
	for _, path := range paths {
		if err := files.add(path + "=a=b.png"); err != nil {
			return "", err
		}
	}
	result, err := files.addTo([]byte(arguments), nil, true)
	return string(result), err
}

func TestAFileIsReferredToAtItsPath(t *testing.T) {
	actual, err := addFiles(`{"id":9007199254740993,"list":[{"note":"a"}]}`, "top", "a.b", "list[0].file", "list[1].file", "new[0]")
	require.NoError(t, err)
	expected := `{"id":9007199254740993,"list":[{"note":"a","file":"@2,"},{"file":"@3,"}],"top":"@0,","a":{"b":"@1,"},"new":["@4,"]}`
	assert.Equal(t, expected, strings.ReplaceAll(actual, "data:;attachment=", "@"))
}

func TestABadFilePathIsAnError(t *testing.T) {
	for path, expected := range map[string]string{
		"":        "expected PATH=FILE",
		"a..b":    "expected PATH=FILE",
		"list[x]": "expected PATH=FILE",
		"id":      "--file id: the arguments already have a value there",
		"id.file": "needs a JSON object, and the arguments have number",
		"list[2]": "the next index of the array is 0, got [2]",
	} {
		_, err := addFiles(`{"id":1}`, path)
		assert.ErrorContains(t, err, expected)
	}
}

func TestCallsAreSplitAtToolNames(t *testing.T) {
	calls, err := parseCalls([]string{"a", "b", `{"v":1}`, "c", "", "shop.d-2"}, nil)
	require.NoError(t, err)
	none := []byte("{}")
	assert.Equal(t, []toolCall{{"a", none}, {"b", []byte(`{"v":1}`)}, {"c", none}, {"shop.d-2", none}}, calls)

	_, err = parseCalls([]string{"a", "{}", "{}"}, nil)
	require.ErrorContains(t, err, `expected a tool's name, got "{}"`)
	_, err = parseCalls([]string{"a", "-", "b", "-"}, nil)
	assert.ErrorContains(t, err, "only one call")
}
