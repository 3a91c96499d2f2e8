package build

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

func TestTagsAreReadAsTheGoCommandReadsThem(t *testing.T) {
	t.Parallel()
	listTags := func(goflags string, flags ...string) string {
		args := append(append([]string{"list", "-f", "{{context.BuildTags}}"}, flags...), "unsafe")
		tags, err := gocmd.Output(t.Context(), "", []string{"GOFLAGS=" + goflags}, args...)
		require.NoError(t, err, goflags)
		return strings.Trim(tags, "[]")
	}
	for _, goflags := range []string{
		"-tags=prod", "'-tags=prod'", `"--tags=prod,eu" -v`, "'-tags=prod eu'", "-tags=old -tags=new", "-tags=old -tags=",
		"'-ldflags=-X main.flag= -tags=no' -v",
	} {
		expected := strings.TrimSpace(listTags(goflags) + " ours")
		assert.Equal(t, expected, listTags(goflags, toolchain{GOFLAGS: goflags}.formatTagsFlag("ours")), goflags)
	}
}

func TestBuildSettings(t *testing.T) {
	t.Parallel()
	formatSettings := func(goflags string, optimization Optimization) string {
		flags, env := toolchain{GOVERSION: "go1.27.0", GOFLAGS: goflags}.getBuildSettings(optimization)
		return strings.Join(append(flags, env...), " ")
	}
	forSize := formatSettings("", OptimizeSize)
	assert.Contains(t, forSize, "-gcflags=all=-l")
	assert.Contains(t, forSize, "GOEXPERIMENT=")
	assert.Equal(t, forSize, formatSettings("", OptimizeAuto))
	assert.Equal(t, forSize, formatSettings("-tags=no-gcflags,no-ldflags", OptimizeSize), "only a flag's name counts")
	assert.Equal(t, "-trimpath -buildvcs=false -ldflags=-s -w", formatSettings("", OptimizeSpeed))
	assert.Equal(t, "-trimpath -buildvcs=false", formatSettings(`'-ldflags=-X a.b=c' --gcflags=all=`, OptimizeSize))
}
