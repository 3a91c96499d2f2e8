//go:build !js

package webmcp_test

import (
	"bytes"
	"io"
	"log"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard)
	os.Exit(m.Run())
}

// send calls the tool directly. Its counterpart for GOOS=js goes through the browser.
func send(t *testing.T, tool webmcp.Tool, arguments string) (string, *webmcp.Error) {
	t.Helper()
	result, err := tool.Call(t.Context(), []byte(arguments))
	var failure *webmcp.Error
	if err != nil {
		require.ErrorAs(t, err, &failure)
	}
	return string(result), failure
}

// console returns a function that gives what has been logged since.
func console(t *testing.T) func() string {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(io.Discard) })
	return logged.String
}

func TestOutsideABrowser(t *testing.T) {
	ctx := t.Context()
	_, register := webmcp.Register(ctx, echo[none]())
	_, list := webmcp.GetTools(ctx)
	_, execute := webmcp.ExecuteTool[none](ctx, webmcp.RegisteredTool{}, nil)
	_, wait := webmcp.WaitForTool(ctx, "a")
	for _, err := range []error{register, list, execute, wait, webmcp.Serve(ctx), webmcp.Watch(ctx, func(webmcp.Event) {})} {
		require.ErrorIs(t, err, webmcp.ErrUnsupported)
		assert.ErrorContains(t, err, "not running in a browser")
	}
	assert.ErrorContains(t, webmcp.Confirm(ctx, webmcp.Prompt{Title: "Pay?"}), "webmcptest.WithAnswer")
}

func TestTextThatIsNotJSON(t *testing.T) {
	assert.Contains(t, requireFailure(t, echo[none](), `{"a":`, webmcp.CodeInvalidInput), "not valid JSON")
	for _, nothing := range []string{"", "null"} {
		assert.Equal(t, "{}", requireSuccess(t, echo[none](), nothing))
	}
}

func TestBuildsEverywhere(t *testing.T) {
	for _, goos := range []string{"linux", "darwin", "windows"} {
		_, err := gocmd.Output(t.Context(), "", []string{"GOOS=" + goos, "CGO_ENABLED=0"}, "build", ".", "./webmcptest", "./fetch")
		assert.NoError(t, err, goos)
	}
}

func TestTheDownloadLeavesOutHeavyPackages(t *testing.T) {
	deps, err := gocmd.Output(t.Context(), "", gocmd.Wasm, "list", "-deps", ".", "./fetch", "./remote")
	require.NoError(t, err)
	assert.Contains(t, deps, "github.com/invopop/jsonschema")
	for _, heavy := range []string{"net/http", "text/template", "santhosh-tekuri", "google/jsonschema-go", "modelcontextprotocol"} {
		assert.NotContains(t, deps, heavy)
	}
}
