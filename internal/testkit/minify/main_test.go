//go:build !js

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCommittedScriptsAreUpToDate(t *testing.T) {
	scripts, err := minifyAll("../../browser/script")
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	for path, script := range scripts {
		committed, err := os.ReadFile(path)
		require.NoError(t, err)
		same := strings.TrimSpace(string(committed)) == strings.TrimSpace(string(script)) // Git may change the line's end
		assert.True(t, same, `%s is stale; run "go generate ./internal/browser/script"`, path)
	}
}

// Over the DevTools protocol, a result with Latin-1 in it arrives as a string, which hides isError.
func TestTheScriptsMessagesAreASCII(t *testing.T) {
	scripts, err := minifyAll("../../browser/script")
	require.NoError(t, err)
	for path, script := range scripts {
		assert.NotRegexp(t, `\\x[89A-Fa-f]|\\u00[89A-Fa-f]`, string(script), path)
	}
}
