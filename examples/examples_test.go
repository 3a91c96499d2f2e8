package examples

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheReadmeShowsTheHelloExample(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	require.NoError(t, err)
	source, err := os.ReadFile("hello/main.go")
	require.NoError(t, err)
	_, program, _ := strings.Cut(string(source), "\n")
	assert.Contains(t, string(readme), program)
}
