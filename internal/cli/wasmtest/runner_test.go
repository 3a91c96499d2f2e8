//go:build cross && !js

package wasmtest

import (
	"debug/buildinfo"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheRunnerCompilesForEverySystem(t *testing.T) {
	for goos, goarch := range map[string]string{"linux": "amd64", "darwin": "arm64", "windows": "amd64"} {
		t.Run(goos, func(t *testing.T) {
			t.Parallel()
			runner, err := buildRunner(t.Context(), t.TempDir(), goos, goarch)
			require.NoError(t, err)
			info, err := buildinfo.ReadFile(runner)
			require.NoError(t, err)
			assert.Contains(t, info.Settings, debug.BuildSetting{Key: "GOOS", Value: goos})
		})
	}
}
