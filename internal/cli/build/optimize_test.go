//go:build e2e && !js

package build

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyALargeProgramIsBuiltForSpeedByDefault(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "go.mod", "module example.com/app\n\ngo 1.27\n")
	writeFile(t, dir, "main.go", "package main\n\nimport _ \"embed\"\n\n//go:embed data\nvar data string\n\nfunc main() { println(data) }\n")
	compile := func(optimization Optimization) []byte {
		pkg, err := Locate(t.Context(), dir)
		require.NoError(t, err)
		site, err := pkg.Site(t.Context(), Options{Optimization: optimization})
		require.NoError(t, err)
		return site.Files[0].Content
	}
	writeFile(t, dir, "data", "a")
	assert.True(t, bytes.Equal(compile(OptimizeSize), compile(OptimizeAuto)), "a small program is built for size")

	writeFile(t, dir, "data", strings.Repeat("a", largeModuleSize))
	forSpeed := compile(OptimizeSpeed)
	assert.True(t, bytes.Equal(forSpeed, compile(OptimizeAuto)), "a large program is built for speed")
	assert.False(t, bytes.Equal(forSpeed, compile(OptimizeSize)), "--optimize size applies to a large program")
}
